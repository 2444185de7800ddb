"""Tells a bad translation from a pair that was always ambiguous, by a survey of the source."""

import numpy as np
from scipy.stats import fisher_exact

from analysis.reports.document import Block, Cell, Headline, Number, Section, Table
from analysis.surveys.crossed import crossed_share, margin
from analysis.surveys.responses import SurveyData

LEAST_ANSWERS = 3


def diagnosis(ours: tuple[int, int], theirs: tuple[int, int], line: float) -> tuple[str, float]:
    """Each tally is (agreed, answered). Also Fisher's p that the translation does no worse."""
    table = [[hits, total - hits] for hits, total in (ours, theirs)]
    p = float(fisher_exact(table, alternative="less").pvalue)
    if theirs[1] < LEAST_ANSWERS:
        return "too few control answers", p
    if theirs[0] / theirs[1] < line:
        return "disputed in the source too" + ", and worse here" * (p < 0.05), p
    return "the translation is suspect" if p < 0.05 else "not enough evidence", p


def control_tallies(data: SurveyData, control: SurveyData) -> list[tuple[int, int]]:
    """In the order of `data`'s pairs."""
    by_name = dict(zip(control.ratings.items, control.tallies, strict=True))
    return [by_name.get(name, (0, 0)) for name in data.ratings.items]


def difference(data: SurveyData, control: SurveyData) -> Number:
    """The pairs are shared, and the respondents are not."""
    ours, theirs = data.ratings, control.ratings
    place = {name: index for index, name in enumerate(ours.items)}
    their_pair = np.array([place.get(name, len(place)) for name in theirs.items])[theirs.item]
    value = float(data.right.mean() - control.right.mean())
    half = margin(
        np.concatenate(
            [s * (r - r.mean()) / len(r) for s, r in ((1, data.right), (-1, control.right))]
        ),
        np.concatenate([ours.item, their_pair]),
        np.concatenate([ours.annotator, theirs.annotator + len(ours.annotators)]),
    )
    return Number(value=value, style="percent", ci=(value - half, value + half) if half else None)


def control_section(data: SurveyData, control: SurveyData) -> Section:
    gap, tallies = difference(data, control), control_tallies(data, control)
    source = crossed_share(control.right, control.ratings.item, control.ratings.annotator)
    if gap.ci and gap.ci[1] < 0:
        meaning = "The translation lost agreement."
    else:
        meaning = "No loss is shown, though one as large as the interval's low end is possible."
    rows: list[list[Cell]] = []
    for index in data.disputed:
        verdict, p = diagnosis(data.tallies[index], tallies[index], data.rules.disputed_below)
        votes = (f"{hits} of {n}" for hits, n in (data.tallies[index], tallies[index]))
        rows.append(
            [index + 1, data.ratings.items[index], *votes, Number(value=p, style="p"), verdict]
        )
    blocks: list[Block] = [
        Headline(
            name="Translation less source",
            number=gap,
            meaning=f"In the source language, {len(control.counted):,} respondents agreed with the "
            f"gold in {source.text} {source.ci_text} of their answers. {meaning}",
        )
    ]
    if rows:
        blocks.append(
            Table(
                caption="Disputed pairs in both languages",
                columns=["No.", "Pair", "Translation", "Source", "p", "Reading"],
                rows=rows,
                note="Fisher's exact test, one-sided. These pairs were picked for their low "
                "agreement and p is not corrected for that, so take it as a lead.",
            )
        )
    return Section(title="The control survey", blocks=blocks)
