add_executable(knn-step knn_step.cpp)
target_link_libraries(knn-step PRIVATE saccade_experiments)

add_executable(svm-bench svm.cpp)
target_link_libraries(svm-bench PRIVATE saccade_libsvm_peer)

add_executable(audit-coverage audit_coverage.cpp)
target_link_libraries(audit-coverage PRIVATE saccade_simulated_audit)
