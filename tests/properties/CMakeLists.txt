find_package(rapidcheck REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(properties_test ${sources})
target_link_libraries(properties_test PRIVATE harness rapidcheck GTest::gtest_main)
add_test(NAME properties COMMAND properties_test)
set(cases 200)
if(NEUROSIS_SANITIZE)
  # Each case is many times slower.
  set(cases 60)
endif()
set_tests_properties(properties PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1 max_success=${cases}" COST 100)
