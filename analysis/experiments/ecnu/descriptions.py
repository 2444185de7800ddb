"""All that can be said of each pair without training."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.experiments.ecnu.extended_features import FAMILIES, differing_words
from analysis.experiments.ecnu.options import EcnuOptions
from analysis.experiments.ecnu.preprocessing import preprocess
from analysis.experiments.ecnu.thesis_features import THESIS_GROUPS, TermPair, set_features
from analysis.experiments.ecnu.vector_measures import Matrix
from analysis.language.parse import Parse
from analysis.language.word_links import link_words
from analysis.language.wordnet import Wordnet
from analysis.progress import Progress, silent


@dataclass(frozen=True, eq=False)
class Descriptions:
    """`groups` names all features in the order of their columns: the thesis's, then `extended`."""

    terms: list[TermPair]
    counts: Matrix
    extended: Matrix
    differences: list[list[str]]
    groups: dict[str, tuple[str, ...]]


def describe(
    parses: Sequence[tuple[Parse, Parse]],
    wordnet: Wordnet,
    options: EcnuOptions,
    progress: Progress = silent,
) -> Descriptions:
    terms, extended, differences = [], [], []
    groups = dict(THESIS_GROUPS)
    for row, (text, hypothesis) in enumerate(parses):
        progress(row / len(parses), "Working out the features")
        terms.append(
            preprocess(
                text, hypothesis, wordnet, stemming=options.stemming, synonyms=options.synonyms
            )
        )
        values: list[float] = []
        if options.features == "extended":
            links = link_words(text, hypothesis, wordnet)
            differences.append(differing_words(links))
            for family, features_of in FAMILIES.items():
                features = features_of(links, wordnet)
                groups[family] = tuple(features)
                values += features.values()
        extended.append(values)
    counts = np.array([set_features(*pair) for pair in terms], dtype=float)
    return Descriptions(terms, counts, np.array(extended, dtype=float), differences, groups)
