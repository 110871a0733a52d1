find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)
add_compile_options(-O0)  # the work is in the libraries

add_executable(fake-worker support/fake_worker.cpp)
target_link_libraries(fake-worker PRIVATE saccade_core saccade_internals)

saccade_find_library(libsvm HEADER libsvm/svm.h NAMES svm)
add_library(saccade_libsvm_peer support/libsvm_peer.cpp)
target_link_libraries(saccade_libsvm_peer PUBLIC saccade_experiments PRIVATE found::libsvm)

add_library(saccade_simulated_audit support/simulated_audit.cpp)
target_link_libraries(saccade_simulated_audit PUBLIC saccade_core saccade_internals)

add_library(saccade_fuzzed_parsers fuzz/parsers.cpp ../app/server/fields.cpp ../app/server/access_check.cpp)
target_link_libraries(saccade_fuzzed_parsers PUBLIC saccade_core saccade_internals)
add_executable(saccade-fuzz EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
target_link_libraries(saccade-fuzz PRIVATE saccade_fuzzed_parsers -fsanitize=fuzzer)

# Each adds to the one before, so that a program of tests waits only for what it uses.
add_library(core_support support/scratch.cpp support/site.cpp)
target_compile_definitions(core_support PUBLIC SACCADE_SOURCE="${PROJECT_SOURCE_DIR}")
target_link_libraries(core_support PUBLIC saccade_experiments saccade_libsvm_peer GTest::gmock_main rapidcheck)

add_library(imaging_support support/picture_files.cpp)
target_link_libraries(imaging_support PUBLIC core_support saccade_drawing PNG::PNG TIFF::TIFF)

add_library(app_support support/program.cpp support/study_commands.cpp)
target_compile_definitions(app_support PUBLIC SACCADE_PROGRAM="$<TARGET_FILE:saccade>")
target_link_libraries(app_support PUBLIC imaging_support saccade_imaging)
add_dependencies(app_support saccade)

# The program LABEL-tests.
function(saccade_tests label)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES")
  add_executable(${label}-tests)
  saccade_sources(${label}-tests ${arg_FOLDERS} BATCH 5)
  target_link_libraries(${label}-tests PRIVATE ${arg_LIBRARIES})
  gtest_discover_tests(${label}-tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${label} TIMEOUT 900 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

saccade_tests(core FOLDERS base cases jobs learn research study LIBRARIES core_support hwy::hwy saccade_simulated_audit)
target_compile_definitions(core-tests PRIVATE FAKE_WORKER="$<TARGET_FILE:fake-worker>")
add_dependencies(core-tests fake-worker)
saccade_tests(imaging FOLDERS extract media sources LIBRARIES imaging_support)
saccade_tests(app FOLDERS app LIBRARIES app_support saccade_fuzzed_parsers)
saccade_tests(real FOLDERS real LIBRARIES app_support)
if(SACCADE_TRAINER)
  saccade_tests(train FOLDERS train LIBRARIES app_support saccade_fitting)
  target_compile_definitions(train-tests PRIVATE SACCADE_TRAINER="$<TARGET_FILE:saccade-train>")
  add_dependencies(train-tests saccade-train)
endif()

add_test(NAME Formats.golden COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/formats/golden.test.js)
set_tests_properties(Formats.golden PROPERTIES LABELS formats TIMEOUT 1200 ENVIRONMENT SACCADE_PROGRAM=$<TARGET_FILE:saccade>)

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
add_subdirectory(toy)
