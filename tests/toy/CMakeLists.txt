# The two programs again, with one more extractor in their list.
add_library(toy_extractor OBJECT toy.cpp)
saccade_list(toy_extractor extractors ${SACCADE_EXTRACTORS} toy)
target_link_libraries(toy_extractor PRIVATE saccade_internals)

add_executable(toy-saccade)
add_executable(toy-saccade-worker)
saccade_list(toy-saccade-worker describers ${SACCADE_EXTRACTORS} toy)
target_link_libraries(toy-saccade PRIVATE toy_extractor saccade_main)
target_link_libraries(toy-saccade-worker PRIVATE toy_extractor saccade_worker_main)
foreach(name saccade saccade-worker)
  set_target_properties(toy-${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()

add_test(NAME Web.toy COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/toy.test.js)
set_tests_properties(Web.toy PROPERTIES LABELS web TIMEOUT 1200 ENVIRONMENT SACCADE_PROGRAM=$<TARGET_FILE:toy-saccade>)
