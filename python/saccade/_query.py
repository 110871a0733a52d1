from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from saccade import _core

STRATEGIES = tuple(_core.strategy_names())
LEARNERS = tuple(_core.learner_names())


def places_of(rows: ArrayLike) -> list[int]:
    places = np.asarray(rows)
    if places.ndim != 1 or (places.size and (places.dtype.kind not in "iu" or places.min() < 0)):
        raise _core.SaccadeError("Give rows as a list of their numbers, counted from 0.")
    return [int(place) for place in places]


def query(
    pool: ArrayLike,
    graded: ArrayLike = (),
    labels: ArrayLike = (),
    n: int = 10,
    *,
    strategy: str | None = None,
    learner: str | None = None,
    scaling: str = "robust",
    seed: int = 0,
) -> NDArray[np.intp]:
    """Returns the numbers of up to `n` rows of `pool` to grade next, best first.

    `graded` has the numbers of the rows that were graded, oldest first, and `labels` 1 for each suspect one
    and 0 for each normal one. `strategy` is one of STRATEGIES and `learner` one of LEARNERS; the defaults are
    those of a study.
    """
    suspect = np.asarray(labels)
    if suspect.ndim != 1 or not np.isin(suspect, (0, 1)).all():
        raise _core.SaccadeError("Each label must be 0 or 1.")
    method = _core.Method(learner or "", strategy or "", scaling, seed)
    return np.array(_core.suggest(pool, places_of(graded), (suspect == 1).tolist(), method, n), dtype=np.intp)
