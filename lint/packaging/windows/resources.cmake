# The version that Explorer shows for datlint.exe, and its manifest.
enable_language(RC)
configure_file(${CMAKE_CURRENT_LIST_DIR}/datlint.rc.in ${PROJECT_BINARY_DIR}/generated/datlint.rc @ONLY)
target_sources(datlint PRIVATE ${PROJECT_BINARY_DIR}/generated/datlint.rc)
