from __future__ import annotations

import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from saccade import _core
from saccade._query import places_of


class IncrementalSVC(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A support vector classifier of two classes that learns more cases, or corrections, from where it is.

    After each step it is the SVM that training from scratch with the same settings would give. The scaling,
    the class weights and whatever is "auto" are chosen again whenever the cases have doubled.

    Parameters
    ----------
    C, gamma : float or "auto"
        The cost, and the width of the RBF kernel.
    kernel : "rbf" or "linear"
    balanced : bool
        Whether the two classes weigh the same.
    scaling : "robust", "standard" or "none"
    working_set : bool
        Keep only a working set of the cases, which is quicker but not exact.
    calibrate : bool
        Whether decisions follow calibrated probabilities. Otherwise they follow the SVM's own margin, as
        SVC's do, and there is no predict_proba.
    random_state : int

    Attributes
    ----------
    classes_ : the two labels
    fit_ : dict of the cost, gamma, support vectors and dual objective of the last step
    """

    def __init__(
        self,
        C: float | str = "auto",
        *,
        gamma: float | str = "auto",
        kernel: str = "rbf",
        balanced: bool = True,
        scaling: str = "robust",
        working_set: bool = False,
        calibrate: bool = True,
        random_state: int = 0,
    ) -> None:
        self.C = C
        self.gamma = gamma
        self.kernel = kernel
        self.balanced = balanced
        self.scaling = scaling
        self.working_set = working_set
        self.calibrate = calibrate
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> IncrementalSVC:
        return self._learn(X, y, classes=None, afresh=True)

    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> IncrementalSVC:
        """Adds cases. The first call needs `classes`, unless `y` has both."""
        return self._learn(X, y, classes, afresh=not self.__sklearn_is_fitted__())

    def relabel(self, rows: ArrayLike, y: ArrayLike) -> IncrementalSVC:
        """Corrects cases, which are numbered from 0 in the order in which they were given."""
        check_is_fitted(self)
        return self._adopt(
            self._model.with_labels(places_of(rows), _are_second(np.asarray(y), self.classes_))
        )

    def decision_function(self, X: ArrayLike) -> NDArray[np.float64]:
        """Positive for classes_[1]: the calibrated log-odds, or the margin."""
        rows = self._rows(X)
        margins = self._model.margins(rows)
        return self.fit_["slope"] * margins + self.fit_["offset"] if self.calibrate else margins

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        second = self.decision_function(X) > 0
        return self.classes_[second.astype(np.intp)]

    @available_if(lambda self: self.calibrate)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: ArrayLike) -> NDArray[np.float64]:
        rows = self._rows(X)
        second = self._model.probabilities(rows)
        return np.column_stack([1 - second, second])

    def _rows(self, X: ArrayLike) -> NDArray[np.float32]:
        check_is_fitted(self)
        return np.asarray(validate_data(self, X, dtype=np.float32, reset=False))

    def _learn(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None, afresh: bool) -> IncrementalSVC:
        if afresh and self.__sklearn_is_fitted__():
            del self._model  # a fit that fails must not leave the old model under new columns or classes
        rows, labels = validate_data(self, X, y, dtype=np.float32, reset=afresh)
        check_classification_targets(labels)
        known = np.unique(classes) if classes is not None else np.unique(labels) if afresh else self.classes_
        if len(known) != 2:
            found = "1 class" if len(known) == 1 else f"{len(known)} classes"
            raise ValueError(
                f"Only binary classification is supported. There must be 2 classes, not {found}."
            )
        if not afresh and not np.array_equal(known, self.classes_):
            raise ValueError(f"The classes {known} are not those of the first call, {self.classes_}.")
        model = _core.GrowingModel(self._method()) if afresh else self._model
        model = model.with_cases(rows, _are_second(labels, known))
        self.classes_: NDArray[Any] = known
        return self._adopt(model)

    def _adopt(self, model: _core.GrowingModel) -> IncrementalSVC:
        self._model: _core.GrowingModel = model
        self.fit_ = model.facts()
        if not self.fit_["converged"]:
            warnings.warn(
                "The solver did not converge. Scale the features, or lower C.",
                ConvergenceWarning,
                stacklevel=4,
            )
        return self

    def _method(self) -> _core.Method:
        if self.kernel not in ("rbf", "linear"):
            raise ValueError(f'kernel must be "rbf" or "linear", not {self.kernel!r}.')
        return _core.Method(
            learner="svm-working-set" if self.working_set else "svm",
            scaling=self.scaling,
            seed=self.random_state or 0,
            cost=_positive_or_auto("C", self.C),
            gamma=_positive_or_auto("gamma", self.gamma),
            linear=self.kernel == "linear",
            balanced=self.balanced,
        )

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_model")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


def _are_second(labels: NDArray[Any], classes: NDArray[Any]) -> list[bool]:
    if labels.ndim != 1 or not np.isin(labels, classes).all():
        raise ValueError(f"Each label must be one of the classes, {classes}.")
    return [bool(second) for second in labels == classes[1]]


def _positive_or_auto(name: str, value: float | str) -> float:
    if value == "auto":
        return 0
    if isinstance(value, str) or not 1e-30 <= value <= 1e9:
        raise ValueError(f'{name} must be "auto" or a number above 0 and up to 1e9, not {value!r}.')
    return float(value)
