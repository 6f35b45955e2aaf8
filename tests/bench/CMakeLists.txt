# Built only by `./dev bench`, which installs what they need.
find_package(fmt REQUIRED)
find_package(benchmark QUIET)
find_package(tinyobjloader QUIET)
# Only its headers are needed. Its CMake package would change this project's flags.
find_path(CGAL_INCLUDE_DIR CGAL/Surface_mesh.h)
if(NOT benchmark_FOUND OR NOT tinyobjloader_FOUND OR NOT CGAL_INCLUDE_DIR)
  return()
endif()

add_library(bench_meshes STATIC EXCLUDE_FROM_ALL meshes.cpp)
target_link_libraries(bench_meshes PUBLIC neurosis::model)

add_executable(bench_inputs EXCLUDE_FROM_ALL make_inputs.cpp)
target_link_libraries(bench_inputs PRIVATE bench_meshes fmt::fmt-header-only)

add_executable(bench_library EXCLUDE_FROM_ALL library.cpp)
target_link_libraries(bench_library PRIVATE bench_meshes neurosis::rules benchmark::benchmark)

add_executable(bench_fscanf EXCLUDE_FROM_ALL fscanf_loader.c)

add_executable(bench_obj EXCLUDE_FROM_ALL obj_loader.cpp)
target_link_libraries(bench_obj PRIVATE tinyobjloader::tinyobjloader)

add_executable(bench_cgal EXCLUDE_FROM_ALL cgal_intersections.cpp)
target_include_directories(bench_cgal SYSTEM PRIVATE ${CGAL_INCLUDE_DIR})
target_link_libraries(bench_cgal PRIVATE mpfr gmp)
# CGAL 5.5 has member functions that cannot compile. Nothing calls them, but Clang 19 checks them unless told to wait.
target_compile_options(bench_cgal PRIVATE
  "$<$<CXX_COMPILER_ID:Clang>:-fdelayed-template-parsing;-Wno-delayed-template-parsing-in-cxx20>")

add_custom_target(bench DEPENDS bench_cgal datlint bench_inputs bench_library bench_fscanf bench_obj)
