add_executable(generator_test generator_test.cpp input_test.cpp label_test.cpp trace_test.cpp)
target_link_libraries(generator_test PRIVATE datfuzz_core plain_reader GTest::gtest_main)
add_test(NAME generator COMMAND generator_test)

# The loaders bring their own sanitizers, whatever the rest is built with.
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
add_executable(stream_loader ${PROJECT_SOURCE_DIR}/fuzz/datfuzz/adapters/adapter.c ../faults/open_model.c ../faults/stream_loader.c)
set_target_properties(stream_loader PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
# Its faults are there on purpose.
target_compile_options(stream_loader PRIVATE -w -g -O1 ${sanitizers})
target_link_options(stream_loader PRIVATE ${sanitizers})
target_link_libraries(stream_loader PRIVATE m)

set(programs CC=${CMAKE_C_COMPILER} DATFUZZ=$<TARGET_FILE:datfuzz> STREAM_LOADER=$<TARGET_FILE:stream_loader>
  GENERATOR_LIBRARIES=$<TARGET_FILE:neurosis_generator>:$<TARGET_FILE:neurosis_model>)
if(NOT NEUROSIS_SANITIZE)
  # afl-fuzz cannot load a library that needs a sanitizer's runtime.
  list(APPEND programs AFL_MUTATOR=$<TARGET_FILE:neurosis_afl_mutator>)
endif()
if(CMAKE_C_COMPILER_ID STREQUAL "Clang")
  add_executable(stream_fuzzer ${PROJECT_SOURCE_DIR}/fuzz/mutator/harness_files.c ../faults/open_model.c ../faults/stream_loader.c)
  set_target_properties(stream_fuzzer PROPERTIES EXPORT_COMPILE_COMMANDS OFF UNITY_BUILD OFF)
  target_compile_options(stream_fuzzer PRIVATE -w -g -O1 -fsanitize=fuzzer ${sanitizers})
  target_link_options(stream_fuzzer PRIVATE -fsanitize=fuzzer ${sanitizers})
  target_link_libraries(stream_fuzzer PRIVATE neurosis::mutator)
  list(APPEND programs STREAM_FUZZER=$<TARGET_FILE:stream_fuzzer> MUTATOR_OBJECT=$<TARGET_OBJECTS:neurosis_mutator>)
endif()

add_test(NAME datfuzz COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(datfuzz PROPERTIES ENVIRONMENT "${programs}" TIMEOUT 300)
# Slow under sanitizers, so they start first.
set_tests_properties(generator datfuzz PROPERTIES COST 100)
