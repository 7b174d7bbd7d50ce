# The commands know no platform: native/ gives them the operating system's, and node/ gives them Node's.
aggroscope_sources(sources src)
add_library(aggroscope_cli STATIC EXCLUDE_FROM_ALL ${sources})
aggroscope_own_code(aggroscope_cli)
aggroscope_compile_apart(src/command_line.cpp)
target_include_directories(aggroscope_cli PUBLIC include)
target_link_libraries(aggroscope_cli PUBLIC aggroscope::lua aggroscope::inspect aggroscope::study PRIVATE aggroscope_cli11)

if(EMSCRIPTEN)
  # A module apart from the page's, which stays small without it.
  aggroscope_sources(sources node)
  add_executable(aggroscope_cli_node ${sources})
  set_target_properties(aggroscope_cli_node PROPERTIES OUTPUT_NAME aggroscope-cli)
  aggroscope_wasm_module(aggroscope_cli_node)
  target_link_libraries(aggroscope_cli_node PRIVATE aggroscope_cli)
  return()
endif()

find_package(Threads REQUIRED)
aggroscope_sources(sources native)
add_library(aggroscope_cli_native STATIC EXCLUDE_FROM_ALL ${sources})
aggroscope_own_code(aggroscope_cli_native)
target_include_directories(aggroscope_cli_native PUBLIC .)
target_link_libraries(aggroscope_cli_native PUBLIC aggroscope_cli Threads::Threads)
aggroscope_compile_apart(native/streams.cpp)

add_executable(aggroscope main.cpp)
aggroscope_own_code(aggroscope)
target_link_libraries(aggroscope PRIVATE aggroscope_cli_native)
if(MINGW)
  # It starts at `wmain`, and has the stack that Lua's recursion gets on Linux.
  target_link_options(aggroscope PRIVATE -municode "LINKER:--stack,8388608")
endif()
