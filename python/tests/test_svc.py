import pickle
import threading
import time

import numpy as np
import pytest
from saccade import IncrementalSVC
from sklearn.svm import SVC
from sklearn.utils.estimator_checks import parametrize_with_checks


def overlapping(count, width=5):
    random = np.random.default_rng(1)
    y = random.random(count) < 0.3
    return random.normal(size=(count, width)) + y[:, None], y


@parametrize_with_checks(
    [IncrementalSVC(), IncrementalSVC(calibrate=False, kernel="linear", working_set=True)]
)
def test_estimator(estimator, check):
    check(estimator)


def test_batches_corrections_and_pickling_end_at_libsvms_solution():
    X, y = overlapping(600)
    order = np.argsort(np.arange(600) >= 20 * ~y)  # the first batch has one class
    X, y = X[order], y[order]
    svm = IncrementalSVC(2, gamma=0.2, scaling="none", balanced=False, calibrate=False)
    for batch in np.split(np.arange(600), [5, 6, 200, 450]):
        svm = pickle.loads(pickle.dumps(svm.partial_fit(X[batch], y[batch], classes=[False, True])))
    y[:30] ^= True
    svm.relabel(np.arange(30), y[:30])
    expected = SVC(C=2, gamma=0.2).fit(X, y).decision_function(X)
    np.testing.assert_allclose(svm.decision_function(X), expected, atol=0.01)


def test_probabilities_are_calibrated_though_classes_are_balanced():
    X, y = overlapping(4000)
    svm = IncrementalSVC().fit(X[:2000], y[:2000])
    assert svm.predict_proba(X[2000:])[:, 1].mean() == pytest.approx(y[2000:].mean(), abs=0.02)


def test_a_refused_step_changes_nothing():
    X, y = overlapping(100)
    svm = IncrementalSVC().fit(X, y)
    before = svm.decision_function(X)
    with pytest.raises(ValueError, match="no row 100"):
        svm.relabel([1, 100], [True, True])
    with pytest.raises(ValueError, match="one of the classes"):
        svm.partial_fit(X[:1], [2])
    with pytest.raises(ValueError, match="too large"):
        svm.partial_fit(X[:1] * 1e30, y[:1])
    np.testing.assert_array_equal(svm.decision_function(X), before)


def test_other_threads_run_while_it_fits(monkeypatch):
    from saccade import _core

    X, y = overlapping(6000, 30)
    learn, inside, turns = _core.GrowingModel.with_cases, threading.Event(), []

    def watched(*arguments):
        inside.set()
        model = learn(*arguments)
        inside.clear()
        return model

    monkeypatch.setattr(_core.GrowingModel, "with_cases", watched)
    fitting = threading.Thread(target=IncrementalSVC().fit, args=(X, y))
    fitting.start()
    while fitting.is_alive():
        time.sleep(0.001)
        turns.append(inside.is_set())
    assert sum(turns) > 3  # with the lock held, there could be one at either end
