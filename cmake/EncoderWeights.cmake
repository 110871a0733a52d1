# The weights of the encoder "mobilenet" are others', so they are not in this repository. ./run puts them in this folder.
set(usual_weights ${PROJECT_SOURCE_DIR}/build-weights)
if(DEFINED ENV{SACCADE_WEIGHTS})
  set(usual_weights $ENV{SACCADE_WEIGHTS})
endif()
set(SACCADE_WEIGHTS ${usual_weights} CACHE PATH
  "The folder with model.safetensors of timm/mobilenetv3_large_100.ra_in1k")
set(encoder_weights ${SACCADE_WEIGHTS}/model.safetensors)
set(encoder_hash f425af34cc1cead2b5d6211f789a1f30b94835dc32f9c0fcc5a916e4fd2dde85)

if(EXISTS ${encoder_weights})
  file(SHA256 ${encoder_weights} found_hash)
  if(NOT found_hash STREQUAL encoder_hash)
    message(FATAL_ERROR "${encoder_weights} is damaged, or is another model's: its SHA-256 must be ${encoder_hash}.")
  endif()
  set(has_mobilenet true)
else()
  message(WARNING "There is no ${encoder_weights}, so this build lacks the encoder \"mobilenet\". Video gets \"texture\".")
  set(encoder_weights "")
  set(has_mobilenet false)
endif()
string(SUBSTRING ${encoder_hash} 0 8 encoder_hash)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/mobilenet_weights.h CONTENT "#pragma once
namespace saccade {
constexpr bool kHasMobilenet = ${has_mobilenet};
constexpr const char* kMobilenetHash = \"${encoder_hash}\";
}
")
