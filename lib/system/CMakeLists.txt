find_package(fmt REQUIRED)

# What both programs need of the operating system. It is not installed.
file(GLOB sources CONFIGURE_DEPENDS *.cpp posix/*.cpp)
add_library(neurosis_system STATIC ${sources})
target_include_directories(neurosis_system PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(neurosis_system PUBLIC neurosis::model PRIVATE fmt::fmt-header-only)
