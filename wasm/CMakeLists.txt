# The module behind the JS API and the page: aggroscope.js and aggroscope.wasm.
aggroscope_sources(sources bindings)
add_executable(aggroscope_wasm ${sources})
set_target_properties(aggroscope_wasm PROPERTIES OUTPUT_NAME aggroscope)
aggroscope_wasm_module(aggroscope_wasm)
target_link_libraries(aggroscope_wasm PRIVATE aggroscope::lua aggroscope::inspect aggroscope::study)

# The module behind `aggroscope/managers`. It compiles the layers that stand alone once more, without exceptions
# and for size, which takes a third off the download.
set(sources)
foreach(folder IN ITEMS managers ../core/src/base ../core/src/aggro ../core/src/pseudo ../core/src/places)
  aggroscope_sources(found ${folder})
  list(APPEND sources ${found})
endforeach()
list(FILTER sources EXCLUDE REGEX "/base/(numbers|value|object|escaping)\\.cpp$")
add_executable(aggroscope_managers ${sources})
set_target_properties(aggroscope_managers PROPERTIES OUTPUT_NAME aggroscope-managers)
aggroscope_wasm_module(aggroscope_managers)
aggroscope_hot_in(aggroscope_managers "aggro/(adding|agenda|buckets|decay_curve|settle|update)|callback")
target_include_directories(aggroscope_managers PRIVATE ../core/include)
foreach(property IN ITEMS COMPILE_OPTIONS LINK_OPTIONS)
  get_target_property(options aggroscope_managers ${property})
  list(FILTER options EXCLUDE REGEX "-fwasm-exceptions")
  set_property(TARGET aggroscope_managers PROPERTY ${property} ${options})
endforeach()
target_compile_options(aggroscope_managers PRIVATE -fno-exceptions -flto)
target_link_options(aggroscope_managers PRIVATE $<$<CONFIG:Release>:-Oz> -flto -sENVIRONMENT=web -sMALLOC=emmalloc -sINITIAL_MEMORY=2MB)

# Linking with -Oz would sort the engine's functions by use, which scatters those that are alike. That, and
# inlining each function that has one caller, save a few bytes and then cost 5% more once the file is gzipped.
set(passes -sBINARYEN_EXTRA_PASSES=-Oz,--one-caller-inline-max-function-size=50)
target_link_options(aggroscope_wasm PRIVATE $<$<CONFIG:Release>:${passes}>)
target_link_options(aggroscope_managers PRIVATE $<$<CONFIG:Release>:${passes}>)

# The loader hands each module its WebAssembly. While the glue names that file, a bundler copies it for nothing.
if(EMSCRIPTEN_VERSION VERSION_LESS 4)
  target_link_options(aggroscope_wasm PRIVATE -sUSE_ES6_IMPORT_META=0)
  target_link_options(aggroscope_managers PRIVATE -sUSE_ES6_IMPORT_META=0)
endif()
