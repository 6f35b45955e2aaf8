# The libraries, their headers and their CMake package.
include(CMakePackageConfigHelpers)

install(TARGETS neurosis_model EXPORT neurosisTargets)
install(DIRECTORY lib/include/ TYPE INCLUDE)
if(NEUROSIS_RULES)
  install(TARGETS neurosis_rules EXPORT neurosisTargets)
  install(DIRECTORY rules/include/ TYPE INCLUDE)
endif()

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/neurosis)
write_basic_package_version_file(${generated}/neurosisConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT neurosisTargets NAMESPACE neurosis:: DESTINATION ${config_folder})
install(FILES lib/cmake/neurosisConfig.cmake lib/cmake/Findutf8proc.cmake ${generated}/neurosisConfigVersion.cmake
  DESTINATION ${config_folder})
