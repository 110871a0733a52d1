find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
# Debian's is a library, whose header must be read with the definitions that it was built with. Elsewhere it is
# a header alone.
pkg_check_modules(httplib IMPORTED_TARGET cpp-httplib)
if(NOT httplib_FOUND)
  saccade_find_library(httplib HEADER httplib.h)
endif()
saccade_find_library(sodium HEADER sodium.h NAMES sodium)
# conda-forge lacks this one.
find_path(mustache_INCLUDE_DIR mustache.hpp PATH_SUFFIXES kainjow)
if(NOT mustache_INCLUDE_DIR)
  include(FetchContent)
  FetchContent_Declare(mustache DOWNLOAD_EXTRACT_TIMESTAMP OFF SOURCE_SUBDIR none
    URL http://deb.debian.org/debian/pool/main/libk/libkainjow-mustache/libkainjow-mustache_4.1+ds.orig.tar.xz
    URL_HASH SHA256=da0ed0c7d9842cf9f68f9f7e3f58e456efc5a7d6c05cb8786f98ed3979e56685)
  FetchContent_MakeAvailable(mustache)
  set(mustache_INCLUDE_DIR ${mustache_SOURCE_DIR})
endif()

# The command line without its main(), which Python's module shares.
add_library(saccade_app STATIC cli/parse.cpp server/http.cpp)
saccade_sources(saccade_app cli clinic report server BATCH 6 EXCEPT main.cpp parse.cpp http.cpp)
saccade_optimise_lightly(saccade_app)
set_source_files_properties(cli/parse.cpp PROPERTIES COMPILE_OPTIONS -O0)
file(GLOB pages CONFIGURE_DEPENDS report/page/*)
saccade_embed(saccade_app report_asset ${pages})
file(GLOB web CONFIGURE_DEPENDS web/*)
saccade_embed(saccade_app web_asset ${web})
target_include_directories(saccade_app SYSTEM PRIVATE ${mustache_INCLUDE_DIR})
target_link_libraries(saccade_app PUBLIC saccade_experiments
  PRIVATE CLI11::CLI11 found::sodium $<IF:$<BOOL:${httplib_FOUND}>,PkgConfig::httplib,found::httplib>)

add_library(saccade_main OBJECT cli/main.cpp)
target_link_libraries(saccade_main PUBLIC saccade_app)
add_executable(saccade)
target_link_libraries(saccade PRIVATE saccade_main)
add_dependencies(saccade saccade-worker)
