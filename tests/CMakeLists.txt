function(aggroscope_test_program target)
  cmake_parse_arguments(PARSE_ARGV 1 program "" "" "SOURCES;USES")
  add_executable(${target} ${program_SOURCES})
  aggroscope_own_code(${target})
  target_link_libraries(${target} PRIVATE ${program_USES})
endfunction()

# Helpers that the tests, the benchmark and the fuzzers share. Those that need Catch2 are headers.
aggroscope_sources(sources support)
add_library(test_support STATIC EXCLUDE_FROM_ALL ${sources})
aggroscope_own_code(test_support)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC aggroscope::lua aggroscope::inspect aggroscope::study)
set_source_files_properties(support/source_dir.cpp PROPERTIES
  COMPILE_DEFINITIONS AGGROSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

aggroscope_sources(sources bench)
aggroscope_test_program(bench SOURCES ${sources} USES test_support)
set_target_properties(bench PROPERTIES EXCLUDE_FROM_ALL ON)
aggroscope_hot(bench)
aggroscope_hot(test_support)

if(EMSCRIPTEN)
  set_target_properties(bench PROPERTIES SUFFIX .cjs LINK_FLAGS --oformat=js)
  # One file, because Emscripten 3.1.6 would hand the path of a second to Node's `fetch`.
  target_link_options(bench PRIVATE -sENVIRONMENT=node -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1MB)
  return()
endif()

# Recast and Detour are the planner's peer in the benchmark.
find_library(AGGROSCOPE_RECAST Recast)
find_library(AGGROSCOPE_DETOUR Detour)
if(AGGROSCOPE_RECAST AND AGGROSCOPE_DETOUR)
  target_link_libraries(bench PRIVATE ${AGGROSCOPE_RECAST} ${AGGROSCOPE_DETOUR})
  target_compile_definitions(bench PRIVATE AGGROSCOPE_HAS_DETOUR=1)
endif()

if(AGGROSCOPE_FUZZ)
  file(GLOB fuzzers CONFIGURE_DEPENDS fuzz/*_fuzz.cpp)
  foreach(source IN LISTS fuzzers)
    cmake_path(GET source STEM name)
    aggroscope_test_program(${name} SOURCES ${source} USES aggroscope::recording -fsanitize=fuzzer)
  endforeach()
  return()
endif()

# Each folder with a *_test.cpp is one Catch2 program, <folder>_tests.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
list(TRANSFORM folders REPLACE "/.*" "")
list(REMOVE_DUPLICATES folders)
if(NOT TARGET crowd_game)
  list(REMOVE_ITEM folders crowd_engine)
endif()
foreach(folder IN LISTS folders)
  aggroscope_sources(sources ${folder})
  aggroscope_test_program(${folder}_tests SOURCES ${sources} USES test_support catch2)
  if(folder MATCHES "^(cli|formats)$")
    target_link_libraries(${folder}_tests PRIVATE aggroscope_cli_native)
  elseif(folder STREQUAL crowd_engine)
    target_link_libraries(${folder}_tests PRIVATE crowd_game)
  endif()
  add_test(NAME ${folder} COMMAND ${folder}_tests WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endforeach()
# The longest start first, so that no core idles at the end.
set_tests_properties(analysis places recording replay cli PROPERTIES COST 1)

# A toy game that links to the aggro manager and nothing else.
aggroscope_sources(sources embedding)
aggroscope_test_program(toy_game SOURCES ${sources} USES aggroscope::aggro)
add_test(NAME embedding COMMAND toy_game)

# The C API, from a program that is strictly C99.
add_executable(c_api capi/c_api.c)
set_target_properties(c_api PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX) # for the sanitizers
target_link_libraries(c_api PRIVATE aggroscope::c)
add_test(NAME capi COMMAND c_api formats/aggro-v1.save.bin formats/aggro-v2.save.bin
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")

# The examples are played by analysis_tests, and judged by the node suite.
add_test(NAME run_conformance COMMAND aggroscope run tests/conformance WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
add_test(NAME run_timeout COMMAND aggroscope run cli/stuck --timeout 1 WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
set_tests_properties(run_timeout PROPERTIES PASS_REGULAR_EXPRESSION "Time ran out.*1 passed, 1 failed")
