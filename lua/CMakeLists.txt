# Lua is compiled as C++, so that a Lua error unwinds our frames and runs their destructors.
file(GLOB vm_sources "${LUA_SOURCE}/src/*.c")
list(FILTER vm_sources EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib|loadlib)\\.c$")
set_source_files_properties(${vm_sources} PROPERTIES LANGUAGE CXX)
aggroscope_library(lua_vm ${vm_sources})
target_include_directories(aggroscope_lua_vm SYSTEM PUBLIC "$<BUILD_INTERFACE:${LUA_SOURCE}/src>")
aggroscope_exact_math(aggroscope_lua_vm)
aggroscope_hot(aggroscope_lua_vm)

aggroscope_layer(lua FOLDER src ABOVE inspect USES aggroscope::lua_vm)
