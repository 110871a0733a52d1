find_package(CLI11 REQUIRED)
saccade_find_library(torch HEADER ATen/ATen.h NAMES torch_cpu c10 glog gflags)
find_path(torch_api_INCLUDE_DIR torch/optim/adamw.h PATH_SUFFIXES torch/csrc/api/include REQUIRED)

saccade_find_library(onnx HEADER onnx/onnx_pb.h NAMES onnx_proto protobuf)
find_package(OpenMP REQUIRED COMPONENTS CXX)

add_library(saccade_fitting fit_network.cpp onnx_file.cpp)
target_compile_definitions(saccade_fitting PRIVATE ONNX_ML ONNX_NAMESPACE=onnx)
target_include_directories(saccade_fitting SYSTEM PRIVATE ${torch_api_INCLUDE_DIR})
target_link_libraries(saccade_fitting PUBLIC saccade_core saccade_internals PRIVATE found::onnx found::torch OpenMP::OpenMP_CXX)

add_executable(saccade-train main.cpp)
saccade_sources(saccade-train . EXCEPT fit_network.cpp main.cpp onnx_file.cpp)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(saccade-train PRIVATE saccade_fitting saccade_drawing CLI11::CLI11 found::xxhash)

add_executable(saccade-views views/main.cpp data.cpp graft.cpp other_camera.cpp)
target_link_libraries(saccade-views PRIVATE saccade_drawing CLI11::CLI11)
