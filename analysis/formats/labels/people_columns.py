"""Tells annotators' columns from what stands beside them: row numbers, verdicts and timings."""

import re
from collections import Counter

from analysis.formats.columns import fold
from analysis.formats.labels.spellings import is_missing, members_of, spelling
from analysis.formats.table import Table

# The cells of the first rows, by the position of their column.
Samples = dict[int, Counter[str]]

SLOT = re.compile(r"(label|rating|vote)\d+")
_PERSON = re.compile(r"(a|ann|anno|r)\d+(code|labels?)?|(annotator|rater|coder|judge|worker)\d+\w*")
_LETTERED = re.compile(r"(annotator|rater|coder|judge)[a-z]")
_ROW_NUMBER = re.compile(r"(column|unnamed)\d+|nr|no|num|number|row|")
_DERIVED = re.compile(
    r"(?<![a-z])(final|adjudicat\w+|consensus|majority|merged|resolved|reconcil\w+"
    r"|(dis)?agree\w*|match|same"
    r"|diff|differen\w*|mean|average|median|sum|total|conf|confidence|certainty|time|seconds|duration"
    r"|notes?|comments?|remarks?)(?![a-z])"
)
_LEAST_COUNTED = 12


def named_as_people(table: Table, samples: Samples, least: int) -> list[int]:
    for pattern in (_PERSON, _LETTERED, SLOT):
        found = [index for index in samples if pattern.fullmatch(fold(table.columns[index]))]
        if len(people := _without_derived(table, found)) >= least:
            return people
    return []


def sharing_labels(table: Table, samples: Samples, *, sets: bool) -> list[int]:
    """The columns that draw on one stock of labels, provided that there is only one such group."""
    stocks = {
        index: {
            spelling(label)
            for cell in cells
            if not is_missing(cell)
            for label in (members_of(cell) if sets else [cell])
        }
        for index, cells in samples.items()
        if not _numbers_rows(table.columns[index], cells)
    }
    groups: list[list[int]] = []
    for index in _without_derived(table, list(stocks)):
        for group in groups:
            if any(_overlap(stocks[index], stocks[other]) for other in group[:9]):
                group.append(index)
                break
        else:
            groups.append([index])
    shared = [group for group in groups if len(group) > 1]
    if len(shared) != 1:
        return []
    fewest, *_, most = sorted(shared[0], key=lambda index: len(stocks[index]))
    # A column of lengths holds every small code, but so may the one thorough annotator's.
    if len(stocks[most]) > 3 * len(stocks[fewest]) + 5:
        raise table.error(
            f"“{table.columns[most]}” has far more different values than "
            f"“{table.columns[fewest]}”, so it is not clear whether both are annotators.",
            "Name the annotators' columns (--annotator-columns).",
        )
    return shared[0]


def _overlap(one: set[str], other: set[str]) -> bool:
    return 2 * len(one & other) >= min(len(one), len(other)) > 0


def _without_derived(table: Table, indices: list[int]) -> list[int]:
    """A word that all the names have, as in anna_final and ben_final, sets none apart."""
    words = (re.sub(r"(?<=[a-z])(?=[A-Z])", " ", table.columns[index]) for index in indices)
    kept = [i for i, name in zip(indices, words, strict=True) if not _DERIVED.search(name.lower())]
    return kept or indices


def _numbers_rows(name: str, cells: Counter[str]) -> bool:
    if len(cells) < cells.total() or not all(cell.isdecimal() and len(cell) < 16 for cell in cells):
        return False
    numbers = list(map(int, cells))
    counts_up = len(numbers) >= _LEAST_COUNTED and numbers == sorted(numbers)
    return counts_up or bool(_ROW_NUMBER.fullmatch(fold(name)))
