"""Analyses photographs once, and screens their features at both referral lines. Usage: features.py PHOTOS"""

import sys

import saccade

rows = saccade.features(sys.argv[1])
print(rows.select_dtypes("number").to_numpy().shape, "features")
for line in ("any", "moderate"):
    print(line, (saccade.screen(rows, refer_at=line).decision == "suspect").sum(), "are referred")
