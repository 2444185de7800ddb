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
_NOT_A_PERSON = re.compile(
    r"(?<![a-z])(final|adjudicat\w+|consensus|majority|merged|resolved|(dis)?agree\w*|match|same"
    r"|diff\w*|mean|average|median|sum|total|conf|confidence|certainty|time|seconds|duration"
    r"|notes?|comments?|remarks?)(?![a-z])"
)
_LEAST_COUNTED = 12


def candidates(table: Table, samples: Samples) -> Samples:
    return {
        index: cells
        for index, cells in samples.items()
        if not _NOT_A_PERSON.search(table.columns[index].casefold())
        and not _numbers_rows(table.columns[index], cells)
    }


def _numbers_rows(name: str, cells: Counter[str]) -> bool:
    if len(cells) < cells.total() or not all(cell.isdecimal() and len(cell) < 16 for cell in cells):
        return False
    numbers = list(map(int, cells))
    counts_up = len(numbers) >= _LEAST_COUNTED and numbers == sorted(numbers)
    return counts_up or bool(_ROW_NUMBER.fullmatch(fold(name)))


def named_as_people(table: Table, samples: Samples, least: int) -> list[int]:
    for pattern in (_PERSON, _LETTERED, SLOT):
        found = [index for index in samples if pattern.fullmatch(fold(table.columns[index]))]
        if len(found) >= least:
            return found
    return []


def sharing_labels(samples: Samples, *, sets: bool) -> list[int]:
    """The columns that draw on one stock of labels, provided that there is only one such group."""
    stocks = {
        index: {
            spelling(label)
            for cell in cells
            if not is_missing(cell)
            for label in (members_of(cell) if sets else [cell])
        }
        for index, cells in samples.items()
    }
    groups: list[list[int]] = []
    for index, stock in stocks.items():
        for group in groups:
            if any(_alike(stock, stocks[other]) for other in group[:9]):
                group.append(index)
                break
        else:
            groups.append([index])
    shared = [group for group in groups if len(group) > 1]
    return shared[0] if len(shared) == 1 else []


def _alike(one: set[str], other: set[str]) -> bool:
    """A column of many values, such as lengths, holds every small code without being labels."""
    fewer, more = sorted((len(one), len(other)))
    return 2 * len(one & other) >= fewer > 0 and more <= 3 * fewer + 5
