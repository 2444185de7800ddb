"""The distinct sets of labels in a study, and the subsets that they have in common."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from analysis.data.ratings import Codes

# A set of n labels has 2^n subsets. These bound the rounding error and the memory.
MOST_LABELS_FOR_SUBSETS = 14
MOST_SUBSETS_A_SET = 256


@dataclass(frozen=True)
class Level:
    """The subsets with one number of labels.

    `holds` has a row for each set, and a column for each subset that several sets hold and each
    size of set. `alone` counts the subsets that no other set holds.
    """

    holds: csr_array
    alone: Codes


class LabelSets:
    def __init__(self, membership: NDArray[np.bool_]) -> None:
        self._membership = membership
        self.sizes = membership.sum(axis=1)
        packed = np.packbits(membership, axis=1)
        padded = np.pad(packed, ((0, 0), (0, -packed.shape[1] % 8)))
        self._words = np.ascontiguousarray(padded).view(np.uint64).T

    def shared(self, first: Codes, second: Codes) -> Codes:
        """How many labels two sets share, element by element, with broadcasting."""
        shared = np.zeros(np.broadcast_shapes(first.shape, second.shape), dtype=np.intp)
        for word in self._words:
            shared += np.bitwise_count(word[first] & word[second])
        return shared

    @cached_property
    def largest(self) -> int:
        """The size up to which listing a set's subsets beats comparing it with every set."""
        sizes, count = np.arange(MOST_LABELS_FOR_SUBSETS + 1), len(self.sizes)
        listed = np.cumsum(np.bincount(self.sizes, minlength=len(sizes))[sizes] * 2**sizes)
        affordable = (listed <= MOST_SUBSETS_A_SET * count) & (2**sizes <= count)
        return int(sizes[affordable].max())

    @cached_property
    def levels(self) -> list[Level]:
        """By number of labels, from 0 to `largest`. Larger sets have no part in them."""
        by_size = []
        for size in range(self.largest + 1):
            owners = np.flatnonzero(self.sizes == size)
            labels = np.nonzero(self._membership[owners])[1].reshape(len(owners), size)
            by_size.append((owners, labels.astype(np.int16)))
        return [self._level(depth, by_size[depth:]) for depth in range(self.largest + 1)]

    def _level(self, depth: int, by_size: list[tuple[Codes, NDArray[np.int16]]]) -> Level:
        owners, members = [], []
        for sets, labels in by_size:
            choices = np.array(list(combinations(range(labels.shape[1]), depth)), dtype=np.intp)
            owners.append(np.repeat(sets, len(choices)))
            members.append(labels[:, choices].reshape(len(owners[-1]), depth))
        owner, width = np.concatenate(owners), self._membership.shape[1]
        codes = np.zeros(len(owner), dtype=np.intp)
        for column in np.concatenate(members).T:
            if codes.max(initial=0) > 2**62 // width:
                codes = np.unique(codes, return_inverse=True)[1]
            codes = codes * width + column
        _, subset, holders = np.unique(codes, return_inverse=True, return_counts=True)
        common, count, sizes = (holders > 1)[subset], len(self.sizes), self.largest + 1
        columns = (np.cumsum(holders > 1) - 1)[subset[common]] * sizes + self.sizes[owner[common]]
        holds = csr_array(
            (np.ones(len(columns)), (owner[common].astype(np.int32), columns.astype(np.int32))),
            shape=(count, np.count_nonzero(holders > 1) * sizes),
        )
        return Level(holds, np.bincount(owner[~common], minlength=count))
