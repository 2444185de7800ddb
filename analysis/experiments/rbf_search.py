"""Grid search for an RBF SVM, with the results of GridSearchCV in a small part of its time.

Phenomena are a few binary features, so most pairs share their row with many others. Training on
each distinct (row, label) once, weighted by its count, is the same optimisation problem. Those
problems are so small that scikit-learn's checks would take most of the time, so they go straight
to its binding of LIBSVM, with one kernel matrix for all costs.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist
from sklearn.svm import _libsvm

from analysis.data.ratings import Codes
from analysis.progress import Progress, silent

Matrix = NDArray[np.float64]


@dataclass(frozen=True)
class Grid:
    """Powers of two. Cells run through the gammas for each cost; the first best cell wins."""

    cost_powers: range
    gamma_powers: range

    @property
    def costs(self) -> list[float]:
        return [2.0**power for power in self.cost_powers]

    @property
    def gammas(self) -> list[float]:
        return [2.0**power for power in self.gamma_powers]

    def cell(self, index: int) -> tuple[float, float]:
        cost, gamma = divmod(index, len(self.gamma_powers))
        return self.costs[cost], self.gammas[gamma]

    @property
    def description(self) -> str:
        costs, gammas = self.cost_powers, self.gamma_powers
        return (
            f"{len(costs)} costs from 2^{costs[0]} to 2^{costs[-1]} and "
            f"{len(gammas)} gammas from 2^{gammas[0]} to 2^{gammas[-1]}"
        )


# The default of LIBSVM's own grid search.
FULL_GRID = Grid(range(-5, 16, 2), range(-15, 4, 2))
# On many distinct rows, high costs take LIBSVM seconds for each fit.
SMALL_GRID = Grid(range(-1, 4, 2), range(-7, 0, 2))
MOST_ROWS_FOR_FULL_GRID = 250
# The kernel matrix of this many rows takes 200 MB.
MOST_DISTINCT_ROWS = 5000


@dataclass(frozen=True, eq=False)
class Tuned:
    """The cell that scored best, and its prediction for each pair while that was held out.

    The same folds choose the cell and score it, so the accuracy is optimistic.
    """

    cost: float
    gamma: float
    score: float
    predicted: Codes


@dataclass(frozen=True, eq=False)
class Nested:
    """Each fold predicted by the cell that scored best without it, and those inner scores."""

    predicted: Codes
    inner_scores: Matrix


def distinct_rows(features: ArrayLike, gold: Codes) -> int:
    return len(np.unique(np.column_stack([features, gold]), axis=0))


def grid_for(features: ArrayLike, gold: Codes) -> Grid:
    return FULL_GRID if distinct_rows(features, gold) <= MOST_ROWS_FOR_FULL_GRID else SMALL_GRID


class RbfSearch:
    """`gold` and `folds` are codes from 0. `progress` is called often, so that it can cancel."""

    def __init__(self, features: ArrayLike, gold: Codes, folds: Codes, grid: Grid) -> None:
        self._rows, self._row = np.unique(np.asarray(features, float), axis=0, return_inverse=True)
        self._distances = cdist(self._rows, self._rows, "sqeuclidean")
        self._folds = folds
        self._grid = grid
        self._counts = np.zeros((folds.max() + 1, len(self._rows), gold.max() + 1))
        np.add.at(self._counts, (folds, self._row, gold), 1)
        self._held_out: dict[int, NDArray[np.int16]] = {}

    def tune(self, progress: Progress = silent) -> Tuned:
        folds = range(len(self._counts))
        for fold in folds:
            progress(fold / len(folds), "Searching the grid")
            if fold not in self._held_out:
                self._held_out[fold] = self._predict_without(fold)
        scores = np.mean([self._scores(self._held_out[fold], fold) for fold in folds], axis=0)
        best = _first_best(scores)
        predicted = self._predictions([best] * len(folds))
        return Tuned(*self._grid.cell(best), float(scores[best]), predicted)

    def nested(self, progress: Progress = silent) -> Nested:
        """The inner folds are the other outer ones.

        So the model that is trained without folds i and j serves both, which halves the work.
        """
        self.tune(lambda fraction, step: progress(0, step))
        count = len(self._counts)
        couples = list(combinations(range(count), 2))
        inner = np.zeros((count, len(self._held_out[0])))
        for done, (first, second) in enumerate(couples):
            progress(done / len(couples), "Searching the grid within each fold")
            predicted = self._predict_without(first, second)
            inner[first] += self._scores(predicted, second) / (count - 1)
            inner[second] += self._scores(predicted, first) / (count - 1)
        return Nested(self._predictions(list(map(_first_best, inner))), inner.max(axis=1))

    def predict(self, features: ArrayLike, cost: float, gamma: float) -> Codes:
        """Train on all pairs, and predict others."""
        wanted, row = np.unique(np.asarray(features, float), axis=0, return_inverse=True)
        distances = cdist(wanted, self._rows, "sqeuclidean")
        (predicted,) = self._fits(self._counts.sum(axis=0), distances, [cost], gamma)
        return predicted.astype(np.intp)[row]

    def _predict_without(self, *folds: int) -> NDArray[np.int16]:
        """Cells × distinct rows, filled in for the rows that those folds hold."""
        held_out = self._counts[list(folds)].sum(axis=0)
        training = self._counts.sum(axis=0) - held_out
        wanted = np.flatnonzero(held_out.any(axis=1))
        costs, gammas = self._grid.costs, self._grid.gammas
        predicted = np.zeros((len(costs), len(gammas), len(self._rows)), dtype=np.int16)
        distances = self._distances[wanted]
        for column, gamma in enumerate(gammas):
            predicted[:, column, wanted] = list(self._fits(training, distances, costs, gamma))
        return predicted.reshape(-1, len(self._rows))

    def _fits(
        self, counts: Matrix, distances: Matrix, costs: list[float], gamma: float
    ) -> Iterator[Matrix]:
        """For each cost, the predictions for the rows whose distances to all rows are given."""
        classes, rows = np.nonzero(counts.T)
        if classes[0] == classes[-1]:
            yield from (np.full(len(distances), classes[0]) for _ in costs)
            return
        kernel = np.ascontiguousarray(np.exp(-gamma * self._distances[np.ix_(rows, rows)]))
        to_wanted = np.ascontiguousarray(np.exp(-gamma * distances[:, rows]))
        labels, weights = classes.astype(float), counts[rows, classes]
        _libsvm.set_verbosity_wrap(0)
        for cost in costs:
            model = _libsvm.fit(kernel, labels, kernel="precomputed", C=cost, sample_weight=weights)
            yield _libsvm.predict(to_wanted, *model[:7], kernel="precomputed")

    def _scores(self, predicted: NDArray[np.int16], fold: int) -> Matrix:
        counts = self._counts[fold]
        return counts[np.arange(len(counts)), predicted].sum(axis=1) / counts.sum()

    def _predictions(self, cells: list[int]) -> Codes:
        by_fold = np.array([self._held_out[fold][cell] for fold, cell in enumerate(cells)])
        return by_fold[self._folds, self._row].astype(np.intp)


def _first_best(scores: Matrix) -> int:
    # Rounding keeps the order of a sum from deciding between equal scores.
    return int(scores.round(12).argmax())
