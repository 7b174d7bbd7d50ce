# The version, and the page that links point to, are written once, in package.json.
file(READ "${CMAKE_CURRENT_LIST_DIR}/../package.json" package_json)
string(JSON AGGROSCOPE_VERSION GET "${package_json}" version)
string(JSON AGGROSCOPE_LINK_BASE ERROR_VARIABLE no_homepage GET "${package_json}" homepage)
if(no_homepage)
  set(AGGROSCOPE_LINK_BASE "http://127.0.0.1:8420/") # where `serve` listens
endif()
