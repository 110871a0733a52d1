find_package(PkgConfig REQUIRED)
pkg_check_modules(pango REQUIRED IMPORTED_TARGET GLOBAL pangocairo)

add_library(saccade_worker_main OBJECT)
saccade_sources(saccade_worker_main .)
saccade_optimise_lightly(saccade_worker_main)
target_link_libraries(saccade_worker_main PUBLIC saccade_drawing PRIVATE found::gdcm PkgConfig::pango)

add_executable(saccade-worker)
target_link_libraries(saccade-worker PRIVATE saccade_worker_main)
# ONNX Runtime lies beside it in the wheel, and in a folder of its own in an installation.
set_target_properties(saccade-worker PROPERTIES INSTALL_RPATH "$ORIGIN;$ORIGIN/../${CMAKE_INSTALL_LIBDIR}/saccade")

# The library, and the worker that reads its pictures.
add_library(saccade_imaging INTERFACE)
add_library(saccade::imaging ALIAS saccade_imaging)
target_link_libraries(saccade_imaging INTERFACE saccade_core)
target_compile_definitions(saccade_imaging INTERFACE SACCADE_WORKER="$<TARGET_FILE:saccade-worker>")
add_dependencies(saccade_imaging saccade-worker)
