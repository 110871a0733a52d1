find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_executable(fake-worker support/fake_worker.cpp)
target_link_libraries(fake-worker PRIVATE saccade_imaging)

saccade_find_library(libsvm HEADER libsvm/svm.h NAMES svm)
add_library(saccade_libsvm_peer support/libsvm_peer.cpp)
target_include_directories(saccade_libsvm_peer PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(saccade_libsvm_peer PUBLIC saccade_core PRIVATE found::libsvm)

add_library(saccade_simulated_audit support/simulated_audit.cpp)
target_include_directories(saccade_simulated_audit PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(saccade_simulated_audit PUBLIC saccade_core)

add_library(saccade_fuzzed_parsers fuzz/parsers.cpp ../app/server/fields.cpp ../app/server/gate.cpp)
target_include_directories(saccade_fuzzed_parsers PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(saccade_fuzzed_parsers PUBLIC saccade_core nlohmann_json::nlohmann_json)
add_executable(saccade-fuzz EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
target_link_libraries(saccade-fuzz PRIVATE saccade_fuzzed_parsers -fsanitize=fuzzer)

add_library(saccade_test_support
  support/picture_files.cpp support/program.cpp support/scratch.cpp support/site.cpp support/study_commands.cpp)
target_include_directories(saccade_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(saccade_test_support PUBLIC
  SACCADE_PROGRAM="$<TARGET_FILE:saccade>" FAKE_WORKER="$<TARGET_FILE:fake-worker>"
  SACCADE_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(saccade_test_support
  PUBLIC saccade_imaging saccade_libsvm_peer GTest::gmock_main
          nlohmann_json::nlohmann_json PNG::PNG rapidcheck TIFF::TIFF)
add_dependencies(saccade_test_support saccade fake-worker)

# One program for each folder of tests; the folder's name is the tests' label.
function(saccade_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}-tests ${sources})
  target_link_libraries(${folder}-tests PRIVATE saccade_test_support ${ARGN})
  gtest_discover_tests(${folder}-tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${folder} TIMEOUT 900 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

saccade_tests(core hwy::hwy saccade_simulated_audit)
saccade_tests(imaging)
saccade_tests(app saccade_fuzzed_parsers)
saccade_tests(real)
if(SACCADE_TRAINER)
  saccade_tests(train saccade_fitting)
  target_compile_definitions(train-tests PRIVATE SACCADE_TRAINER="$<TARGET_FILE:saccade-train>")
  add_dependencies(train-tests saccade-train)
endif()

# The grading page in Chromium. Its eyes and videos are the demo's.
set(clinic ${PROJECT_BINARY_DIR}/web-clinic)
add_test(NAME Web.clear COMMAND ${CMAKE_COMMAND} -E rm -rf ${clinic})
add_test(NAME Web.draw COMMAND saccade demo --exams 24 -o ${clinic})
set_tests_properties(Web.clear Web.draw PROPERTIES LABELS web FIXTURES_SETUP clinic)
set_tests_properties(Web.draw PROPERTIES DEPENDS Web.clear)
file(GLOB web_tests CONFIGURE_DEPENDS web/*.test.js)
foreach(file IN LISTS web_tests)
  get_filename_component(name ${file} NAME_WE)
  add_test(NAME Web.${name} COMMAND node ${file})
  set_tests_properties(Web.${name} PROPERTIES LABELS web FIXTURES_REQUIRED clinic TIMEOUT 1200
    ENVIRONMENT "SACCADE_PROGRAM=$<TARGET_FILE:saccade>;SACCADE_CLINIC=${clinic}")
endforeach()
