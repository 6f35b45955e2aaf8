# Run by CPack on the staged files: Debian wants some of them otherwise than a plain prefix has them, and a few more.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(doc ${share}/doc/datlint)

file(READ ${doc}/LICENSE licence)
file(READ ${doc}/notices/README.txt notices)
file(WRITE ${doc}/copyright "${licence}\nThe rest of this file is about /usr/share/doc/datlint/notices.\n\n${notices}
The GNU Lesser General Public License is also in /usr/share/common-licenses/LGPL-2.1.\n")

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${doc}/changelog "datlint (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * CHANGELOG.md in this folder lists the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}\n")
execute_process(COMMAND gzip -9n ${doc}/changelog COMMAND_ERROR_IS_FATAL ANY)

file(MAKE_DIRECTORY ${share}/lintian/overrides)
file(COPY_FILE ${CMAKE_CURRENT_LIST_DIR}/lintian-overrides ${share}/lintian/overrides/datlint)

if(EXISTS ${share}/man/man1/datlint.1)
  execute_process(COMMAND gzip -9n ${share}/man/man1/datlint.1 COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()
