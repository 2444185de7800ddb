"""Models beside the people. No other section counts them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from analysis.agreement.alt_test import LEAST_ITEMS, alt_test
from analysis.agreement.cohen import cohen
from analysis.agreement.distances import Quadratic
from analysis.agreement.measures import Design
from analysis.consensus.merges import joined
from analysis.data.ratings import Codes, Ratings
from analysis.reports.document import Block, Cell, Number, Paragraph, Section, Table
from analysis.reports.references import cited, reference_list

MOST_PEOPLE, MOST_MODELS, MOST_LABELS = 4, 20, 60
_SOURCE = "Calderon, Reichart and Dror 2025"


def models_section(
    people: Sequence[Ratings], models: Sequence[Ratings], epsilon: float
) -> tuple[Section, list[dict[str, Any]]]:
    tests: list[list[Cell]] = []
    tables: list[Block] = []
    records = []
    for ours, theirs in zip(people, models, strict=True):
        both = joined(ours, theirs)
        ours, given = (
            replace(ours, question=theirs.question, values=both.values),
            both.value[len(ours) :],
        )
        of = f": {ours.question.name}" if len(people) > 1 else ""
        for code in np.unique(theirs.annotator)[:MOST_MODELS].tolist():
            name, said = theirs.annotators[code], np.full(len(ours.items), -1)
            said[theirs.item[theirs.annotator == code]] = given[theirs.annotator == code]
            found, reason = None, "the labels are in slots, which are not people"
            if ours.identified:
                tables.append(_kappas(ours, said, f"Cohen's kappa of {name} with each person{of}"))
                found = alt_test(ours, said, epsilon)
                reason = f"nobody shares {LEAST_ITEMS} twice-labelled items with the model"
            if found is None:
                tests.append([name + of, "", Number(value=None, undefined=reason), "", ""])
                continue
            rates = {"winning_rate": found.winning_rate, "advantage_probability": found.advantage}
            passes = found.winning_rate >= 0.5
            records.append(
                {"model": name, "question": ours.question.name, "passes": passes} | rates
            )
            numbers = (Number(value=value, style="decimal") for value in rates.values())
            tests.append([name + of, found.tested, *numbers, "passes" if passes else "fails"])
    test = Table(
        caption="The alternative annotator test",
        columns=["Model", "People tested", "Share beaten", "Mean win rate", "Verdict"],
        rows=tests,
        note=f"Each person is left out in turn, and they and the model are scored by their matches "
        f"with the rest, or on a scale by their squared distance {cited(_SOURCE)}. A model gets a "
        f"handicap of {epsilon:g}, and passes if it beats half the people, with "
        "Benjamini–Yekutieli correction at 0.05.",
    )
    intro = Paragraph(text="These are models' labels. No other figure in this report counts them.")
    blocks = [intro, test, *tables, *reference_list([_SOURCE])]
    return Section(title="Models", blocks=blocks), records


def _kappas(people: Ratings, said: Codes, caption: str) -> Table:
    shared = people.where(said[people.item] >= 0)
    counts = np.bincount(shared.annotator)
    busiest = np.sort(
        np.argsort(-counts, kind="stable")[: min(MOST_PEOPLE, np.count_nonzero(counts))]
    )
    own = [shared.where(shared.annotator == code) for code in busiest]
    sides = [(each.value, said[each.item]) for each in own]
    design, items = Design(people), len(people.items)
    distance = design.weights(Quadratic) if people.question.ordered else design.mismatch
    whole = (cohen(*both, len(people.values), items, distance).number() for both in sides)
    rows: list[list[Cell]] = [["All labels", *whole]]
    holds = people.membership().astype(np.intp)
    for index, label in enumerate(
        people.question.labels[:MOST_LABELS] * people.question.multi_label
    ):
        found = (cohen(holds[a, index], holds[b, index], 2, items) for a, b in sides)
        rows.append([label.name, *(estimate.number() for estimate in found)])
    note = f"These are the {MOST_PEOPLE} people who share most items with it."
    return Table(
        caption=caption,
        columns=["Label", *(people.annotators[code] for code in busiest)],
        rows=rows,
        note=note * int(np.count_nonzero(counts) > MOST_PEOPLE)
        + " The weights are quadratic." * people.question.ordered,
    )
