aggroscope_layer(base FOLDER src/base HOT)
aggroscope_layer(aggro FOLDER src/aggro HOT ABOVE base)
aggroscope_layer(pseudo FOLDER src/pseudo HOT ABOVE base)
aggroscope_layer(motion FOLDER src/motion HOT ABOVE base)
aggroscope_layer(places FOLDER src/places HOT ABOVE base)
aggroscope_layer(sim FOLDER src/sim HOT ABOVE aggro pseudo motion places)
aggroscope_cold(src/sim/calls/*.cpp src/sim/describe/*.cpp src/sim/setup.cpp src/sim/world/loading.cpp)

if(AGGROSCOPE_MANAGERS_ONLY)
  return()
endif()

aggroscope_layer(scenario FOLDER src/scenario ABOVE sim USES aggroscope::zlib $<BUILD_INTERFACE:aggroscope_json>)
aggroscope_compile_apart(src/scenario/json/parse.cpp src/scenario/packing.cpp)
aggroscope_layer(analysis FOLDER src/analysis ABOVE scenario)
aggroscope_layer(inspect FOLDER src/inspect ABOVE analysis)
aggroscope_layer(study FOLDER src/study ABOVE inspect)
target_compile_definitions(aggroscope_scenario PUBLIC
  AGGROSCOPE_VERSION="${PROJECT_VERSION}" AGGROSCOPE_LINK_BASE="${AGGROSCOPE_LINK_BASE}")
