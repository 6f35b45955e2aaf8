find_package(GTest REQUIRED)

# Each folder with a CMakeLists.txt adds its own tests.
file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
if(WIN32)
  # The others need datfuzz's code or a program that runs on the build machine.
  list(FILTER suites INCLUDE REGEX "/(project|unit|windows)/CMakeLists.txt$")
endif()
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
