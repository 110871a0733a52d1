"""Draws a table to learn from and one to screen, and times scikit-learn's SVC on them in memory.

Usage: svc_peer.py clusters|overlapping FOLDER. It writes learn.csv, screen.csv and truth.csv there,
and prints its seconds and its AUC.
"""

import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.datasets import make_classification
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

LEARNED, SCREENED, COLUMNS = 30_000, 10_000, 60


def main(kind: str, folder: Path) -> None:
    count = LEARNED + SCREENED
    if kind == "clusters":
        rows, labels = make_classification(count, COLUMNS, n_informative=20, weights=[0.9], random_state=1)
    else:  # two unit Gaussians, 2 apart
        random = np.random.default_rng(1)
        labels = (random.random(count) < 0.1).astype(int)
        rows = random.normal(size=(count, COLUMNS)) + 2 / np.sqrt(COLUMNS) * labels[:, None]
    table = pd.DataFrame(rows.round(4)).add_prefix("f").assign(label=labels)
    table.index = pd.Index([f"c{i}" for i in range(count)], name="case")
    table[:LEARNED].to_csv(folder / "learn.csv")
    table[LEARNED:].drop(columns="label").to_csv(folder / "screen.csv")
    table[LEARNED:]["label"].to_csv(folder / "truth.csv")

    start = time.perf_counter()
    model = make_pipeline(StandardScaler(), SVC(class_weight="balanced")).fit(
        rows[:LEARNED], labels[:LEARNED]
    )
    scores = model.decision_function(rows[LEARNED:])
    print(f"{time.perf_counter() - start:.2f} {roc_auc_score(labels[LEARNED:], scores):.3f}")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
