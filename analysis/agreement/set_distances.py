"""Distances between sets of labels: Jaccard's, and Passonneau's MASI (2006)."""

from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import comb

from analysis.agreement.distances import Distance, Floats, blocks
from analysis.data.ratings import Codes

# A set of n labels has 2^n subsets. Larger sets are cheaper to compare one by one.
MOST_FOR_SUBSETS = 8
FEW_SETS = 600


class Jaccard(Distance):
    def __init__(self, membership: NDArray[np.bool_]) -> None:
        self._membership = membership
        self._sizes = membership.sum(axis=1)
        packed = np.packbits(membership, axis=1)
        padded = np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8)))
        self._words = np.ascontiguousarray(padded).view(np.uint64).T

    def of_sizes(self, first: ArrayLike, second: ArrayLike, shared: ArrayLike) -> Floats:
        union = np.add(first, second) - np.asarray(shared)
        return (union - np.asarray(shared)) / np.maximum(union, 1)

    def between(self, first: Codes, second: Codes) -> Floats:
        shared = np.zeros(np.broadcast_shapes(first.shape, second.shape), dtype=np.intp)
        for word in self._words:
            shared += np.bitwise_count(word[first] & word[second])
        return self.of_sizes(self._sizes[first], self._sizes[second], shared)

    def against(self, weights: Floats) -> Floats:
        if len(weights) <= FEW_SETS:
            return super().against(weights)
        is_small = self._sizes <= MOST_FOR_SUBSETS
        every, small = np.arange(len(weights)), np.flatnonzero(is_small)
        sums = np.zeros(len(weights))
        if len(small):
            sums[small] = self._through_subsets(small, weights[small])
        for rows in blocks(np.flatnonzero(~is_small), every):
            distances = self.between(rows[:, None], every)
            sums[rows] += distances @ weights
            sums[small] += (weights[rows] @ distances)[small]
        return sums

    def _through_subsets(self, sets: Codes, weights: Floats) -> Floats:
        """Linear in the number of sets, where comparing each with each is quadratic.

        A distance depends only on the two sizes and the number of shared labels. As a Newton
        series in that number, it is a sum over the subsets that both sets hold.
        """
        sizes = self._sizes[sets]
        sums = np.zeros(len(sets))
        for depth in range(sizes.max() + 1):
            owner, subset = self._subsets(sets, depth)
            terms = self._series_terms(depth)
            for size in np.unique(sizes[owner]):
                holders = np.bincount(subset, weights[owner] * (sizes[owner] == size))
                sums += np.bincount(owner, holders[subset] * terms[sizes[owner], size], len(sets))
        return sums

    def _subsets(self, sets: Codes, depth: int) -> tuple[Codes, Codes]:
        """Each subset of `depth` labels of each set: the set's place, and a code for the subset."""
        owners, members = [], []
        for size in range(depth, MOST_FOR_SUBSETS + 1):
            places = np.flatnonzero(self._sizes[sets] == size)
            labels = np.nonzero(self._membership[sets[places]])[1].reshape(len(places), size)
            choices = np.array(list(combinations(range(size), depth)), dtype=np.intp)
            owners.append(np.repeat(places, len(choices)))
            members.append(labels[:, choices].reshape(len(owners[-1]), depth))
        codes = np.zeros(sum(map(len, owners)), dtype=np.intp)
        width = self._membership.shape[1]
        for column in np.concatenate(members).T:
            if codes.max() > 2**62 // width:
                codes = np.unique(codes, return_inverse=True)[1]
            codes = codes * width + column
        return np.concatenate(owners), np.unique(codes, return_inverse=True)[1]

    def _series_terms(self, depth: int) -> Floats:
        first, second, shared = np.ogrid[
            : MOST_FOR_SUBSETS + 1, : MOST_FOR_SUBSETS + 1, : depth + 1
        ]
        signs = (-1.0) ** (depth - shared) * comb(depth, shared)
        return (signs * self.of_sizes(first, second, shared)).sum(axis=2)


class Masi(Jaccard):
    """Jaccard's overlap counts in full for equal sets, 2/3 for a subset, and otherwise 1/3."""

    def of_sizes(self, first: ArrayLike, second: ArrayLike, shared: ArrayLike) -> Floats:
        thirds = 1 + np.equal(shared, first).astype(np.intp) + np.equal(shared, second)
        return 1 - (1 - super().of_sizes(first, second, shared)) * thirds / 3
