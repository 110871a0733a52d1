"""Learns a hundred cases at a time, and then a correction."""

import numpy as np
from saccade import IncrementalSVC

X = np.random.default_rng(0).normal(size=(2000, 2))
y = np.hypot(X[:, 0], X[:, 1]) > 1.5

svm = IncrementalSVC()
for first in range(0, 1000, 100):
    svm.partial_fit(X[first : first + 100], y[first : first + 100])
svm.relabel([7], [not y[7]])
print(f"accuracy {svm.score(X[1000:], y[1000:]):.2f}")
