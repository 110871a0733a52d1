# find_package(saccade) gives saccade::core, and saccade::imaging unless only the component "core" is asked for.
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
saccade_find_core_dependencies()
include(${CMAKE_CURRENT_LIST_DIR}/saccade-core.cmake)
if(NOT saccade_FIND_COMPONENTS STREQUAL "core")
  saccade_find_imaging_dependencies()
  include(${CMAKE_CURRENT_LIST_DIR}/saccade-imaging.cmake)
endif()
