# saccade::PART, from the folder of that name.
function(saccade_library part)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${part}/*.cpp)
  add_library(saccade_${part} STATIC ${sources})
  add_library(saccade::${part} ALIAS saccade_${part})
  set_target_properties(saccade_${part} PROPERTIES EXPORT_NAME ${part})
endfunction()

saccade_library(core)
# So that it can go into a shared library, such as Python's.
set_target_properties(saccade_core PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(saccade_core PRIVATE -fno-semantic-interposition)
target_include_directories(saccade_core PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/saccade>)
target_compile_features(saccade_core PUBLIC cxx_std_20)
target_link_libraries(saccade_core
  PUBLIC fmt::fmt
  PRIVATE $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:Eigen3::Eigen> found::xxhash hwy::hwy
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> SQLiteCpp TBB::tbb)

saccade_library(imaging)
target_link_libraries(saccade_imaging
  PUBLIC saccade_core opencv_core opencv_imgproc
  PRIVATE ${CMAKE_DL_LIBS} found::dnnl $<BUILD_INTERFACE:found::ffmpeg_headers> found::exif found::gdcm JPEG::JPEG
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> OpenMP::OpenMP_CXX PNG::PNG TBB::tbb Threads::Threads
          TIFF::TIFF ZLIB::ZLIB)

file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.cbor)
saccade_embed(saccade_imaging shipped_file ${models})
