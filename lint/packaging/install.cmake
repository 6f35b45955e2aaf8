# What `cmake --install` gives. The programs and the mutator have their rules beside their targets.
set(generated ${PROJECT_BINARY_DIR}/generated)
install(FILES LICENSE TYPE DOC)

# The package for Windows is for artists, and holds only the program.
if(NOT (WIN32 AND NEUROSIS_TOOLS))
  include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
endif()

if(NEUROSIS_TOOLS)
  install(DIRECTORY docs/ TYPE DOC OPTIONAL FILES_MATCHING PATTERN *.md PATTERN *.png)
  install(FILES CHANGELOG.md TYPE DOC OPTIONAL)
  if(WIN32)
    install(FILES docs/datlint.schema.json TYPE DOC)
  else()
    include(${CMAKE_CURRENT_LIST_DIR}/generated_files.cmake)
  endif()
  include(${CMAKE_CURRENT_LIST_DIR}/notices.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/packages.cmake)
endif()
