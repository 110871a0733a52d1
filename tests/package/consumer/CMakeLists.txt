# Another project, which takes Saccade from an installation or, with -DURL=..., from git.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(URL)
  include(FetchContent)
  FetchContent_Declare(saccade GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
  FetchContent_MakeAvailable(saccade)
else()
  find_package(saccade REQUIRED)
endif()

add_executable(learn learn.cpp)
target_link_libraries(learn PRIVATE saccade::core)
add_executable(examine examine.cpp)
target_link_libraries(examine PRIVATE saccade::imaging)
