file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(saccade_core ${core_sources})
add_library(saccade::core ALIAS saccade_core)
target_include_directories(saccade_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_features(saccade_core PUBLIC cxx_std_20)
target_link_libraries(saccade_core
  PUBLIC fmt::fmt
  PRIVATE Boost::headers Eigen3::Eigen found::csv found::xxhash hwy::hwy nlohmann_json::nlohmann_json
          SQLiteCpp TBB::tbb)

file(GLOB_RECURSE imaging_sources CONFIGURE_DEPENDS imaging/*.cpp)
add_library(saccade_imaging ${imaging_sources})
add_library(saccade::imaging ALIAS saccade_imaging)
target_link_libraries(saccade_imaging
  PUBLIC saccade_core opencv_core opencv_imgproc
  PRIVATE ${CMAKE_DL_LIBS} found::dnnl found::ffmpeg_headers found::exif found::gdcm JPEG::JPEG nlohmann_json::nlohmann_json
          OpenMP::OpenMP_CXX PNG::PNG TBB::tbb Threads::Threads TIFF::TIFF ZLIB::ZLIB)

file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.cbor)
saccade_embed(saccade_imaging shipped_file ${models})
