"""Conger's kappa (1980): chance from each annotator's own shares, as in Cohen's."""

import numpy as np

from analysis.agreement.estimate import Estimate
from analysis.agreement.pooled import Pooled
from analysis.agreement.tally import Tally
from analysis.data.ratings import Ratings


def conger(ratings: Ratings, pooled: Pooled) -> Estimate:
    if not pooled.used:
        return pooled.corrected(1, 0)
    own = Tally(ratings.annotator, ratings.value, len(ratings.annotators), len(ratings.values))
    people = np.count_nonzero(own.sizes)
    each = 1 / own.sizes[own.group]
    # The chance that another annotator, picked at random, would give the same answer.
    matched = (own.by_value(each)[own.value] - own.count * each) / (people - 1)
    mean_matched = own.by_group(matched * each)
    effect = ((mean_matched[own.group] - matched) * each)[own.cell_of_rating]
    moved = np.bincount(ratings.item, effect, len(ratings.items))[pooled.rated]
    expected = 1 - float(mean_matched.sum()) / people
    return pooled.corrected(expected, moved * 2 * len(moved) / people)
