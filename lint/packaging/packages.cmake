# The .deb and the .tar.gz.
set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_VENDOR "The datlint authors")
set(CPACK_PACKAGE_CONTACT "The datlint authors" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_FILE_NAME datlint-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_DESCRIPTION "datlint checks, fixes and formats the Neurosis engine's text models, by hand, in a git
hook or in CI. datfuzz tests a loader against generated models. The C++ libraries
behind both come with a CMake package.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS git)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "git-lfs, pre-commit, libutf8proc-dev, libpng-dev, libjpeg-dev")

# The programs hold code of these libraries, whose licences ask that their notices go with it.
foreach(package IN ITEMS libc6 libcli11-dev libfmt-dev libjpeg62-turbo-dev libjpeg-turbo8-dev libpng-dev
    libpugixml-dev libstdc++6 libutf8proc-dev libxxhash-dev nlohmann-json3-dev zlib1g-dev)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION ${CMAKE_INSTALL_DOCDIR}/notices RENAME ${package} OPTIONAL)
endforeach()

include(CPack)
