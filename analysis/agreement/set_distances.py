"""Distances between sets of labels: Jaccard's, and Passonneau's MASI (2006)."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import comb

from analysis.agreement.distances import Distance, Floats, blocks
from analysis.agreement.label_sets import LabelSets
from analysis.data.ratings import Codes

FEW_SETS = 600


class Jaccard(Distance):
    def __init__(self, sets: LabelSets) -> None:
        self._sets = sets

    def of_sizes(self, first: ArrayLike, second: ArrayLike, shared: ArrayLike) -> Floats:
        union = np.add(first, second) - np.asarray(shared)
        return (union - np.asarray(shared)) / np.maximum(union, 1)

    def between(self, first: Codes, second: Codes) -> Floats:
        sizes = self._sets.sizes
        return self.of_sizes(sizes[first], sizes[second], self._sets.shared(first, second))

    def against(self, weights: Floats) -> Floats:
        if len(weights) <= FEW_SETS:
            return super().against(weights)
        is_small, every = self._sets.sizes <= self._sets.largest, np.arange(len(weights))
        sums = self._through_subsets(weights)
        for rows in blocks(np.flatnonzero(~is_small), every):
            distances = self.between(rows[:, None], every)
            sums[rows] += distances @ weights
            sums += (weights[rows] @ distances) * is_small
        return sums

    def _through_subsets(self, weights: Floats) -> Floats:
        """Linear in the number of sets, where comparing each with each is quadratic.

        A distance depends only on the two sizes and the number of shared labels. As a Newton
        series in that number, it is a sum over the subsets that both sets hold.
        """
        sums, sizes = np.zeros(len(weights)), np.minimum(self._sets.sizes, self._sets.largest)
        for depth, level in enumerate(self._sets.levels):
            terms = self._series_terms(depth)
            held = (level.holds.T @ weights).reshape(-1, len(terms))
            sums += level.holds @ (held @ terms).ravel()
            sums += level.alone * terms[sizes, sizes] * weights
        return sums

    def _series_terms(self, depth: int) -> Floats:
        sizes = self._sets.largest + 1
        first, second, shared = np.ogrid[:sizes, :sizes, : depth + 1]
        signs = (-1.0) ** (depth - shared) * comb(depth, shared)
        return (signs * self.of_sizes(first, second, shared)).sum(axis=2)


class Masi(Jaccard):
    """Jaccard's overlap counts in full for equal sets, 2/3 for a subset, and otherwise 1/3."""

    def of_sizes(self, first: ArrayLike, second: ArrayLike, shared: ArrayLike) -> Floats:
        thirds = 1 + np.equal(shared, first).astype(np.intp) + np.equal(shared, second)
        return 1 - (1 - super().of_sizes(first, second, shared)) * thirds / 3
