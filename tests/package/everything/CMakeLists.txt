# A tool that plays scenarios with Lua, from an installed copy.
cmake_minimum_required(VERSION 3.21)
project(tool CXX)

find_package(aggroscope 0.2 REQUIRED)

add_executable(tool main.cpp)
target_link_libraries(tool PRIVATE aggroscope::lua)
