find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(main|command_line)\\.cpp$")
add_library(datfuzz_core STATIC ${sources})
target_link_libraries(datfuzz_core
  PUBLIC neurosis::generator neurosis_system
  PRIVATE fmt::fmt-header-only nlohmann_json::nlohmann_json pugixml::pugixml Threads::Threads)
target_compile_definitions(datfuzz_core PUBLIC DATFUZZ_VERSION="${PROJECT_VERSION}")

add_executable(datfuzz main.cpp command_line.cpp)
target_link_libraries(datfuzz PRIVATE datfuzz_core CLI11::CLI11)
# CLI11 is slow to compile, and runs once.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

if(NEUROSIS_INSTALL)
  install(TARGETS datfuzz)
  install(DIRECTORY adapters DESTINATION ${CMAKE_INSTALL_DATADIR}/neurosis PATTERN __pycache__ EXCLUDE)
endif()
