"""The time of one step of the paper's loop in modAL: learn a grade, and choose the next case.

Usage: modal_step.py TABLE.csv, whose last column is the label. Prints "STRATEGY GRADES MILLISECONDS".
"""

import statistics
import sys
import time

import numpy as np
from modAL.disagreement import max_disagreement_sampling
from modAL.models import ActiveLearner, Committee
from modAL.uncertainty import entropy_sampling
from sklearn.neighbors import KNeighborsClassifier

STEPS = 15


def milliseconds_a_step(rows: np.ndarray, labels: np.ndarray, grades: int, bagging: bool) -> float:
    def learner() -> ActiveLearner:
        return ActiveLearner(
            estimator=KNeighborsClassifier(round(grades**0.5)),
            query_strategy=entropy_sampling,
            X_training=rows[:grades],
            y_training=labels[:grades],
        )

    model = Committee([learner() for _ in range(3)], max_disagreement_sampling) if bagging else learner()
    pool, truth = rows[grades:], labels[grades:]
    times = []
    for _ in range(STEPS):
        start = time.perf_counter()
        chosen, _ = model.query(pool)
        model.teach(pool[chosen], truth[chosen], bootstrap=bagging)
        times.append(time.perf_counter() - start)
        pool, truth = np.delete(pool, chosen, axis=0), np.delete(truth, chosen)
    return 1000 * statistics.median(times)


def main() -> None:
    table = np.loadtxt(sys.argv[1], delimiter=",", skiprows=1)
    rows, labels = np.ascontiguousarray(table[:, :-1]), table[:, -1].astype(int)
    for strategy in ("uncertainty", "bagging"):
        for grades in (200, 1000):
            print(strategy, grades, f"{milliseconds_a_step(rows, labels, grades, strategy == 'bagging'):.2f}")


if __name__ == "__main__":
    main()
