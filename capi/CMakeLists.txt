# libaggroscope: the C API, as one shared library that exports nothing else.
aggroscope_sources(sources src)
add_library(aggroscope_c SHARED ${sources})
add_library(aggroscope::c ALIAS aggroscope_c)
aggroscope_own_code(aggroscope_c)
set_target_properties(aggroscope_c PROPERTIES
  OUTPUT_NAME aggroscope EXPORT_NAME c SOVERSION 1
  CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
  INTERFACE_COMPILE_FEATURES c_std_99
  ARCHIVE_OUTPUT_NAME aggroscope_c PDB_NAME aggroscope_c) # the command line is `aggroscope` too
if(WIN32)
  set_target_properties(aggroscope_c PROPERTIES PREFIX "") # where C# looks for it
endif()
if(MINGW)
  target_link_options(aggroscope_c PRIVATE -static)
elseif(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  target_link_options(aggroscope_c PRIVATE "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map")
endif()
target_compile_definitions(aggroscope_c PRIVATE AGS_BUILDING_LIBRARY)
target_include_directories(aggroscope_c PUBLIC
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(aggroscope_c PRIVATE aggroscope::aggro aggroscope::pseudo aggroscope::places)

set(header "${CMAKE_CURRENT_SOURCE_DIR}/include/aggroscope/aggroscope.h")
set(module "${CMAKE_CURRENT_BINARY_DIR}/aggroscope_ffi.lua")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
include(luajit/generate.cmake)

if(AGGROSCOPE_INSTALL)
  install(TARGETS aggroscope_c EXPORT aggroscope)
  install(DIRECTORY include/ TYPE INCLUDE)
  install(DIRECTORY csharp DESTINATION "${CMAKE_INSTALL_DATADIR}/aggroscope")
  install(FILES "${module}" luajit/main.lua DESTINATION "${CMAKE_INSTALL_DATADIR}/aggroscope/luajit")
else()
  set_target_properties(aggroscope_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
