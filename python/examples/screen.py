"""Screens a folder of photographs. Usage: screen.py PHOTOS"""

import sys

import saccade

scores = saccade.screen(sys.argv[1])
print(scores.sort_values("score", ascending=False).head())
print((scores.decision == "suspect").sum(), "of", len(scores), "are referred")
