find_package(CLI11 REQUIRED)
saccade_find_library(torch HEADER ATen/ATen.h NAMES torch_cpu c10 glog gflags)
find_path(torch_api_INCLUDE_DIR torch/optim/adamw.h PATH_SUFFIXES torch/csrc/api/include REQUIRED)

add_library(saccade_fitting fit_network.cpp)
target_include_directories(saccade_fitting PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(saccade_fitting SYSTEM PRIVATE ${torch_api_INCLUDE_DIR})
target_link_libraries(saccade_fitting PUBLIC saccade_core PRIVATE found::torch OpenMP::OpenMP_CXX)

add_executable(saccade-train
  anatomy.cpp classic.cpp data.cpp exam.cpp graft.cpp lesions.cpp main.cpp other_camera.cpp patch_network.cpp
  perceptron.cpp quality.cpp)
target_link_libraries(saccade-train PRIVATE saccade_fitting saccade_imaging CLI11::CLI11 found::xxhash TBB::tbb)
