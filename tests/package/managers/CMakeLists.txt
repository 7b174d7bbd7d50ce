# A game that takes in the aggro manager by FetchContent.
cmake_minimum_required(VERSION 3.21)
project(game CXX)

include(FetchContent)
FetchContent_Declare(aggroscope GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
FetchContent_MakeAvailable(aggroscope)

file(GLOB sources *.cpp)
add_executable(game ${sources})
target_link_libraries(game PRIVATE aggroscope::aggro)
