find_package(CLI11 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(ffmpeg libavformat libswscale)
# Debian's is a library, whose header must be read with the definitions that it was built with. Elsewhere it is
# a header alone.
pkg_check_modules(httplib IMPORTED_TARGET cpp-httplib)
if(NOT httplib_FOUND)
  saccade_find_library(httplib HEADER httplib.h)
endif()

file(GLOB app_sources CONFIGURE_DEPENDS cli/*.cpp report/*.cpp server/*.cpp)
add_executable(saccade ${app_sources})
file(GLOB pages CONFIGURE_DEPENDS report/page/*)
saccade_embed(saccade report_asset ${pages})
file(GLOB web CONFIGURE_DEPENDS web/*)
saccade_embed(saccade web_asset ${web})
target_compile_definitions(saccade PRIVATE SACCADE_VERSION="${PROJECT_VERSION}")
target_include_directories(saccade PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(saccade PRIVATE
  saccade_imaging CLI11::CLI11 $<IF:$<BOOL:${httplib_FOUND}>,PkgConfig::httplib,found::httplib>
  nlohmann_json::nlohmann_json TBB::tbb)
