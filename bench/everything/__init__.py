"""The benchmark of every interface."""
