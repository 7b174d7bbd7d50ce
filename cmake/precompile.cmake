# Nearly every file above `sim` begins by parsing the same headers, which takes longer than its own code. So
# they are parsed once for the libraries, and once more with Catch2's for the tests.

# aggroscope_precompile(NAME HEADERS ... USES ... FOR target...)
function(aggroscope_precompile name)
  cmake_parse_arguments(PARSE_ARGV 1 shared "" "" "HEADERS;USES;FOR")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT EXCLUDE_FROM_ALL "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  aggroscope_own_code(${name})
  target_include_directories(${name} PRIVATE "${PROJECT_SOURCE_DIR}/core/include")
  target_link_libraries(${name} PRIVATE ${shared_USES})
  target_precompile_headers(${name} PRIVATE ${shared_HEADERS})
  foreach(target IN LISTS name shared_FOR)
    if(NOT EMSCRIPTEN) # a program's files must be compiled as the libraries' are
      set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
      target_compile_options(${target} PRIVATE -fPIC)
    endif()
    if(NOT target STREQUAL name)
      target_precompile_headers(${target} REUSE_FROM ${name})
    endif()
  endforeach()
  # Without this, ccache would take each new copy for another.
  target_compile_options(${name} PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endfunction()

set(common_headers <algorithm> <cmath> <map> <set>
  <aggroscope/scenario/json.hpp> <aggroscope/scenario/simulation.hpp> <aggroscope/sim/descriptions.hpp>)

set(users aggroscope_sim aggroscope_scenario aggroscope_analysis aggroscope_recording aggroscope_inspect
  aggroscope_study aggroscope_lua aggroscope_cli)
if(EMSCRIPTEN)
  list(APPEND users aggroscope_wasm aggroscope_cli_node)
endif()
aggroscope_precompile(common_headers HEADERS ${common_headers} FOR ${users})

if(TARGET catch2 AND NOT AGGROSCOPE_FUZZ)
  get_directory_property(users DIRECTORY tests BUILDSYSTEM_TARGETS)
  list(FILTER users INCLUDE REGEX "_tests$")
  aggroscope_precompile(test_headers USES catch2 FOR ${users}
    HEADERS ${common_headers} <catch2/catch_test_macros.hpp> <catch2/matchers/catch_matchers_string.hpp>)
endif()
