# Debian's own Python, which is the one that has its pytest.
find_program(TEST_PYTHON python3 HINTS /usr/bin REQUIRED)

# These build or drive other programs, and gain nothing from a second run under sanitizers.
set(release_only test_ci_jobs test_completions test_hooks test_install
  test_html_change test_html_page test_html_view)

file(GLOB files CONFIGURE_DEPENDS test_*.py)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  add_test(NAME cli.${name} COMMAND ${TEST_PYTHON} -B -m pytest -q -p no:cacheprovider ${file})
  set_tests_properties(cli.${name} PROPERTIES
    ENVIRONMENT "DATLINT=$<TARGET_FILE:datlint>;DATLINT_BUILD=${PROJECT_BINARY_DIR}")
  if(name IN_LIST release_only)
    set_tests_properties(cli.${name} PROPERTIES LABELS release COST 200)
  elseif(name STREQUAL test_threads)
    set_tests_properties(cli.${name} PROPERTIES LABELS threads)
  endif()
endforeach()
