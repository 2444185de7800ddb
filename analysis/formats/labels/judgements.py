"""Judgements as they stand in the files, as columns of codes. Only distinct values are tidied."""

import struct
from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import count, islice
from operator import itemgetter
from typing import Any

import numpy as np

from analysis.data.ratings import Codes
from analysis.errors import InputError
from analysis.formats.limits import MOST_RATINGS
from analysis.formats.table import Table, cell_text
from analysis.progress import Progress

# The item, the annotator, the cell that holds the answer, the question and the line.
Judgement = tuple[Any, str, str, str, int]

# Few enough to stay in the processor's cache, and not to set off the garbage collector.
_BATCH = 512
_REPORT_EVERY = 100 * _BATCH


class Column:
    def __init__(self) -> None:
        self._known: dict[Any, int] = defaultdict(count().__next__)
        self._codes = bytearray()

    def extend(self, values: Sequence[Hashable]) -> None:
        # These two calls loop in C, and are quicker than a map into NumPy.
        codes = itemgetter(*values)(self._known) if len(values) > 1 else [self._known[values[0]]]
        self._codes += struct.Struct(f"{len(values)}n").pack(*codes)

    def fill(self, value: Hashable, size: int) -> None:
        self._codes += struct.pack("n", self._known[value]) * size

    @property
    def values(self) -> list[Any]:
        return list(self._known)

    @property
    def codes(self) -> Codes:
        return np.frombuffer(self._codes, np.intp)


class Judgements:
    def __init__(self) -> None:
        self.item, self.annotator, self.cell, self.question = (Column() for _ in range(4))
        self._read_lines = array("q")
        self._lines: Sequence[int] = self._read_lines
        self._tables: list[tuple[int, Table]] = []

    def __len__(self) -> int:
        return len(self._lines)

    def read(self, table: Table, found: Iterator[Judgement], progress: Progress) -> None:
        self._tables.append((len(self), table))
        columns = (self.item, self.annotator, self.cell, self.question)
        while batch := list(islice(found, _BATCH)):
            *parts, lines = zip(*batch, strict=True)
            for column, values in zip(columns, parts, strict=True):
                column.extend(values)
            self._read_lines.extend(lines)
            if len(self) > MOST_RATINGS:
                cause = f"There are more than {MOST_RATINGS:,} labels."
                raise table.error(cause, "Analyse them in parts.")
            if len(self) % _REPORT_EVERY < _BATCH:
                progress(0, f"Read {len(self):,} labels")

    def take(self, table: Table, rows: Sequence[Sequence[Any]]) -> None:
        """All the judgements at once, as items, annotators and cells of one question."""
        self._tables, self._lines = [(0, table)], range(1, len(rows) + 1)
        for start in range(0, len(rows), _BATCH):
            try:
                items, annotators, cells = zip(*rows[start : start + _BATCH], strict=True)
            except ValueError:
                index = next(index for index, row in enumerate(rows) if len(row) != 3)
                remedy = "Give (item, annotator, label), or a dict for each row."
                raise self.error(index, "The row does not have three parts.", remedy) from None
            self.item.extend(items)
            self.annotator.extend(annotators)
            try:
                self.cell.extend(cells)
            except TypeError:
                # Lists and sets of labels cannot be keys.
                self.cell.extend(list(map(cell_text, cells)))
        self.question.fill("", len(rows))

    def place(self, index: int) -> str:
        table = self._table_of(index)
        return f"{table.place(self._lines[index])} of {table.name}"

    def error(self, index: int, cause: str, remedy: str) -> InputError:
        return self._table_of(index).error(cause, remedy, self._lines[index])

    def _table_of(self, index: int) -> Table:
        return next(table for start, table in reversed(self._tables) if start <= index)
