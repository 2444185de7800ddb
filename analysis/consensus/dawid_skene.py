"""Dawid and Skene (1979): true labels and each annotator's confusions, by EM from the votes."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import softmax

from analysis.data.ratings import Ratings
from analysis.errors import InputError

MOST_ROUNDS = 200
MOST_LABELS = 100
# Added to every count, so that one unseen confusion does not rule a label out for good.
SMOOTHING = 0.01


@dataclass(frozen=True, eq=False)
class Fit:
    """`posterior` is items × labels; `confusion` is annotators × given label × true label."""

    posterior: NDArray[np.float64]
    confusion: NDArray[np.float64]


def dawid_skene(ratings: Ratings) -> Fit:
    items, people, labels = len(ratings.items), len(ratings.annotators), len(ratings.values)
    if labels > MOST_LABELS:
        raise InputError(f"Dawid–Skene takes at most {MOST_LABELS} labels.", "Use the majority.")
    said = sparse.csr_array(
        (np.ones(len(ratings)), (ratings.item, ratings.annotator * labels + ratings.value)),
        shape=(items, people * labels),
    )
    votes = said @ np.tile(np.eye(labels), (people, 1))
    rated = votes.sum(axis=1, keepdims=True)
    posterior = votes / np.maximum(rated, 1)
    for _ in range(MOST_ROUNDS):
        counts = (said.T @ posterior).reshape(people, labels, labels) + SMOOTHING
        confusion = counts / counts.sum(axis=1, keepdims=True)
        evidence = said @ np.log(confusion).reshape(-1, labels)
        previous = posterior
        posterior = softmax(evidence + np.log(posterior.sum(0) + SMOOTHING), axis=1) * (rated > 0)
        if np.abs(posterior - previous).max(initial=0) < 1e-5:
            break
    return Fit(posterior, confusion)
