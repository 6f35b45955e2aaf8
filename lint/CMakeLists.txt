find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)
# pugixml's own CMake package knows only its shared library.
find_path(PUGIXML_INCLUDE_DIR pugixml.hpp REQUIRED)
find_library(PUGIXML_LIBRARY pugixml REQUIRED)

# All of datlint but main(), so that tests and fuzz targets can call its parts.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/main\\.cpp$")
add_library(datlint_core STATIC ${sources})
target_include_directories(datlint_core PUBLIC src)
target_include_directories(datlint_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR} ${PUGIXML_INCLUDE_DIR})
target_compile_definitions(datlint_core PRIVATE DATLINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(datlint_core
  PUBLIC neurosis::rules neurosis_system fmt::fmt-header-only
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json ${PUGIXML_LIBRARY} ${XXHASH_LIBRARY})

# One batch a folder, so that each heavy header is compiled in few of them.
set_target_properties(datlint_core PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  file(RELATIVE_PATH group ${CMAKE_CURRENT_SOURCE_DIR}/src ${source})
  string(REGEX REPLACE "/.*" "" group ${group})
  if(NOT source MATCHES "command_line\\.cpp$")
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endif()
endforeach()

include(page/embed.cmake)

add_executable(datlint src/main.cpp)
target_link_libraries(datlint PRIVATE datlint_core)
if(NEUROSIS_STATIC)
  target_link_options(datlint PRIVATE -static)
endif()
install(TARGETS datlint)
