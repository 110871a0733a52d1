# find_package(saccade) gives saccade::core, and saccade::imaging, which also knows where the worker was installed.
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
saccade_find_core_dependencies()
include(${CMAKE_CURRENT_LIST_DIR}/saccade-targets.cmake)
if(NOT TARGET saccade::imaging)
  add_library(saccade::imaging INTERFACE IMPORTED)
  target_link_libraries(saccade::imaging INTERFACE saccade::core)
  target_compile_definitions(saccade::imaging INTERFACE SACCADE_WORKER="$<TARGET_FILE:saccade::saccade-worker>")
endif()
