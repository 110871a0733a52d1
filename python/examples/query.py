"""Looks for a rare class with each strategy."""

import numpy as np
import saccade

pool = np.random.default_rng(0).normal(size=(5000, 4))
rare = pool[:, 0] > 2.3

for strategy in saccade.STRATEGIES:
    graded: list[int] = []
    while len(graded) < 100:
        graded += saccade.query(pool, graded, rare[graded], n=10, strategy=strategy).tolist()
    print(strategy, "found", rare[graded].sum(), "of", rare.sum())
