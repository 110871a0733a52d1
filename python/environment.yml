# What the Python package is built, checked and tested with.
name: saccade-python
channels: [conda-forge, nodefaults]
dependencies:
  - python 3.12.*
  - cryptography
  - distributed
  - mypy
  - numpy
  - pandas
  - pandas-stubs
  - pillow
  - pip
  - pybind11
  - pytest
  - ruff
  - scikit-build-core
  - scikit-learn >=1.6
