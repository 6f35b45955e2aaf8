find_package(fmt REQUIRED)
find_package(PNG REQUIRED)
find_package(JPEG REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(neurosis_rules STATIC ${sources})
add_library(neurosis::rules ALIAS neurosis_rules)
set_target_properties(neurosis_rules PROPERTIES EXPORT_NAME rules POSITION_INDEPENDENT_CODE ON UNITY_BUILD_BATCH_SIZE 24)
target_include_directories(neurosis_rules
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_include_directories(neurosis_rules SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(neurosis_rules
  PUBLIC neurosis::model
  PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only> PNG::PNG JPEG::JPEG)
