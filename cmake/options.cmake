string(COMPARE NOTEQUAL "${PROJECT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}" inside_another_project)
string(COMPARE NOTEQUAL "${CMAKE_BUILD_TYPE}" Debug optimised)

option(AGGROSCOPE_MANAGERS_ONLY "Only the layers up to sim, which fetch nothing" ${inside_another_project})
option(AGGROSCOPE_TESTS "Build the tests, and offer the benchmark" ${PROJECT_IS_TOP_LEVEL})
option(AGGROSCOPE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(AGGROSCOPE_UNITY "Compile each folder as one translation unit" ${optimised})
option(AGGROSCOPE_PRECOMPILE "Precompile the headers that most files include (GCC and Clang)" OFF)
option(AGGROSCOPE_WERROR "Treat warnings as errors" OFF)
option(AGGROSCOPE_FUZZ "Build the libFuzzer targets (Clang only)" OFF)

# What follows suits our own builds. A project that takes us in keeps its own choices.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

find_program(AGGROSCOPE_CCACHE ccache)
if(AGGROSCOPE_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_C_COMPILER_LAUNCHER "${AGGROSCOPE_CCACHE}")
  set(CMAKE_CXX_COMPILER_LAUNCHER "${AGGROSCOPE_CCACHE}")
endif()

if(EMSCRIPTEN)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fwasm-exceptions>)
  add_link_options(-fwasm-exceptions)
  # Every browser that has these exceptions has these instructions too.
  add_compile_options(-mnontrapping-fptoint -msign-ext)
  # A module has one thread, and is never shut down.
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fno-threadsafe-statics;-fno-c++-static-destructors>")
  # Only the compiler gets -Oz, since the linker would take a `memcpy` that copies byte by byte. With it,
  # Emscripten 3.1.6 switches all inlining off, in the hot layers too.
  add_compile_options($<$<CONFIG:Release>:-Oz> -finline-functions)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND CMAKE_BUILD_TYPE STREQUAL "Debug")
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=mold AGGROSCOPE_HAS_MOLD)
  if(AGGROSCOPE_HAS_MOLD)
    add_link_options(-fuse-ld=mold)
  endif()
endif()
