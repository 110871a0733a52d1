cmake_minimum_required(VERSION 3.25)
project(saccade VERSION 0.3.0 LANGUAGES C CXX
  DESCRIPTION "Computer-aided screening that learns from few grades")

option(SACCADE_APP "Build the program, and not only the libraries" ${PROJECT_IS_TOP_LEVEL})
option(SACCADE_PYTHON "Build the Python module; pip turns this on" OFF)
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
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)  # for libraries outside the system, such as conda's
set(CMAKE_POSITION_INDEPENDENT_CODE ON)  # the libraries go into shared ones too, such as Python's
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Nothing reads errno after a maths call, and without it the compiler can vectorise square roots.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -fno-math-errno -fno-semantic-interposition)
add_link_options(-Wl,--as-needed)
if(SACCADE_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
                      -Wno-maybe-uninitialized)  # GCC sees false ones in <regex> under a sanitizer
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/EncoderWeights.cmake)
include(cmake/Extractors.cmake)
include(cmake/OnnxRuntime.cmake)
include(cmake/Sources.cmake)
include(GNUInstallDirs)

saccade_find_core_dependencies()
saccade_find_imaging_dependencies()
# Only their headers are used, so an installed Saccade does not need these.
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)

# The headers that are not public.
add_library(saccade_internals INTERFACE)
target_include_directories(saccade_internals INTERFACE src .)
target_compile_definitions(saccade_internals INTERFACE SACCADE_VERSION="${PROJECT_VERSION}")
target_link_libraries(saccade_internals INTERFACE Boost::headers fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)

add_subdirectory(src)
add_subdirectory(research)
add_subdirectory(app/worker)
if(SACCADE_APP)
  add_subdirectory(app)
  add_subdirectory(packaging)
endif()
if(SACCADE_PYTHON)
  add_subdirectory(python)
endif()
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
