include(GNUInstallDirs)

# Sets `variable` to the .cpp files in and below `folder`.
function(aggroscope_sources variable folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# A fused multiply-add rounds once where WASM rounds twice, and the two builds must give the same hash.
# Without `errno`, a square root is one instruction.
function(aggroscope_exact_math target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
  else()
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno)
  endif()
endfunction()

# Most of a file's compile time goes to the same library templates as its neighbours', so each folder is
# compiled as one unit. That also lets a manager's functions inline into each other.
function(aggroscope_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${AGGROSCOPE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    if(source MATCHES "([a-z0-9_]+)/[^/]+$")
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
    endif()
  endforeach()
endfunction()

# Keeps files out of their folder's unit: those that bring a library's macros, or a header that is slow to
# compile.
function(aggroscope_compile_apart)
  set_source_files_properties(${ARGN} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON)
endfunction()

# The language level, internal headers, arithmetic and warnings of all our own code.
function(aggroscope_own_code target)
  aggroscope_unite_folders(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE
    "${PROJECT_SOURCE_DIR}/core/internal" "${PROJECT_SOURCE_DIR}/lua/internal")
  aggroscope_exact_math(${target})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /permissive- $<$<BOOL:${AGGROSCOPE_WERROR}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE
      -Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
      $<IF:$<CXX_COMPILER_ID:GNU>,-Wshadow=local,-Wshadow>
      -Wno-missing-field-initializers # designated initialisers leave fields at their defaults on purpose
      $<$<BOOL:${AGGROSCOPE_WERROR}>:-Werror>)
  endif()
endfunction()

# Marks code that runs at every step. The presets optimise it harder than the rest, for which size or
# compile time matters more.
function(aggroscope_hot target)
  target_compile_options(${target} PRIVATE ${AGGROSCOPE_HOT_FLAGS})
endfunction()

# Marks a target that is hot only in the files that match. A download has the others as small as can be, and
# these as one unit, so that they inline into each other.
function(aggroscope_hot_in target pattern)
  if(NOT EMSCRIPTEN)
    aggroscope_hot(${target})
    return()
  endif()
  get_target_property(hot ${target} SOURCES)
  set(cold ${hot})
  list(FILTER hot INCLUDE REGEX "/(${pattern})\\.c(pp)?$")
  list(REMOVE_ITEM cold ${hot})
  list(TRANSFORM hot REPLACE ".+" "#include \"\\0\"\n")
  string(JOIN "" includes ${hot})
  set(unit "${CMAKE_CURRENT_BINARY_DIR}/${target}_hot.cpp")
  file(CONFIGURE OUTPUT "${unit}" CONTENT "${includes}")
  set_source_files_properties("${unit}" PROPERTIES
    COMPILE_OPTIONS "${AGGROSCOPE_HOT_FLAGS}" SKIP_PRECOMPILE_HEADERS ON)
  set_property(TARGET ${target} PROPERTY SOURCES ${cold} "${unit}")
endfunction()

# A static library `aggroscope::<name>` that is installed with the rest. It is built only when something
# links to it or the install needs it.
function(aggroscope_library name)
  add_library(aggroscope_${name} STATIC ${ARGN})
  add_library(aggroscope::${name} ALIAS aggroscope_${name})
  set_target_properties(aggroscope_${name} PROPERTIES EXPORT_NAME ${name})
  if(NOT EMSCRIPTEN)
    # So that it can go into a plugin. Without the second flag, GCC would then stop inlining its functions.
    set_target_properties(aggroscope_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(aggroscope_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  endif()
  if(NOT AGGROSCOPE_INSTALL)
    set_target_properties(aggroscope_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  set_property(GLOBAL APPEND PROPERTY AGGROSCOPE_LIBRARIES aggroscope_${name})
endfunction()

# One layer: the sources of FOLDER, with the public headers in include/ beside the calling file.
function(aggroscope_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "HOT" "FOLDER" "ABOVE;USES")
  aggroscope_sources(sources ${layer_FOLDER})
  aggroscope_library(${name} ${sources})
  aggroscope_own_code(aggroscope_${name})
  list(TRANSFORM layer_ABOVE PREPEND aggroscope::)
  target_link_libraries(aggroscope_${name} PUBLIC ${layer_ABOVE} PRIVATE ${layer_USES})
  target_include_directories(aggroscope_${name} PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  if(layer_HOT)
    aggroscope_hot(aggroscope_${name})
  endif()
endfunction()

# An Emscripten program that exports a factory from an ES module. Lua needs the 1 MB stack to notice deep
# recursion before WASM traps.
function(aggroscope_wasm_module target)
  aggroscope_own_code(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
  target_link_options(${target} PRIVATE
    -lembind -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile -sTEXTDECODER=2
    -sALLOW_MEMORY_GROWTH -s$<IF:$<VERSION_LESS:${EMSCRIPTEN_VERSION},3.1.27>,TOTAL_STACK,STACK_SIZE>=1MB)
endfunction()
