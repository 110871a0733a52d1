cmake_minimum_required(VERSION 3.25)
project(saccade VERSION 0.2.0 LANGUAGES C CXX)

option(SACCADE_TESTS "Build the tests" OFF)
option(SACCADE_TRAINER "Build saccade-train, which needs libtorch" OFF)
option(SACCADE_SANITIZE "Build with AddressSanitizer and UBSan" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Nothing reads errno after a maths call, and without it the compiler can vectorise square roots.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -fno-math-errno)
add_link_options(-Wl,--as-needed)
if(SACCADE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
                      -Wno-maybe-uninitialized)  # GCC sees false ones in <regex> under a sanitizer
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)

add_subdirectory(src)
add_subdirectory(app)
if(SACCADE_TRAINER)
  add_subdirectory(train)
endif()
if(SACCADE_TESTS)
  enable_testing()
  add_subdirectory(tests)
  if(NOT SACCADE_SANITIZE)
    add_subdirectory(bench)
  endif()
endif()
