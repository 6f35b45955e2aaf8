# An object library: nothing refers to libFuzzer's hooks, so a linker would leave them out of a static one.
add_library(neurosis_mutator OBJECT mutator.cpp)
add_library(neurosis::mutator ALIAS neurosis_mutator)
set_target_properties(neurosis_mutator PROPERTIES EXPORT_NAME mutator POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
target_link_libraries(neurosis_mutator PRIVATE neurosis::generator)
file(STRINGS mutator.flags flags)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS mutator.flags)
target_link_options(neurosis_mutator INTERFACE ${flags})

add_library(neurosis_afl_mutator MODULE afl_mutator.cpp)
set_target_properties(neurosis_afl_mutator PROPERTIES PREFIX "" UNITY_BUILD OFF)
target_link_libraries(neurosis_afl_mutator PRIVATE neurosis::generator)

if(NEUROSIS_INSTALL)
  # Two folders down, where CPack no longer takes the plug-in for a library that ldconfig must know.
  install(TARGETS neurosis_afl_mutator DESTINATION ${CMAKE_INSTALL_LIBDIR}/neurosis/afl)
  install(TARGETS neurosis_mutator EXPORT neurosisTargets OBJECTS DESTINATION ${CMAKE_INSTALL_LIBDIR}/neurosis)
  # Once more, under a name that does not depend on the build type, for a plain compiler command.
  install(FILES $<TARGET_OBJECTS:neurosis_mutator> DESTINATION ${CMAKE_INSTALL_LIBDIR} RENAME neurosis_mutator.o)
  install(FILES dat.dict harness.c harness_files.c mutator.flags DESTINATION ${CMAKE_INSTALL_DATADIR}/neurosis)
endif()
