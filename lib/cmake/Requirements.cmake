# The oldest compiler and libraries that build the project, as docs/install.md lists them.
function(require_version name found oldest)
  if(found VERSION_LESS oldest)
    message(FATAL_ERROR "${name} ${found} is too old: datlint needs ${oldest} or later.")
  endif()
endfunction()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  require_version(g++ ${CMAKE_CXX_COMPILER_VERSION} 11)
endif()

# Asked for a version, CMake would refuse a later major one too.
find_package(fmt REQUIRED)
require_version(fmt ${fmt_VERSION} 8.1)
if(NEUROSIS_TOOLS)
  find_package(CLI11 REQUIRED)
  require_version(CLI11 ${CLI11_VERSION} 2.1)
  find_package(nlohmann_json REQUIRED)
  require_version(nlohmann/json ${nlohmann_json_VERSION} 3.10.5)
endif()
