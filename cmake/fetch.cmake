# Pinned third-party sources, unpacked once into a cache that all of a user's checkouts share.

if(DEFINED ENV{XDG_CACHE_HOME})
  set(user_cache "$ENV{XDG_CACHE_HOME}")
elseif(DEFINED ENV{LOCALAPPDATA})
  set(user_cache "$ENV{LOCALAPPDATA}")
elseif(DEFINED ENV{HOME})
  set(user_cache "$ENV{HOME}/.cache")
else()
  set(user_cache "${PROJECT_BINARY_DIR}")
endif()
file(TO_CMAKE_PATH "${user_cache}" user_cache)
set(AGGROSCOPE_SOURCE_CACHE "${user_cache}/aggroscope" CACHE PATH "Where third-party sources are kept")

# Sets `variable` to the file in `folder` that has one of the hashes, or to nothing.
function(aggroscope_find_archive variable folder hashes)
  set(${variable} "" PARENT_SCOPE)
  file(GLOB candidates "${folder}/*.tar.*")
  foreach(candidate IN LISTS candidates)
    file(SHA256 "${candidate}" hash)
    if(hash IN_LIST hashes)
      set(${variable} "${candidate}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# Sets `variable` to the unpacked `release`, which is the name of the archive's top folder. The archive comes
# from Debian's mirror where there is one, since build machines often reach nothing else, or else from URL.
# SHA256 lists upstream's hash, then Debian's where Debian repacks it.
function(aggroscope_fetch variable release)
  cmake_parse_arguments(PARSE_ARGV 2 source "" "URL;DEBIAN" "SHA256")
  set(unpacked "${AGGROSCOPE_SOURCE_CACHE}/${release}")
  set(downloads "${AGGROSCOPE_SOURCE_CACHE}/downloads")
  set(${variable} "${unpacked}" PARENT_SCOPE)
  if(EXISTS "${unpacked}")
    return()
  endif()

  file(LOCK "${downloads}" DIRECTORY GUARD FUNCTION)
  if(EXISTS "${unpacked}") # another build fetched it while we waited
    return()
  endif()
  message(STATUS "Fetching ${release} into ${AGGROSCOPE_SOURCE_CACHE}")
  aggroscope_find_archive(archive "${downloads}" "${source_SHA256}")
  if(NOT archive AND EXISTS /etc/debian_version)
    execute_process(COMMAND bash "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/debian-source.sh" ${source_DEBIAN}
      WORKING_DIRECTORY "${downloads}" OUTPUT_QUIET ERROR_QUIET)
    aggroscope_find_archive(archive "${downloads}" "${source_SHA256}")
  endif()
  if(NOT archive)
    file(DOWNLOAD "${source_URL}" "${downloads}/${release}.tar.gz" STATUS status TLS_VERIFY ON)
    aggroscope_find_archive(archive "${downloads}" "${source_SHA256}")
  endif()
  if(NOT archive)
    list(GET source_SHA256 0 hash)
    message(FATAL_ERROR "Could not fetch ${release} (download status: ${status}).\n"
      "Put ${source_URL} (SHA-256 ${hash}) into ${downloads} and try again.")
  endif()

  # The rename is the last step, so that an interrupted fetch is never taken for a whole one.
  file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${downloads}")
  file(RENAME "${downloads}/${release}" "${unpacked}")
endfunction()
