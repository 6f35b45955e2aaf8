find_package(Threads REQUIRED)
find_package(utf8proc REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(neurosis_model STATIC ${sources})
add_library(neurosis::model ALIAS neurosis_model)
set_target_properties(neurosis_model PROPERTIES EXPORT_NAME model POSITION_INDEPENDENT_CODE ON)
target_compile_features(neurosis_model PUBLIC cxx_std_20)
target_include_directories(neurosis_model
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_link_libraries(neurosis_model PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only> utf8proc::utf8proc Threads::Threads)
