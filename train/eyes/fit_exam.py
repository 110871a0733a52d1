"""Joins the detectors and the whole-eye network, on cameras that the networks behind each row never saw."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.metrics import roc_auc_score

# What may speak for a grade of at least 1, 2, 3 and 4. Far below its own grade a column is mostly a trace
# of the camera: given all of them, the first two models lean on such traces and travel worse.
RED_RANKS = [f"red_rank_{rank}" for rank in (1, 2, 4, 8, 16)]
NETWORK = [f"network_{level}" for level in ("mild", "moderate", "severe", "proliferative")]
EXUDATES = ["bright_rank_4", "soft_exudate"]
INPUTS = RED_RANKS + NETWORK + EXUDATES
INPUTS_BY_CUT = {
    1: RED_RANKS[:2] + NETWORK[:1],
    2: RED_RANKS[:3] + NETWORK[:1] + EXUDATES,
    3: RED_RANKS[3:] + NETWORK[1:3],
    4: NETWORK[2:],
}
PENALTY = 3
# Chosen on ODIR and EyePACS; see the model card.
THRESHOLDS = {1: 0.215, 2: 0.12}
URGENT_FROM, GRAVE_FROM = 0.15, 0.09


def fit_logistic(
    rows: pd.DataFrame, truth: NDArray[np.bool_], counts: "pd.Series[float]", cut: int
) -> dict[str, Any]:
    """Ridge regression with no negative weight, so that more evidence never lowers a score."""
    names = INPUTS_BY_CUT[cut]
    centre, spread = rows[names].mean().to_numpy(), rows[names].std().to_numpy()
    design = np.column_stack([np.ones(len(rows)), (rows[names] - centre) / spread])
    penalty = np.array([0] + [PENALTY] * len(names))

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logits = design @ weights
        value = counts @ (np.logaddexp(0, logits) - truth * logits) + penalty @ weights**2 / 2
        return float(value), design.T @ (counts * (expit(logits) - truth)) + penalty * weights

    best = minimize(
        loss, np.zeros(len(penalty)), jac=True, bounds=[(None, None)] + [(0, None)] * len(names)
    ).x
    weights = best[1:] / spread
    return {
        "bias": round(best[0] - weights @ centre, 4),
        "weights": dict(zip(names, weights.round(4), strict=True)),
    }


def eyes_in(views: pd.DataFrame) -> pd.DataFrame:
    """A row for each eye as it was taken, with each column's highest, and one for each other view.

    The cameras count alike. Of IDRiD, only eyes that taught no detector count at all.
    """
    views = views[views.held_out | (views.set != "idrid-graded")].reset_index()
    own = views.camera == "own"
    keys = [
        views.set,
        views.exam.astype(str),
        views.eye.fillna(""),
        own.rename("own"),
        views.index.where(~own, -1),
    ]
    eyes = views.groupby(keys)[[*INPUTS, "grade"]].max().reset_index()
    counts = eyes.own * 0.6 + 0.4
    return eyes.assign(
        counts=counts / counts.groupby(eyes.set).transform("sum") * counts.sum() / eyes.set.nunique()
    )


def fit_exam_model(views: pd.DataFrame) -> dict[str, Any]:
    """Returns exam.json, and prints how each camera fares under a model of the other."""
    eyes = eyes_in(views)
    for camera, unseen in eyes[eyes.own].groupby("set"):
        others = eyes[eyes.set != camera]
        for cut in INPUTS_BY_CUT:
            weights = pd.Series(
                fit_logistic(others, others.grade.to_numpy() >= cut, others.counts, cut)["weights"]
            )
            area = roc_auc_score(unseen.grade >= cut, unseen[weights.index] @ weights)
            print(f"  {camera}, {len(unseen)} eyes: AUC {area:.3f} from grade {cut}")
    steps = [fit_logistic(eyes, eyes.grade.to_numpy() >= cut, eyes.counts, cut) for cut in INPUTS_BY_CUT]
    return {
        "steps": steps,
        "thresholds": list(THRESHOLDS.values()),
        "urgent_from": URGENT_FROM,
        "grave_from": GRAVE_FROM,
    }
