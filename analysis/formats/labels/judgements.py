"""Judgements as they stand in the files, as columns of codes. Only distinct values are tidied."""

from array import array
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import count, islice
from operator import itemgetter
from typing import Any

import numpy as np

from analysis.data.ratings import Codes
from analysis.errors import InputError
from analysis.formats.limits import MOST_RATINGS
from analysis.formats.table import Table
from analysis.progress import Progress

# The item, the annotator, the cell that holds the answer, the question and the line.
Judgement = tuple[Any, str, str, str, int]

_BATCH = 50_000


class Column:
    def __init__(self) -> None:
        self._known: dict[Any, int] = defaultdict(count().__next__)
        self._batches: list[Codes] = []

    def extend(self, values: Iterable[Hashable], size: int) -> None:
        self._batches.append(np.fromiter(map(self._known.__getitem__, values), np.intp, size))

    def repeat(self, value: Hashable, size: int) -> None:
        self._batches.append(np.full(size, self._known[value], dtype=np.intp))

    @property
    def values(self) -> list[Any]:
        return list(self._known)

    @property
    def codes(self) -> Codes:
        if len(self._batches) != 1:
            self._batches = [np.concatenate([np.zeros(0, np.intp), *self._batches])]
        return self._batches[0]


class Judgements:
    def __init__(self) -> None:
        self.item, self.annotator, self.cell, self.question = (Column() for _ in range(4))
        self._lines = array("q")
        self._tables: list[tuple[int, Table]] = []

    def __len__(self) -> int:
        return len(self._lines)

    def read(self, table: Table, found: Iterator[Judgement], progress: Progress) -> None:
        self._tables.append((len(self), table))
        while batch := list(islice(found, _BATCH)):
            for place, column in enumerate((self.item, self.annotator, self.cell, self.question)):
                column.extend(map(itemgetter(place), batch), len(batch))
            self._lines.extend(map(itemgetter(4), batch))
            if len(self) > MOST_RATINGS:
                cause = f"There are more than {MOST_RATINGS:,} labels."
                raise table.error(cause, "Analyse them in parts.")
            progress(0, f"Read {len(self):,} labels")

    def take(self, table: Table, parts: Sequence[Iterable[Hashable]], size: int) -> None:
        """Items, annotators and cells that are already in memory, with one question."""
        self._tables.append((len(self), table))
        for column, values in zip((self.item, self.annotator, self.cell), parts, strict=True):
            column.extend(values, size)
        self.question.repeat("", size)
        self._lines.frombytes(np.arange(1, size + 1, dtype=np.int64).tobytes())

    def place(self, index: int) -> str:
        table = self._table_of(index)
        return f"{table.place(self._lines[index])} of {table.name}"

    def error(self, index: int, cause: str, remedy: str) -> InputError:
        return self._table_of(index).error(cause, remedy, self._lines[index])

    def _table_of(self, index: int) -> Table:
        return next(table for start, table in reversed(self._tables) if start <= index)
