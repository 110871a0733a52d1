"""Measures what a programme would act on: decisions, grades and urgency.

Usage: decisions.py EXAMS.csv RESULTS
"""

import sys
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import cohen_kappa_score, roc_auc_score


def share(name: str, holds: "pd.Series[bool]") -> str:
    return f"{name} {holds.sum()} of {len(holds)}, {holds.mean():.3f}"


def main(manifest: str, results: str) -> None:
    photos = pd.read_csv(manifest, dtype={"exam": str})
    exams = pd.read_csv(Path(results, "scores.csv"), dtype={"case": str}).set_index("case")
    truth = photos.groupby("exam").grade.max()[exams.index]
    referred, urgent = exams.decision == "suspect", exams.outcome == "urgent"
    eyes = pd.read_csv(Path(results, "eyes.csv"), dtype={"case": str}).dropna(subset="p0")
    eyes = eyes.merge(
        photos.groupby(["exam", "eye"]).grade.max().rename("truth"), left_on=["case", "eye"], right_index=True
    )
    chances = eyes[[f"p{level}" for level in range(5)]].to_numpy()
    kappa = partial(cohen_kappa_score, weights="quadratic")
    lines = [
        "AUC from grade 1, 2: "
        + ", ".join(f"{roc_auc_score(truth >= cut, exams.score.fillna(1)):.3f}" for cut in (1, 2)),
        f"AUC of urgency for grade 3 or 4: {roc_auc_score(truth >= 3, exams.urgency.fillna(0)):.3f}",
        share("any retinopathy caught", referred[truth >= 1]),
        share("moderate or worse caught", referred[truth >= 2]),
        share("healthy passed", ~referred[truth == 0]),
        share("severe or proliferative cleared", ~referred[truth >= 3]),
        share("severe or proliferative urgent", urgent[truth >= 3]),
        share("moderate urgent", urgent[truth == 2]),
        share("healthy urgent", urgent[truth == 0]),
        share("ungradable", exams.reason.str.startswith("ungradable")),
        share("retake", exams.outcome == "retake"),
        f"quadratic kappa of exams {kappa(truth, exams.grade.fillna(0)):.3f}",
        f"quadratic kappa of eyes {kappa(eyes.truth, chances.argmax(1)):.3f}",
        f"eyes by grade, expected {chances.sum(0).round()} and true {np.bincount(eyes.truth)}",
    ]
    print("\n".join(lines))


if __name__ == "__main__":
    main(*sys.argv[1:])
