file(GLOB app_sources CONFIGURE_DEPENDS cli/*.cpp report/*.cpp)
add_executable(saccade ${app_sources})
file(GLOB pages CONFIGURE_DEPENDS report/page/*)
saccade_embed(saccade report_asset ${pages})
target_compile_definitions(saccade PRIVATE SACCADE_VERSION="${PROJECT_VERSION}")
target_include_directories(saccade PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(saccade
  PRIVATE saccade_imaging CLI11::CLI11 found::mustache nlohmann_json::nlohmann_json TBB::tbb)
