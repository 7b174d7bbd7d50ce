# A toolchain file that hands over to that of whichever Emscripten is on PATH.
find_program(EM_CONFIG NAMES em-config.bat em-config REQUIRED NO_CMAKE_FIND_ROOT_PATH)
execute_process(COMMAND "${EM_CONFIG}" EMSCRIPTEN_ROOT
  OUTPUT_VARIABLE emscripten_root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
include("${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake")
