# Built only for Windows. ./run runs them under Wine.
if(NOT WIN32)
  return()
endif()

add_executable(windows_tests system_test.cpp)
target_link_libraries(windows_tests PRIVATE neurosis_system GTest::gtest_main)
add_executable(stand_in stand_in.cpp)
target_link_libraries(stand_in PRIVATE neurosis_system)
target_compile_options(windows_tests PRIVATE -O0)
target_compile_options(stand_in PRIVATE -O0)
