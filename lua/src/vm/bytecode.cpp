#include "vm/bytecode.hpp"

#include <ldebug.h>
#include <lfunc.h>
#include <lopcodes.h>
#include <lstate.h>

namespace aggroscope::lua {
namespace {

bool tests(Instruction instruction, int value) {
  const OpCode operation = GET_OPCODE(instruction);
  if (operation == OP_NOT || operation == OP_TESTSET) return getarg(instruction, POS_B, SIZE_B) == value;
  return (operation == OP_TEST || operation == OP_EQK) && GETARG_A(instruction) == value;
}

}  // namespace

bool isLookupOnlyTested(lua_State* state) {
  const CallInfo* caller = state->ci->previous;
  if (!isLua(caller)) return false;
  const Instruction* following = caller->u.l.savedpc;
  const OpCode operation = GET_OPCODE(following[-1]);
  if (operation == OP_GETTABLE) return true;
  if (operation != OP_GETFIELD && operation != OP_GETTABUP) return false;
  const int value = GETARG_A(following[-1]);
  if (tests(*following, value)) return true;
  if (GET_OPCODE(*following) != OP_CALL || GETARG_A(*following) != value - 1) return false;

  // It is the one argument of a function, which may be `type`.
  lua_pushglobaltable(state);
  lua_pushliteral(state, "type");
  lua_rawget(state, -2);
  const lua_CFunction type = lua_tocfunction(state, -1);
  lua_pop(state, 2);
  const TValue* called = s2v(caller->func.p + value);
  return ttislcf(called) && fvalue(called) == type;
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
