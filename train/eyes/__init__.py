"""The stages of training that learn from whole eyes and their grades."""
