# The module behind the JS API and the page: aggroscope.js and aggroscope.wasm.
aggroscope_sources(sources bindings)
add_executable(aggroscope_wasm ${sources})
set_target_properties(aggroscope_wasm PROPERTIES OUTPUT_NAME aggroscope)
aggroscope_wasm_module(aggroscope_wasm)
target_link_libraries(aggroscope_wasm PRIVATE aggroscope::lua aggroscope::inspect aggroscope::study)
