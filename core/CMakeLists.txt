aggroscope_layer(base FOLDER src/base HOT)
aggroscope_layer(aggro FOLDER src/aggro ABOVE base)
aggroscope_hot_in(aggroscope_aggro "adding|agenda|buckets|chase|decay_curve|graph|manager|settle|taking|update")
aggroscope_layer(pseudo FOLDER src/pseudo ABOVE base)
aggroscope_hot_in(aggroscope_pseudo "cheat|tasks")
aggroscope_layer(motion FOLDER src/motion HOT ABOVE base)
aggroscope_layer(places FOLDER src/places ABOVE base)
aggroscope_hot_in(aggroscope_places "floor|links|search")
aggroscope_layer(sim FOLDER src/sim ABOVE aggro pseudo motion places)
aggroscope_hot_in(aggroscope_sim "world/(actions|routines)|navigation/path_following|proximity_grid|reflect/type")
# In a large unit, GCC stops inlining before it gets to the loop over all entities.
aggroscope_compile_apart(src/sim/world/actions.cpp)

if(AGGROSCOPE_MANAGERS_ONLY)
  return()
endif()

aggroscope_layer(scenario FOLDER src/scenario ABOVE sim
  USES aggroscope::zlib $<BUILD_INTERFACE:aggroscope_json> $<BUILD_INTERFACE:aggroscope_xml>)
aggroscope_compile_apart(src/scenario/json/parse.cpp src/scenario/packing.cpp src/scenario/levels/tiled_xml.cpp)
aggroscope_compile_apart(src/scenario/json/numbers.cpp src/scenario/json/write.cpp)
if(EMSCRIPTEN) # A large save spends its time in these. Natively the usual flags are enough.
  aggroscope_hot_in(aggroscope_scenario "encoding|packing|json/(numbers|parse|reader|write)")
endif()
# The list of the game's names is compiled in, as the bytes of its file.
set(game_names "${CMAKE_CURRENT_SOURCE_DIR}/src/scenario/game/names.json")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${game_names}")
file(READ "${game_names}" game_names HEX)
string(REGEX REPLACE "(..)" "0x\\1," game_names "${game_names}")
file(CONFIGURE OUTPUT generated/game_names.inc CONTENT "${game_names}\n")
target_include_directories(aggroscope_scenario PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
aggroscope_layer(analysis FOLDER src/analysis ABOVE scenario)
aggroscope_layer(recording FOLDER src/recording ABOVE scenario USES $<BUILD_INTERFACE:aggroscope_json>)
aggroscope_hot_in(aggroscope_recording "json_line|json_line_parser|line_splitter")
aggroscope_compile_apart(src/recording/reading/json_line_parser.cpp)
aggroscope_layer(inspect FOLDER src/inspect ABOVE analysis recording)
aggroscope_layer(study FOLDER src/study ABOVE analysis)
target_compile_definitions(aggroscope_scenario PUBLIC
  AGGROSCOPE_VERSION="${PROJECT_VERSION}" AGGROSCOPE_LINK_BASE="${AGGROSCOPE_LINK_BASE}")
