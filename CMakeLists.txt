cmake_minimum_required(VERSION 3.22)
project(datlint VERSION 0.2.0 DESCRIPTION "Validation and fuzzing for Neurosis .dat models" LANGUAGES C CXX)

if(WIN32 AND PROJECT_IS_TOP_LEVEL)
  # The unpacked folder itself goes on PATH.
  set(CMAKE_INSTALL_BINDIR . CACHE PATH "")
  set(CMAKE_INSTALL_DOCDIR docs CACHE PATH "")
endif()
include(GNUInstallDirs)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/lib/cmake)

option(NEUROSIS_TOOLS "Build datlint and datfuzz as well as the libraries" ${PROJECT_IS_TOP_LEVEL})
option(NEUROSIS_INSTALL "Add the rules for cmake --install and CPack" ${PROJECT_IS_TOP_LEVEL})
option(NEUROSIS_WARNINGS_AS_ERRORS "Stop the build at a warning" OFF)
set(NEUROSIS_SANITIZE "" CACHE STRING "Sanitizers for all code, as for -fsanitize=")

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

# Most compile time goes to library headers, so sources are compiled in batches. Names private to a file must
# therefore be unique within their target and namespace.
option(NEUROSIS_UNITY "Compile sources in batches" ON)
set(CMAKE_UNITY_BUILD ${NEUROSIS_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${NEUROSIS_WARNINGS_AS_ERRORS})
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # Without contraction, geometry gives the same verdicts on every processor.
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -ffp-contract=off)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports overlapping copies inside std::string that cannot happen (its bug 105329).
  add_compile_options(-Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # Clang 19 reports a deprecated call inside libstdc++ 12's own stable_sort.
  add_compile_options(-Wno-deprecated-declarations)
endif()
if(MINGW)
  # Windows aligns the stack to 16 bytes only, and GCC spills AVX registers as if to 32 (its bug 54412).
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wa,-muse-unaligned-vector-move>)
  add_compile_definitions(_WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX)
  # No DLL beside the program, the stack that a thread has on Linux, and the same bytes from each build.
  add_link_options(-static LINKER:--stack,8388608,--no-insert-timestamp)
endif()
if(NEUROSIS_SANITIZE)
  add_compile_options(-fsanitize=${NEUROSIS_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${NEUROSIS_SANITIZE})
endif()

# Start-up is mostly dynamic linking, and a commit hook starts often. The libraries are then found as archives.
include(CMakeDependentOption)
cmake_dependent_option(NEUROSIS_STATIC "Link datlint statically" ON
  "NEUROSIS_TOOLS;CMAKE_SYSTEM_NAME STREQUAL Linux;NOT NEUROSIS_SANITIZE" OFF)
if(NEUROSIS_STATIC)
  list(PREPEND CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()

cmake_dependent_option(NEUROSIS_RULES "Build neurosis::rules, which needs libpng and libjpeg" ON "NOT NEUROSIS_TOOLS" ON)

include(Requirements)
add_subdirectory(lib)
if(NEUROSIS_RULES)
  add_subdirectory(rules)
endif()
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
endif()
if(NEUROSIS_TOOLS)
  add_subdirectory(lib/system)
  add_subdirectory(lint)
  if(WIN32)
    include(lint/packaging/windows/resources.cmake)
  else()
    add_subdirectory(fuzz)
  endif()
endif()
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  add_subdirectory(tests)
endif()
if(NEUROSIS_INSTALL)
  include(lint/packaging/install.cmake)
endif()
