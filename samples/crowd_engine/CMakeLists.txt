# It needs Detour and DetourCrowd, which Debian has in librecast-dev. Without them it is left out.
find_library(AGGROSCOPE_DETOUR Detour)
find_library(AGGROSCOPE_DETOUR_CROWD DetourCrowd)
if(NOT AGGROSCOPE_DETOUR OR NOT AGGROSCOPE_DETOUR_CROWD)
  return()
endif()

add_library(crowd_game STATIC EXCLUDE_FROM_ALL game.cpp level.cpp)
aggroscope_own_code(crowd_game)
target_include_directories(crowd_game PUBLIC ..)
target_link_libraries(crowd_game PUBLIC aggroscope::aggro ${AGGROSCOPE_DETOUR_CROWD} ${AGGROSCOPE_DETOUR})

add_executable(crowd_engine main.cpp)
aggroscope_own_code(crowd_engine)
target_link_libraries(crowd_engine PRIVATE crowd_game)
