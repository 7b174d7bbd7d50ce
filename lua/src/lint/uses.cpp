// A local variable counts as all the values that it is ever given, wherever that happens. So only temporary
// values need following, and those never outlive an expression, in which all jumps go forward.

#include "lint/uses.hpp"

#include <ldebug.h>
#include <lopcodes.h>
#include <lstate.h>

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

namespace aggroscope::lua {
namespace {

using Values = std::vector<StaticValue>;
using ValueKind = StaticValue::Kind;

constexpr StaticValue kGlobalTable{ValueKind::Global, "_G"};

/// A pass trusts only what the last one found, so each is sound, and each knows more than the last.
class LocalVariable {
 public:
  void write(const StaticValue& value) { now_ = writes_++ == 0 ? value : either(now_, value); }
  [[nodiscard]] StaticValue read() const {
    StaticValue value = writesBefore_ == 1 && writes_ == 1 ? now_ : before_;
    value.isAlias = true;
    return value;
  }
  void endPass() {
    before_ = now_;
    writesBefore_ = std::exchange(writes_, 0);
  }

 private:
  StaticValue now_;
  StaticValue before_;
  int writes_ = 0;
  int writesBefore_ = 0;
};

/// What is known of a function of the script.
struct Summary {
  std::vector<LocalVariable> locals;
  LocalVariable result;
  /// It passes the parameter `forwarded` on as the first argument of this function of the game.
  StaticValue forwardsTo;
  int forwarded = 0;
};

struct Walk {
  Evaluator evaluator;
  const ParameterTypes& parameterTypes;
  const std::function<void(const Use&)>* report = nullptr;  ///< Only the last pass has one.
  std::map<const void*, Summary> summaries{};
};

std::string_view textOf(const TString* text) { return {getstr(text), tsslen(text)}; }

class FunctionWalk {
 public:
  /// The upvalue `_ENV` is null.
  FunctionWalk(Walk& walk, const Proto& function, std::vector<LocalVariable*> upvalues, std::string_view name,
               std::string_view inside)
      : walk_(walk),
        function_(function),
        summary_(walk.summaries[&function]),
        upvalues_(std::move(upvalues)),
        inside_(inside),
        registers_(function.maxstacksize + kLoopRegisters),
        hasColon_(registers_.size()) {
    summary_.locals.resize(static_cast<std::size_t>(function.sizelocvars));
    for (int index = 0; index < function.numparams && walk.parameterTypes; ++index) {
      const StaticValue typed = walk.evaluator.ofType(
          walk.parameterTypes({name, function.linedefined, index, textOf(function.locvars[index].varname)}));
      const StaticValue untyped{.kind = ValueKind::Parameter, .function = &function, .index = index};
      at(index) = typed.kind == ValueKind::Unknown ? untyped : typed;
    }
  }

  void run() {
    for (position_ = 0; position_ < function_.sizecode; ++position_) {
      if (const auto jumped = arriving_.extract(position_)) {
        if (!isReached_) registers_ = jumped.mapped();
        mergeInto(registers_, jumped.mapped());
      }
      isReached_ = true;
      updateLocals();
      step(function_.code[position_]);
    }
  }

 private:
  static constexpr std::size_t kLoopRegisters = 6;

  static void mergeInto(Values& values, const Values& others) {
    std::transform(values.begin(), values.end(), others.begin(), values.begin(), either);
  }

  void updateLocals() {
    while (!active_.empty() && function_.locvars[active_.back()].endpc <= position_) active_.pop_back();
    for (; nextLocal_ < function_.sizelocvars && function_.locvars[nextLocal_].startpc <= position_;
         ++nextLocal_) {
      if (function_.locvars[nextLocal_].endpc <= position_) continue;
      summary_.locals[static_cast<std::size_t>(nextLocal_)].write(registers_[active_.size()]);
      active_.push_back(static_cast<std::size_t>(nextLocal_));
    }
  }

  StaticValue& at(int index) { return registers_[static_cast<std::size_t>(index)]; }
  LocalVariable* localAt(int index) {
    return index < std::ssize(active_) ? &summary_.locals[active_[static_cast<std::size_t>(index)]] : nullptr;
  }
  StaticValue get(int index) { return localAt(index) != nullptr ? localAt(index)->read() : at(index); }
  void set(int index, const StaticValue& value) {
    if (LocalVariable* local = localAt(index)) local->write(value);
    at(index) = value;
    hasColon_[static_cast<std::size_t>(index)] = false;
  }
  [[nodiscard]] StaticValue upvalue(int index) const {
    const LocalVariable* variable = upvalues_[static_cast<std::size_t>(index)];
    return variable != nullptr ? variable->read() : kGlobalTable;
  }
  [[nodiscard]] StaticValue constant(int index) const {
    const TValue* value = &function_.k[index];
    if (ttisstring(value)) return {ValueKind::Text, textOf(tsvalue(value))};
    return {ttisnumber(value)  ? ValueKind::Number
            : l_isfalse(value) ? ValueKind::Nothing
                               : ValueKind::Unknown};
  }

  void note(Use use) const {
    if (walk_.report == nullptr) return;
    use.line = luaG_getfuncline(&function_, position_);
    use.isInFunction = function_.linedefined != 0;
    use.inside = inside_;
    (*walk_.report)(use);
  }

  StaticValue read(const StaticValue& owner, const StaticValue& key, bool hasColon = false) {
    if (key.isWholeText()) {
      note({.kind = Use::Kind::Read, .value = owner, .key = key.name, .hasColon = hasColon});
      return walk_.evaluator.member(owner, key.name);
    }
    note({.kind = Use::Kind::Index, .value = owner});
    return owner.kind == ValueKind::Array ? StaticValue{ValueKind::Object, owner.name} : StaticValue();
  }

  void write(const StaticValue& owner, const StaticValue& key, const StaticValue& value) const {
    const Use::Kind kind = key.isWholeText() ? Use::Kind::Write : Use::Kind::Index;
    note({.kind = kind, .value = owner, .key = key.name, .arguments = {&value, 1}});
  }

  void step(Instruction instruction) {
    const int a = GETARG_A(instruction);
    const int b = getarg(instruction, POS_B, SIZE_B);
    const int c = getarg(instruction, POS_C, SIZE_C);
    const auto operand = [&] { return TESTARG_k(instruction) ? constant(c) : get(c); };
    switch (GET_OPCODE(instruction)) {
      case OP_MOVE:
        return set(a, get(b));
      case OP_LOADI:
      case OP_LOADF:
        return set(a, {ValueKind::Number});
      case OP_LOADK:
        return set(a, constant(GETARG_Bx(instruction)));
      case OP_LOADFALSE:
        return set(a, {ValueKind::Nothing});
      case OP_LOADNIL:
        for (int index = a; index <= a + b; ++index) set(index, {ValueKind::Nothing});
        return;
      case OP_NEWTABLE:
        return set(a, {ValueKind::Table});
      case OP_GETUPVAL:
        return set(a, upvalue(b));
      case OP_SETUPVAL:
        if (LocalVariable* variable = upvalues_[static_cast<std::size_t>(b)]) variable->write(get(a));
        return;
      case OP_GETTABUP:
        return set(a, read(upvalue(b), constant(c)));
      case OP_GETFIELD:
        return set(a, read(get(b), constant(c)));
      case OP_GETTABLE:
        return set(a, read(get(b), get(c)));
      case OP_GETI:
        return set(a, read(get(b), {}));
      case OP_SETTABUP:
        return write(upvalue(a), constant(b), operand());
      case OP_SETFIELD:
        return write(get(a), constant(b), operand());
      case OP_SETTABLE:
        return write(get(a), get(b), operand());
      case OP_SELF:
        return lookUpMethod(a, get(b), operand());
      case OP_CONCAT:
        return set(a, walk_.evaluator.joined({&at(a), static_cast<std::size_t>(b)}));
      case OP_NOT:
        note({.kind = Use::Kind::Test, .value = get(b)});
        return set(a, {});
      case OP_EQK:
        if (constant(b).kind == ValueKind::Nothing) note({.kind = Use::Kind::Test, .value = get(a)});
        return;
      case OP_TEST:
        return branch(a, a, TESTARG_k(instruction) != 0);
      case OP_TESTSET:
        return branch(a, b, TESTARG_k(instruction) != 0);
      case OP_JMP:
        jump(registers_);
        isReached_ = position_ > 0 && testTMode(GET_OPCODE(function_.code[position_ - 1])) != 0;
        return;
      case OP_CALL:
      case OP_TAILCALL:
        return call(a, b, c);
      case OP_RETURN:
      case OP_RETURN1:
        if (b != 1) summary_.result.write(get(a));
        return;
      case OP_VARARG:
        return takeResults(a, c, {});
      case OP_FORPREP:
        at(a + 3) = {ValueKind::Number};
        return;
      case OP_TFORPREP:
        std::fill(registers_.begin() + a + 4, registers_.end(), StaticValue());
        if (at(a).kind == ValueKind::Iterator) at(a + 5) = {ValueKind::Object, at(a).name};
        return;
      case OP_CLOSURE:
        return define(a, *function_.p[GETARG_Bx(instruction)]);
      default:
        if (testAMode(GET_OPCODE(instruction)) != 0) set(a, {});
    }
  }

  void lookUpMethod(int target, const StaticValue& object, const StaticValue& key) {
    set(target, read(object, key, true));
    set(target + 1, object);
    hasColon_[static_cast<std::size_t>(target)] = true;
  }

  /// For the jump that is the current instruction.
  void jump(const Values& values) {
    const int target = position_ + 1 + GETARG_sJ(function_.code[position_]);
    if (target <= position_) return;
    if (const auto [earlier, isFirst] = arriving_.try_emplace(target, values); !isFirst)
      mergeInto(earlier->second, values);
  }

  /// A test and the jump that follows it. If it jumps, `target` has the value that was tested.
  void branch(int target, int tested, bool jumpsIfTrue) {
    const StaticValue value = get(tested);
    note({.kind = Use::Kind::Test, .value = value});
    const StaticValue taken = jumpsIfTrue ? value : StaticValue{ValueKind::Nothing};
    if (target != tested && localAt(target) != nullptr) localAt(target)->write(taken);
    Values values = registers_;
    values[static_cast<std::size_t>(target)] = taken;
    ++position_;
    jump(values);
  }

  /// `wanted` is one more than the number of results, or 0 for all of them.
  void takeResults(int first, int wanted, std::initializer_list<StaticValue> results) {
    for (int index = 0; index < std::max(wanted - 1, 1); ++index)
      set(first + index, index < std::ssize(results) ? std::data(results)[index] : StaticValue());
    openResults_ = first;
  }

  void call(int base, int size, int wanted) {
    const bool isOpen = size == 0;
    const bool hasColon = hasColon_[static_cast<std::size_t>(base)];
    // An open call's last argument is any number of results, of which only the first is known.
    const Values all(registers_.begin() + base,
                     registers_.begin() + (isOpen ? openResults_ + 1 : base + size));
    const bool isProtected = all.front().isGlobal("pcall") && all.size() > 1;
    const StaticValue& function = all[isProtected ? 1 : 0];
    const std::span<const StaticValue> arguments = std::span(all).subspan(isProtected ? 2 : 1);
    if (function.isGlobal("type") && !arguments.empty())
      note({.kind = Use::Kind::Test, .value = arguments[0]});
    noteCall(function, arguments, hasColon, isOpen);

    const StaticValue result = function.kind == ValueKind::Function
                                   ? walk_.summaries[function.function].result.read()
                                   : walk_.evaluator.result(function, arguments);
    const StaticValue known = result.kind == ValueKind::Parameter ? StaticValue() : result;
    isProtected ? takeResults(base, wanted, {{}, known}) : takeResults(base, wanted, {known});
  }

  /// Mods wrap `inzoi.cli.execute` and its like, so a call of the wrapper counts as a call of the function.
  void noteCall(const StaticValue& function, std::span<const StaticValue> arguments, bool hasColon,
                bool isOpen) {
    if (function.kind == ValueKind::Function) {
      const Summary& wrapper = walk_.summaries[function.function];
      if (wrapper.forwardsTo.kind == ValueKind::Member && wrapper.forwarded < std::ssize(arguments))
        noteCall(wrapper.forwardsTo, arguments.subspan(static_cast<std::size_t>(wrapper.forwarded), 1), false,
                 true);
      return;
    }
    note({.kind = Use::Kind::Call,
          .value = function,
          .arguments = arguments,
          .hasColon = hasColon,
          .isOpen = isOpen});
    if (function.kind != ValueKind::Member || !function.name.starts_with("inzoi") || arguments.empty())
      return;
    if (arguments.front().kind != ValueKind::Parameter) return;
    Summary& wrapper = walk_.summaries[arguments.front().function];
    wrapper.forwardsTo = function;
    wrapper.forwarded = arguments.front().index;
  }

  void define(int target, const Proto& inner) {
    std::vector<LocalVariable*> upvalues;
    for (const Upvaldesc& captured :
         std::span(inner.upvalues, static_cast<std::size_t>(inner.sizeupvalues))) {
      LocalVariable* variable = captured.instack != 0 ? localAt(captured.idx) : upvalues_[captured.idx];
      // A `local function` captures itself before its variable is in scope.
      if (captured.instack != 0 && variable == nullptr)
        variable = &summary_.locals[static_cast<std::size_t>(nextLocal_)];
      upvalues.push_back(variable);
    }
    const Instruction next = function_.code[position_ + 1];
    const bool isStored = GET_OPCODE(next) == OP_SETFIELD && !TESTARG_k(next) && GETARG_C(next) == target;
    const std::string_view name = isStored ? constant(GETARG_B(next)).name : "";
    FunctionWalk(walk_, inner, std::move(upvalues), name, function_.linedefined == 0 ? name : inside_).run();
    set(target, {.kind = ValueKind::Function, .function = &inner});
  }

  Walk& walk_;
  const Proto& function_;
  Summary& summary_;
  std::vector<LocalVariable*> upvalues_;
  std::string_view inside_;
  Values registers_;
  std::vector<bool> hasColon_;       ///< For each register, whether it holds a method.
  std::vector<std::size_t> active_;  ///< The local variable in each of the first registers.
  std::map<int, Values> arriving_;   ///< The registers as jumps bring them to a later position.
  int position_ = 0;
  int nextLocal_ = 0;
  int openResults_ = 0;
  bool isReached_ = true;
};

}  // namespace

void findUses(lua_State* state, const scenario::GameApi& api, const ParameterTypes& parameterTypes,
              const std::function<void(const Use&)>& report) {
  constexpr int kPasses = 4;
  const Proto& file = *clLvalue(s2v(state->top.p - 1))->p;
  Walk walk{Evaluator(api), parameterTypes};
  for (int left = parameterTypes ? kPasses : 1; left > 0; --left) {
    if (left == 1) walk.report = &report;
    FunctionWalk(walk, file, {nullptr}, {}, {}).run();
    for (auto& entry : walk.summaries) {
      entry.second.result.endPass();
      for (LocalVariable& local : entry.second.locals) local.endPass();
    }
  }
}

}  // namespace aggroscope::lua
