"""Seeded, stratified folds, which every experiment shares."""

import warnings
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike
from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

from analysis.data.ratings import Codes
from analysis.errors import InputError

FOLDS = 10


def check_classes(gold: ArrayLike, folds: int = FOLDS, subject: str = "The pairs") -> None:
    """Refuse gold labels from which nothing can be learnt."""
    classes, counts = np.unique(np.asarray(gold), return_counts=True)
    if not len(classes):
        raise InputError(f"{subject} have no gold labels.", "Use a data set that has them.")
    if len(classes) == 1:
        raise InputError(
            f"{subject} all have the gold label “{classes[0]}”.", "Two classes are needed."
        )
    if (second := np.sort(counts)[-2]) < folds:
        raise InputError(
            f"{subject} are too few for {folds} folds: the second commonest gold label has "
            f"only {second}.",
            f"Two labels need {folds} pairs each.",
        )


def assign_folds(
    gold: ArrayLike, seed: int, count: int = FOLDS, groups: Sequence[str] | None = None
) -> Codes:
    """Each pair's fold. Pairs of one group, such as those with the same text, stay together."""
    gold = np.asarray(gold)
    if groups is None:
        splits = StratifiedKFold(count, shuffle=True, random_state=seed).split(gold, gold)
    else:
        codes: dict[str, int] = {}
        coded = [codes.setdefault(group, len(codes)) for group in groups]
        if len(codes) < count:
            raise InputError(
                f"There are only {len(codes)} different texts, too few for {count} folds.",
                "Use folds that do not keep texts together.",
            )
        splitter = StratifiedGroupKFold(count, shuffle=True, random_state=seed)
        splits = splitter.split(gold, gold, coded)
    folds = np.zeros(len(gold), dtype=np.intp)
    # A class with fewer pairs than there are folds is merely absent from some of them.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        for fold, (_, held_out) in enumerate(splits):
            folds[held_out] = fold
    return np.unique(folds, return_inverse=True)[1]


def splits_of(folds: Codes) -> Iterator[tuple[Codes, Codes]]:
    """The training and held-out rows of each fold."""
    for fold in np.unique(folds):
        yield np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
