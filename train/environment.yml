# What ./run train-eyes needs.
name: saccade-train
channels: [conda-forge, nodefaults]
dependencies:
  - python 3.12.*
  - onnx
  - pandas
  - py-opencv
  - pytest
  - pytorch-cpu 2.10.*
  - scikit-learn
  - timm
