# An engine's plugin: a shared library, compiled without exceptions or RTTI, that holds our static archives.
cmake_minimum_required(VERSION 3.21)
project(plugin CXX)

find_package(aggroscope REQUIRED)
add_library(plugin SHARED plugin.cpp)
target_compile_options(plugin PRIVATE -fno-exceptions -fno-rtti)
target_link_libraries(plugin PRIVATE aggroscope::sim)

file(WRITE "${PROJECT_BINARY_DIR}/engine.cpp" "void startPlugin();\nint main() { startPlugin(); }\n")
add_executable(engine "${PROJECT_BINARY_DIR}/engine.cpp")
target_link_libraries(engine PRIVATE plugin)
