add_executable(generator_test generator_test.cpp input_test.cpp label_test.cpp trace_test.cpp)
target_link_libraries(generator_test PRIVATE datfuzz_core plain_reader GTest::gtest_main)
add_test(NAME generator COMMAND generator_test)

# The loader brings its own sanitizers, whatever the rest is built with.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_executable(engine_loader ${PROJECT_SOURCE_DIR}/fuzz/datfuzz/adapters/adapter.c ../faults/open_model.c ../faults/engine_loader.c)
set_target_properties(engine_loader PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
# Its faults are there on purpose.
target_compile_options(engine_loader PRIVATE -w -g -O1 ${sanitizers})
target_link_options(engine_loader PRIVATE ${sanitizers})
target_link_libraries(engine_loader PRIVATE m)

set(programs CC=${CMAKE_C_COMPILER} DATFUZZ=$<TARGET_FILE:datfuzz> ENGINE_LOADER=$<TARGET_FILE:engine_loader>
  GENERATOR_LIBRARIES=$<TARGET_FILE:neurosis_generator>:$<TARGET_FILE:neurosis_model>)
if(NOT NEUROSIS_SANITIZE)
  # afl-fuzz cannot load a library that needs a sanitizer's runtime.
  list(APPEND programs AFL_MUTATOR=$<TARGET_FILE:neurosis_afl_mutator>)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
  list(APPEND programs MUTATOR_OBJECT=$<TARGET_OBJECTS:neurosis_mutator>)
endif()

add_test(NAME datfuzz COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
# The limit only ends a test that would never end.
set_tests_properties(datfuzz PROPERTIES ENVIRONMENT "${programs}" TIMEOUT 1500)
# Slow under sanitizers, so they start first.
set_tests_properties(generator datfuzz PROPERTIES COST 100)
