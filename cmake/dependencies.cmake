include("${CMAKE_CURRENT_LIST_DIR}/fetch.cmake")

# Exactly this release: the sandbox in lua/ leans on its internals. lua/CMakeLists.txt builds it.
aggroscope_fetch(LUA_SOURCE lua-5.4.7
  URL https://www.lua.org/ftp/lua-5.4.7.tar.gz
  DEBIAN lua5.4
  SHA256 9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30)

# Only its SAX reader is used. It takes comments and trailing commas, and reports each mistake by a code.
aggroscope_fetch(JSON_SOURCE rapidjson-1.1.0
  URL https://github.com/Tencent/rapidjson/archive/refs/tags/v1.1.0.tar.gz
  DEBIAN rapidjson
  SHA256 bf7ced29704a1e696fbccf2a2b4ea068e7774fa37f6d7dd4039d0787f8bed98e
         92aa6402743012e5f2c3db17def1ff5273df4f3ca7a8f8ed9f1041d392c14ce7)

aggroscope_fetch(UTFCPP_SOURCE utfcpp-4.0.5
  URL https://github.com/nemtrif/utfcpp/archive/refs/tags/v4.0.5.tar.gz
  DEBIAN utfcpp
  SHA256 ffc668a310e77607d393f3c18b32715f223da1eac4c4d6e0579a11df8e6b59cf)

# It reads and writes the fractions in JSON, and is compiled into the one file that uses it.
aggroscope_fetch(DOUBLE_CONVERSION_SOURCE double-conversion-3.3.1
  URL https://github.com/google/double-conversion/archive/refs/tags/v3.3.1.tar.gz
  DEBIAN double-conversion
  SHA256 fe54901055c71302dcdc5c3ccbe265a6c191978f3761ce1414d0895d6b0ea90e)

aggroscope_fetch(CLI11_SOURCE CLI11-2.4.1
  URL https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.1.tar.gz
  DEBIAN cli11
  SHA256 73b7ec52261ce8fe980a29df6b4ceb66243bb0b779451dbd3d014cfec9fdbb58
         0b8fbf2398875f15f30a675c7f412123a2aaa38df2863e991de72004fd5f1292)

aggroscope_fetch(ZLIB_SOURCE zlib-1.3.1
  URL https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
  DEBIAN zlib
  SHA256 9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23
         60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb)

aggroscope_fetch(PUGIXML_SOURCE pugixml-1.14
  URL https://github.com/zeux/pugixml/archive/refs/tags/v1.14.tar.gz
  DEBIAN pugixml
  SHA256 610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e)

# The assertions, spies and stubs of specs, and the library that words their messages.
aggroscope_fetch(LUASSERT_SOURCE luassert-1.9.0
  URL https://github.com/lunarmodules/luassert/archive/refs/tags/v1.9.0.tar.gz
  DEBIAN lua-luassert
  SHA256 1db0fabf1bd87392860375b89a8a37d17b687325c988be0df8c42e7e96e7ed73)

aggroscope_fetch(SAY_SOURCE say-1.4.1
  URL https://github.com/lunarmodules/say/archive/refs/tags/v1.4.1.tar.gz
  DEBIAN lua-say
  SHA256 ce07547ca49ef42cc799e2a30b3c65ce77039978e32e7961799a252d61a56486)

# The packages carry these in compiled form, and so must carry their licences.
file(READ "${LUA_SOURCE}/src/lua.h" lua_header)
string(REGEX MATCH "Copyright \\(C\\) [-0-9]+ Lua.org, PUC-Rio\\.\n.*SOFTWARE\\.\n" lua_licence "${lua_header}")
string(REGEX REPLACE "\n\\* ?" "\n" lua_licence "${lua_licence}")
file(READ "${JSON_SOURCE}/license.txt" json_licence)
file(READ "${UTFCPP_SOURCE}/LICENSE" utfcpp_licence)
file(READ "${DOUBLE_CONVERSION_SOURCE}/LICENSE" double_conversion_licence)
file(READ "${CLI11_SOURCE}/LICENSE" cli11_licence)
file(READ "${ZLIB_SOURCE}/LICENSE" zlib_licence)
file(READ "${PUGIXML_SOURCE}/LICENSE.md" pugixml_licence)
file(READ "${LUASSERT_SOURCE}/LICENSE" luassert_licence)
file(READ "${SAY_SOURCE}/LICENSE" say_licence)
file(WRITE "${PROJECT_BINARY_DIR}/third-party-licenses.txt"
  "# Lua\n\n${lua_licence}\n# RapidJSON\n\n${json_licence}\n# utfcpp\n\n${utfcpp_licence}\n"
  "# luassert\n\n${luassert_licence}\n# say\n\n${say_licence}\n"
  "# double-conversion\n\n${double_conversion_licence}\n"
  "# CLI11\n\n${cli11_licence}\n# zlib, with minizip\n\n${zlib_licence}\n# pugixml\n\n${pugixml_licence}")

# The headers that reading JSON takes: the parser, the decoding of its text, and its numbers.
add_library(aggroscope_json INTERFACE)
target_include_directories(aggroscope_json SYSTEM INTERFACE "${JSON_SOURCE}/include" "${UTFCPP_SOURCE}/source"
  "${DOUBLE_CONVERSION_SOURCE}")

# The parser alone, compiled into the one file that uses it, under a namespace that cannot clash with a game's.
add_library(aggroscope_xml INTERFACE)
target_include_directories(aggroscope_xml SYSTEM INTERFACE "${PUGIXML_SOURCE}/src")

add_library(aggroscope_cli11 INTERFACE)
target_include_directories(aggroscope_cli11 SYSTEM INTERFACE "${CLI11_SOURCE}/include")

# zlib's streams, under prefixed names that cannot clash with a game's own zlib, and minizip's reader.
set(zlib_sources adler32.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c
  contrib/minizip/ioapi.c contrib/minizip/unzip.c)
list(TRANSFORM zlib_sources PREPEND "${ZLIB_SOURCE}/")
aggroscope_library(zlib ${zlib_sources})
if(EMSCRIPTEN) # A large save is packed and unpacked by these.
  set_source_files_properties("${ZLIB_SOURCE}/deflate.c" "${ZLIB_SOURCE}/trees.c" "${ZLIB_SOURCE}/inffast.c"
    PROPERTIES COMPILE_OPTIONS "${AGGROSCOPE_HOT_FLAGS}")
endif()
target_include_directories(aggroscope_zlib SYSTEM PUBLIC
  "$<BUILD_INTERFACE:${ZLIB_SOURCE}>" "$<BUILD_INTERFACE:${ZLIB_SOURCE}/contrib/minizip>")
target_compile_definitions(aggroscope_zlib PUBLIC "$<BUILD_INTERFACE:Z_PREFIX;ZLIB_CONST>" PRIVATE IOAPI_NO_64
  $<$<BOOL:${EMSCRIPTEN}>:DYNAMIC_CRC_TABLE>) # 5 KB less to download

if(AGGROSCOPE_TESTS AND NOT EMSCRIPTEN)
  aggroscope_fetch(CATCH2_SOURCE Catch2-3.7.1
    URL https://github.com/catchorg/Catch2/archive/refs/tags/v3.7.1.tar.gz
    DEBIAN catch2
    SHA256 c991b247a1a0d7bb9c39aa35faf0fe9e19764213f28ffba3109388e62ee0269c)

  # The amalgamated source is one translation unit where Catch2's own build has a hundred, and it defines
  # what the ordinary headers declare.
  set(CATCH_CONFIG_DEFAULT_REPORTER console)
  set(CATCH_CONFIG_CONSOLE_WIDTH 80)
  configure_file("${CATCH2_SOURCE}/src/catch2/catch_user_config.hpp.in" catch2/catch2/catch_user_config.hpp)
  add_library(catch2 STATIC EXCLUDE_FROM_ALL "${CATCH2_SOURCE}/extras/catch_amalgamated.cpp")
  target_include_directories(catch2 SYSTEM INTERFACE "${CATCH2_SOURCE}/src" "${PROJECT_BINARY_DIR}/catch2")
  if(NOT MSVC) # optimising or instrumenting the framework would only cost build time
    target_compile_options(catch2 PRIVATE -O0 -g0 -fno-sanitize=all)
  endif()
endif()
