"""A data set as the input of the ECNU study."""

from collections.abc import Sequence

from analysis.experiments.ecnu.design import Design, Edition, check_size, plan_study
from analysis.experiments.ecnu.options import EcnuOptions
from annotation.models.datasets import Dataset
from annotation.queries.pairs import pairs_of
from annotation.queries.translations import source_of


def ecnu_design(
    dataset: Dataset,
    options: EcnuOptions,
    *,
    alone: bool,
    corpora: Sequence[Sequence[str]] = ((), ()),
) -> Design:
    """A translation is studied beside its source. `corpora` are the source's and its own."""
    source = None if alone else source_of(dataset)
    editions = []
    for each, corpus in zip((source, dataset), corpora, strict=True):
        if each:
            check_size(each.name, each.size)
            editions.append(Edition(each.name, each.language, list(pairs_of(each)), corpus))
    return plan_study(editions, options)
