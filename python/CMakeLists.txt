set(PYBIND11_FINDPYTHON ON)
find_package(pybind11 CONFIG REQUIRED)
pybind11_add_module(_core NO_EXTRAS core.cpp workflows.cpp)
saccade_optimise_lightly(_core)
target_link_libraries(_core PRIVATE saccade_app)

install(TARGETS _core DESTINATION saccade COMPONENT python)
install(TARGETS saccade saccade-worker DESTINATION saccade/bin COMPONENT python)
