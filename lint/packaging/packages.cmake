# The .deb and the .tar.gz, or for Windows the .zip.
if(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR DEB TGZ)
endif()
set(CPACK_PACKAGE_VENDOR "The datlint authors")
# Debian requires an address, and the project has none yet.
set(CPACK_PACKAGE_CONTACT "The datlint authors <datlint@example.invalid>" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_FILE_NAME datlint-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION "datlint checks, fixes and formats the Neurosis engine's text models, by hand,
in an editor, in a git hook or in CI. datfuzz tests a loader against generated
models. The C++ libraries behind both come with a CMake package.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git-lfs, pre-commit, libutf8proc-dev, libpng-dev, libjpeg-dev")

include(CPack)
