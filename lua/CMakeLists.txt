# Lua is compiled as C++, so that a Lua error unwinds our frames and runs their destructors. What could reach
# the host is not built at all, and src/library/metered.cpp includes the string and table libraries.
# config/ordered_tables.cpp includes ltable.c.
file(GLOB vm_sources "${LUA_SOURCE}/src/*.c")
list(FILTER vm_sources EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib|loadlib|ldblib|lstrlib|ltablib|ltable)\\.c$")
set_source_files_properties(${vm_sources} PROPERTIES LANGUAGE CXX)
aggroscope_library(lua_vm ${vm_sources} config/ordered_tables.cpp config/print_numbers.cpp)
target_compile_features(aggroscope_lua_vm PRIVATE cxx_std_20)
target_include_directories(aggroscope_lua_vm SYSTEM PUBLIC
  "$<BUILD_INTERFACE:${LUA_SOURCE}/src>" "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/config>")
target_compile_definitions(aggroscope_lua_vm PUBLIC "$<BUILD_INTERFACE:LUA_USER_H=\"aggroscope_lua_config.h\">")
aggroscope_exact_math(aggroscope_lua_vm)
aggroscope_hot(aggroscope_lua_vm)
if(NOT MSVC) # unoptimised and under ASan, Lua's 200 nested calls would overflow the stack
  target_compile_options(aggroscope_lua_vm PRIVATE $<$<CONFIG:Debug>:-O1>)
endif()

aggroscope_layer(lua FOLDER src ABOVE analysis USES aggroscope::lua_vm)
target_include_directories(aggroscope_lua PRIVATE src)
aggroscope_compile_apart(src/library/metered.cpp)
