# What ./run train-eyes and export_encoder.py need.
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
  - transformers
