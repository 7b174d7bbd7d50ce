cmake_minimum_required(VERSION 3.21)

include(cmake/identity.cmake)
project(aggroscope VERSION ${AGGROSCOPE_VERSION} LANGUAGES C CXX)

include(cmake/options.cmake)
include(cmake/targets.cmake)

if(NOT AGGROSCOPE_MANAGERS_ONLY)
  include(cmake/dependencies.cmake)
endif()

add_subdirectory(core)

if(NOT EMSCRIPTEN AND NOT AGGROSCOPE_FUZZ)
  add_subdirectory(capi)
endif()

if(NOT AGGROSCOPE_MANAGERS_ONLY)
  add_subdirectory(lua)
  add_subdirectory(cli)
  if(EMSCRIPTEN)
    add_subdirectory(wasm)
  endif()
endif()

if(AGGROSCOPE_TESTS AND NOT AGGROSCOPE_MANAGERS_ONLY)
  enable_testing()
  if(NOT EMSCRIPTEN AND NOT AGGROSCOPE_FUZZ)
    add_subdirectory(samples/crowd_engine)
  endif()
  add_subdirectory(tests)
endif()

if(AGGROSCOPE_PRECOMPILE AND NOT AGGROSCOPE_MANAGERS_ONLY)
  include(cmake/precompile.cmake)
endif()

if(AGGROSCOPE_INSTALL)
  include(cmake/install.cmake)
endif()
