find_package(CLI11 REQUIRED)
saccade_find_library(torch HEADER ATen/ATen.h NAMES torch_cpu c10 glog gflags)
find_path(torch_api_INCLUDE_DIR torch/optim/adamw.h PATH_SUFFIXES torch/csrc/api/include REQUIRED)

add_library(saccade_fitting fit_network.cpp)
target_include_directories(saccade_fitting SYSTEM PRIVATE ${torch_api_INCLUDE_DIR})
target_link_libraries(saccade_fitting PUBLIC saccade_core saccade_internals PRIVATE found::torch OpenMP::OpenMP_CXX)

add_executable(saccade-train main.cpp)
saccade_sources(saccade-train . EXCEPT fit_network.cpp main.cpp)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0)
target_link_libraries(saccade-train PRIVATE saccade_fitting saccade_drawing CLI11::CLI11 found::xxhash)
