include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/aggroscope")
get_property(libraries GLOBAL PROPERTY AGGROSCOPE_LIBRARIES)
install(TARGETS ${libraries} EXPORT aggroscope)
install(EXPORT aggroscope NAMESPACE aggroscope:: FILE aggroscope-config.cmake DESTINATION "${package_folder}")

write_basic_package_version_file(aggroscope-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/aggroscope-config-version.cmake" DESTINATION "${package_folder}")

# A layer's headers go with its library.
foreach(library IN LISTS libraries)
  get_target_property(layer ${library} EXPORT_NAME)
  get_target_property(folder ${library} SOURCE_DIR)
  if(EXISTS "${folder}/include/aggroscope/${layer}")
    install(DIRECTORY "${folder}/include/aggroscope/${layer}" DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/aggroscope")
  endif()
endforeach()

install(FILES LICENSE TYPE DOC)
if(TARGET aggroscope)
  install(TARGETS aggroscope)
  install(FILES "${PROJECT_BINARY_DIR}/third-party-licenses.txt" TYPE DOC)
endif()

if(MINGW) # its runtime is linked in, and asks for its notices to go with it
  install(FILES /usr/share/doc/mingw-w64-common/copyright TYPE DOC RENAME mingw-w64-licenses.txt OPTIONAL)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(WIN32)
    set(CPACK_GENERATOR ZIP)
  else()
    set(CPACK_GENERATOR TGZ)
  endif()
  set(CPACK_STRIP_FILES ON)
  string(TOLOWER "aggroscope-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" CPACK_PACKAGE_FILE_NAME)
  include(CPack)
endif()
