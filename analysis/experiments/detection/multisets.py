"""The paper's three multisets of grammatical relations, as counts."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction import DictVectorizer

from analysis.agreement.distances import Floats
from analysis.language.parse import Parse, words_of

Counts = Counter[str]


def multisets(text: Parse, hypothesis: Parse) -> Counts:
    ours, theirs = _dependencies(text), _dependencies(hypothesis)
    counts = Counter(f"H only: {relation}" for relation, _, _ in theirs - ours)
    for relation, governor, dependent in theirs:
        for _, other_governor, other_dependent in (each for each in ours if each[0] == relation):
            if (governor == other_governor) != (dependent == other_dependent):
                shared = "governor" if governor == other_governor else "dependent"
                counts[f"same {shared}: {relation}"] += 1
    return counts


def as_matrix(counts: Sequence[Counts]) -> tuple[Floats, list[str]]:
    """A column that only test pairs use is constant in training, so nothing leaks through it."""
    vectoriser = DictVectorizer(sparse=False)
    matrix = vectoriser.fit_transform([{"": 0, **each} for each in counts])
    return np.asarray(matrix), vectoriser.feature_names_[1:]


def _dependencies(parse: Parse) -> set[tuple[str, str, str]]:
    heads = ((word, parse.head_of(word)) for word in words_of(parse))
    return {(word.deprel, head.stem if head else "", word.stem) for word, head in heads}
