#include "vm/bytecode.hpp"

#include <ldebug.h>
#include <lfunc.h>
#include <lopcodes.h>
#include <lstate.h>

#include <string_view>

namespace aggroscope::lua {
namespace {

std::string_view stringConstant(const Proto& function, int index) {
  const TValue* constant = &function.k[index];
  return ttisstring(constant) ? std::string_view(getstr(tsvalue(constant)), tsslen(tsvalue(constant))) : "";
}

bool isEnvironment(const Proto& function, int upvalue) {
  const TString* name = function.upvalues[upvalue].name;
  return name != nullptr && std::string_view(getstr(name)) == "_ENV";
}

/// Goes through a function's instructions in order, and remembers which registers hold a global's value.
class GlobalFinder {
 public:
  GlobalFinder(const Proto& function, std::vector<GlobalUse>& uses)
      : function_(function), uses_(uses), globalIn_(MAXARG_A + 1) {}

  void run() {
    for (position_ = 0; position_ < function_.sizecode; ++position_) read(function_.code[position_]);
    for (int inner = 0; inner < function_.sizep; ++inner) GlobalFinder(*function_.p[inner], uses_).run();
  }

 private:
  using Kind = GlobalUse::Kind;

  void read(Instruction instruction) {
    const OpCode operation = GET_OPCODE(instruction);
    const int a = GETARG_A(instruction);
    const int b = getarg(instruction, POS_B, SIZE_B);
    const int c = getarg(instruction, POS_C, SIZE_C);
    std::string_view loaded;
    if (operation == OP_GETTABUP && isEnvironment(function_, b)) {
      loaded = stringConstant(function_, c);
      note(Kind::Read, loaded);
    } else if (operation == OP_SETTABUP && isEnvironment(function_, a)) {
      note(Kind::Assign, stringConstant(function_, b));
    } else if (operation == OP_SETFIELD && globalIn_[a] == "_G") {
      note(Kind::Assign, stringConstant(function_, b));
    } else if (operation == OP_GETFIELD) {
      note(Kind::ReadField, globalIn_[b], stringConstant(function_, c));
    } else if (operation == OP_SELF) {
      note(Kind::CallMethod, globalIn_[b], TESTARG_k(instruction) ? stringConstant(function_, c) : "");
    } else if (operation == OP_GETTABLE) {
      note(Kind::Index, globalIn_[b]);
    } else if (operation == OP_LOADK && a > 0) {
      note(Kind::PassString, globalIn_[a - 1], stringConstant(function_, GETARG_Bx(instruction)));
    }
    // A local variable may be given another value on a path that is not followed here.
    if (!loaded.empty() && luaF_getlocalname(&function_, a + 1, position_ + 1) != nullptr) loaded = {};
    if (testAMode(operation) != 0) globalIn_[a] = loaded;
  }

  void note(Kind kind, std::string_view name, std::string_view member = {}) {
    if (name.empty()) return;
    uses_.push_back({kind, std::string(name), std::string(member), luaG_getfuncline(&function_, position_)});
  }

  const Proto& function_;
  std::vector<GlobalUse>& uses_;
  std::vector<std::string_view> globalIn_;
  int position_ = 0;
};

}  // namespace

std::vector<GlobalUse> globalsUsedBy(lua_State* state) {
  std::vector<GlobalUse> uses;
  GlobalFinder(*clLvalue(s2v(state->top.p - 1))->p, uses).run();
  return uses;
}

bool isResultOnlyTested(lua_State* state) {
  const CallInfo* caller = state->ci->previous;
  if (!isLua(caller)) return false;
  const Proto& function = *ci_func(caller)->p;
  const Instruction* following = caller->u.l.savedpc;
  if (GET_OPCODE(following[-1]) != OP_CALL) return false;
  const int result = GETARG_A(following[-1]);
  if (luaF_getlocalname(&function, result + 1, static_cast<int>(following - function.code)) != nullptr)
    return false;
  const OpCode operation = GET_OPCODE(*following);
  return GETARG_A(*following) == result &&
         (operation == OP_TEST || operation == OP_NOT || operation == OP_EQK);
}

}  // namespace aggroscope::lua
