# Lua is compiled as C++, so that a Lua error unwinds our frames and runs their destructors. What could reach
# the host is not built at all, and src/library/metered.cpp includes the string and table libraries.
# config/ordered_tables.cpp includes ltable.c.
file(GLOB vm_sources "${LUA_SOURCE}/src/*.c")
list(FILTER vm_sources EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib|loadlib|ldblib|lstrlib|ltablib|ltable)\\.c$")
set_source_files_properties(${vm_sources} PROPERTIES LANGUAGE CXX)
aggroscope_sources(config_sources config)
aggroscope_library(lua_vm ${vm_sources} ${config_sources})
target_compile_features(aggroscope_lua_vm PRIVATE cxx_std_20)
target_include_directories(aggroscope_lua_vm SYSTEM PUBLIC
  "$<BUILD_INTERFACE:${LUA_SOURCE}/src>" "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/config>")
target_compile_definitions(aggroscope_lua_vm PUBLIC "$<BUILD_INTERFACE:LUA_USER_H=\"aggroscope_lua_config.h\">")
aggroscope_exact_math(aggroscope_lua_vm)
aggroscope_hot_in(aggroscope_lua_vm "lapi|ldo|lfunc|lgc|lstring|ltm|lvm|ordered_tables")
if(NOT MSVC) # unoptimised and under ASan, Lua's 200 nested calls would overflow the stack
  target_compile_options(aggroscope_lua_vm PRIVATE $<$<CONFIG:Debug>:-O1>)
endif()

aggroscope_layer(lua FOLDER src ABOVE analysis USES aggroscope::lua_vm)
target_include_directories(aggroscope_lua PRIVATE src)
aggroscope_compile_apart(src/library/metered.cpp)

# The runner of specs, luassert and say are built in as text, without the comment lines and the indentation that
# would only add to the page's download. Each is written as many short literals, since MSVC limits their length.
set(test_library "")
function(aggroscope_add_test_module name path)
  file(READ "${path}" text)
  string(REGEX REPLACE "\n[ \t]+" "\n" text "\n${text}")
  string(REGEX REPLACE "\n--[^[\n][^\n]*" "" text "${text}")
  string(REGEX REPLACE "\n+" "\n)lua\" R\"lua(" text "${text}")
  set(test_library "${test_library}{\"${name}\", R\"lua(${text})lua\"},\n" PARENT_SCOPE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
endfunction()
aggroscope_add_test_module([runner] "${CMAKE_CURRENT_SOURCE_DIR}/src/specs/runner.lua")
aggroscope_add_test_module(say "${SAY_SOURCE}/src/say/init.lua")
foreach(file IN ITEMS init array assert assertions match mock modifiers namespaces spy state stub util
    formatters/init languages/en matchers/init matchers/composite matchers/core)
  string(REGEX REPLACE "/init$" "" module "luassert/${file}")
  string(REPLACE / . module "${module}")
  aggroscope_add_test_module(${module} "${LUASSERT_SOURCE}/src/${file}.lua")
endforeach()
file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/test_library.new" "${test_library}")
configure_file("${CMAKE_CURRENT_BINARY_DIR}/test_library.new" generated/test_library.inc COPYONLY)
target_include_directories(aggroscope_lua PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
