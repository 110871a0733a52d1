# The first for each source is its default. docs/architecture.md says how to add one.
set(SACCADE_EXTRACTORS
  retina
  classic
  encoder
  texture
  first_retina
)
set(SACCADE_EXTRACTORS ${SACCADE_EXTRACTORS} PARENT_SCOPE)

# An extractor's own folder links no image library. The folders inside that see pixels.
file(GLOB without_pixels LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS extract/*)
file(GLOB with_pixels LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS extract/*/*)
list(FILTER without_pixels EXCLUDE REGEX "\\.")
list(FILTER with_pixels EXCLUDE REGEX "\\.")
list(REMOVE_ITEM without_pixels extract/pixels)

add_library(saccade_core STATIC)
add_library(saccade::core ALIAS saccade_core)
saccade_sources(saccade_core base cases learn/learners learn/learners/svm learn/measure learn/model learn/query
  study study/audit study/grading study/store study/training media sources extract ${without_pixels} jobs workflow
  workflow/programme library)
saccade_sources(saccade_core learn/kernels BATCH 1)  # Highway includes each of these again for every instruction set
saccade_list(saccade_core extractors ${SACCADE_EXTRACTORS})
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/models/*.cbor ${PROJECT_SOURCE_DIR}/models/*.json
  ${PROJECT_SOURCE_DIR}/models/*.onnx)
saccade_embed(saccade_core shipped_file ${models})
target_include_directories(saccade_core PRIVATE ${PROJECT_BINARY_DIR}/generated)
set_target_properties(saccade_core PROPERTIES EXPORT_NAME core)
target_compile_features(saccade_core PUBLIC cxx_std_20)
target_include_directories(saccade_core PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(saccade_core PRIVATE $<BUILD_INTERFACE:saccade_internals> $<BUILD_INTERFACE:Eigen3::Eigen>
  fmt::fmt found::minizip found::pugixml found::xxhash found::zstd hwy::hwy Iconv::Iconv SQLite::SQLite3 SQLiteCpp TBB::tbb ZLIB::ZLIB)

add_library(saccade_pictures STATIC)
saccade_sources(saccade_pictures media/decode extract/pixels ${with_pixels})
saccade_embed(saccade_pictures encoder_file ${PROJECT_SOURCE_DIR}/models/encoder/mobilenet.onnx ${encoder_weights})
saccade_list(saccade_pictures describers ${SACCADE_EXTRACTORS})
target_link_libraries(saccade_pictures
  PUBLIC saccade_core saccade_internals opencv_core opencv_imgproc
  PRIVATE found::exif found::ffmpeg found::gdcm found::lcms found::onnxruntime JPEG::JPEG PNG::PNG TIFF::TIFF ZLIB::ZLIB)
