# Writes aggroscope_ffi.lua: the header as LuaJIT's parser takes it, which is C without the preprocessor.
file(READ "${header}" text)
string(REGEX REPLACE "/\\*([^*]|\\*+[^*/])*\\*+/" "" text "${text}")
string(REGEX REPLACE "#ifdef __cplusplus\n[^#]*#endif" "" text "${text}")
string(REGEX REPLACE "#define (AGS_[A-Z_]+) \\(?(-?[0-9]+)\\)?\n" "static const int \\1 = \\2;\n" text "${text}")
string(REGEX REPLACE "#[^\n]*" "" text "${text}")
string(REPLACE "AGS_API " "" text "${text}")
string(REGEX REPLACE "[ \n]*\n" "\n" text "${text}")
file(WRITE "${module}" "-- Generated from aggroscope.h, which documents every function.
--
--   local ags = require('aggroscope_ffi').load('./libaggroscope.so')
local ffi = require('ffi')

ffi.cdef[[${text}]]

return {
  AGS_NEVER = 0x7FFFFFFFFFFFFFFFLL, -- LuaJIT's declarations hold no constant of 64 bits.
  load = function(path)
    local library = ffi.load(path)
    assert(library.ags_api_version() >= library.AGS_API_VERSION, path .. ' is older than aggroscope_ffi.lua.')
    return library
  end,
}
")
