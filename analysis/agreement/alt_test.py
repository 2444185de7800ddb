"""The alternative annotator test (Calderon, Reichart and Dror, 2025)."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr
from scipy.stats import false_discovery_control

from analysis.agreement.tally import tally_items
from analysis.data.ratings import Codes, Ratings

LEAST_ITEMS = 30


@dataclass(frozen=True)
class AltTest:
    """The model may stand in for the people if it beats half of those tested."""

    tested: int
    beaten: int
    advantage: float

    @property
    def winning_rate(self) -> float:
        return self.beaten / self.tested


def alt_test(people: Ratings, model: Codes, epsilon: float) -> AltTest | None:
    """`model` has a value for each item, or -1. None if nobody shares enough items with it."""
    tally, said = tally_items(people), model[people.item]
    usable = (tally.sizes[people.item] > 1) & (said >= 0)
    # Both are scored on the same other people, so counts of matches can stand for shares.
    own = tally.count[tally.cell_of_rating] - 1
    agrees = people.value == said
    theirs = np.bincount(people.item, agrees)[people.item] - agrees
    wins = (theirs >= own)[usable]
    gaps = (own >= theirs)[usable].astype(float) - wins
    who = people.annotator[usable]
    tested = np.bincount(who) >= LEAST_ITEMS
    if not tested.any():
        return None
    n, total, squares, won = (
        np.bincount(who, each)[tested] for each in (None, gaps, gaps**2, wins)
    )
    error = np.sqrt(np.maximum(squares - total**2 / n, 1e-300) / (n - 1) / n)
    p = stdtr(n - 1, (total / n - epsilon) / error)
    beaten = false_discovery_control(p, method="by") <= 0.05
    return AltTest(len(p), int(beaten.sum()), float((won / n).mean()))
