add_executable(knn-step knn_step.cpp)
target_link_libraries(knn-step PRIVATE saccade_core TBB::tbb)
