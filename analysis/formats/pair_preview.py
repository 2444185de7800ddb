"""How files of pairs were understood, so that it can be corrected before anything is stored."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from pydantic import BaseModel

from analysis.data.pair import Pair
from analysis.errors import InputError
from analysis.formats.columns import find_column
from analysis.formats.gold import GoldColumn, Meaning
from analysis.formats.opening import open_table
from analysis.formats.pair_columns import ROLES, PairOptions
from analysis.formats.pairs import PairReader
from analysis.formats.splits import split_of_file
from analysis.formats.table import Table
from analysis.progress import Progress, silent

SHOWN_ROWS = 4
SHOWN_CHARACTERS = 600
MOST_VALUES = 30
ROWS_BETWEEN_REPORTS = 5000


class FilePreview(BaseModel):
    """In `roles`, an empty name means no column, and null that one has to be chosen."""

    name: str
    kind: str
    columns: list[str]
    rows: list[list[str]]
    roles: dict[str, str | None]
    split: str
    pairs: int = 0


class PairPreview(BaseModel):
    """With a `problem`, the counts stop where it was met. A null meaning has to be chosen."""

    files: list[FilePreview] = []
    gold_values: dict[str, Meaning | None] = {}
    splits: dict[str, int] = {}
    gold: dict[str, int] = {}
    first: list[Pair] = []
    problem: str = ""


def preview_pairs(
    paths: Sequence[Path], options: PairOptions, progress: Progress = silent
) -> PairPreview:
    preview = PairPreview()
    splits: Counter[str] = Counter()
    gold: Counter[str] = Counter()
    tables = []
    reader = PairReader(options)
    try:
        for path in paths:
            tables.append(open_table(path, options))
            preview.files.append(_describe(tables[-1], options))
        for index, (table, file) in enumerate(zip(tables, preview.files, strict=True)):
            count = 0
            for count, pair in enumerate(reader.read(table), 1):
                splits[pair.split] += 1
                gold[pair.gold or ""] += 1
                if count <= -(-SHOWN_ROWS // len(tables)):
                    preview.first.append(pair)
                if count % ROWS_BETWEEN_REPORTS == 0:
                    progress(index / len(tables), f"Read {count:,} pairs of {table.name}")
            file.pairs = count
    except InputError as error:
        preview.problem = error.without_flags()
    preview.splits, preview.gold = dict(splits.most_common(MOST_VALUES)), dict(gold)
    # An unknown value may lie far down, and must be listed to be given a meaning.
    depth = None if preview.problem else ROWS_BETWEEN_REPORTS
    for table, file in zip(tables, preview.files, strict=False):
        with contextlib.suppress(InputError):
            _add_gold_values(preview.gold_values, table, file.roles["gold"], options, depth)
    return preview


def _describe(table: Table, options: PairOptions) -> FilePreview:
    found: dict[str, int | None] = {}
    roles: dict[str, str | None] = {}
    for name in sorted(ROLES, key=lambda name: getattr(options, name) is None):
        try:
            index = find_column(table, ROLES[name], getattr(options, name), found.values())
            found[name], roles[name] = index, "" if index is None else table.columns[index]
        except InputError:
            roles[name] = None
    rows = [cells for _, cells in islice(table.rows(), SHOWN_ROWS)]
    return FilePreview(
        name=table.name,
        kind=table.kind,
        columns=table.columns,
        rows=[[cell[:SHOWN_CHARACTERS] for cell in cells] for cells in rows],
        roles=roles,
        split=options.splits.get(table.name, split_of_file(table.name)),
    )


def _add_gold_values(
    values: dict[str, Meaning | None],
    table: Table,
    column: str | None,
    options: PairOptions,
    depth: int | None,
) -> None:
    if not column:
        return
    index = table.columns.index(column)
    gold = GoldColumn(table, index, options.gold_map)
    for _, cells in islice(table.rows(), depth):
        if len(values) >= MOST_VALUES:
            return
        if cells[index] and cells[index] not in values:
            values[cells[index]] = gold.meaning(cells[index])
