set(PYBIND11_FINDPYTHON ON)
find_package(pybind11 CONFIG REQUIRED)
pybind11_add_module(_core NO_EXTRAS core.cpp)
target_link_libraries(_core PRIVATE saccade_core)

install(TARGETS _core DESTINATION saccade COMPONENT python)
install(TARGETS saccade DESTINATION saccade/bin COMPONENT python)
