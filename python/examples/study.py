"""Learns a table until told to stop, and audits the model. Usage: study.py NEW.study"""

import sys

import numpy as np
import saccade

rows = np.random.default_rng(0).normal(size=(5000, 4))
diseased = rows[:, 0] + rows[:, 1] > 1.5  # this stands in for the grader

study = saccade.Study(sys.argv[1])
study.add(rows)
while not study.status()["stop"]:
    study.teach({case: diseased[int(case)] for case in study.next(50).case})
study.teach({case: diseased[int(case)] for case in study.next(300, audit=True).case})
print(study.status()["audit"]["summary"])
