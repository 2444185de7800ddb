"""CSV and TSV, with any usual separator."""

import contextlib
import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from analysis.errors import InputError
from analysis.formats.grid import MOST_TITLE_ROWS, SAMPLE_ROWS, grid_table, usual_names_in
from analysis.formats.table import Row, Table
from analysis.formats.text import read_lines

SEPARATORS = "\t,;|"
SAMPLE_CHARACTERS = 50_000

# What analysis.formats.exports puts before a text that a spreadsheet would run as a formula.
_GUARDED = re.compile(r"'+[=+\-@]")


def delimited_table(path: Path, encoding: str | None) -> Table:
    sample = [line[:SAMPLE_CHARACTERS] for line in islice(read_lines(path, encoding), SAMPLE_ROWS)]
    separator = max(SEPARATORS, key=lambda candidate: _fit(sample, candidate))
    quoted = separator != "\t" or _quotes_are_syntax(read_lines(path, encoding))

    def grid() -> Iterator[Row]:
        reader = csv.reader(
            read_lines(path, encoding),
            delimiter=separator,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        number = 1
        try:
            for cells in reader:
                yield number, list(map(str.strip, cells))
                number = reader.line_num + 1
        except csv.Error as error:
            cause = "A quotation mark is not closed, or text follows the closing one."
            remedy = 'Put quotes around the whole cell, and double each quote inside it: "".'
            if "field limit" in str(error):
                cause = (
                    f"A cell is longer than {csv.field_size_limit():,} characters, "
                    "or its quotation mark is not closed."
                )
                remedy = "Shorten the cell, or close the quote."
            raise InputError(cause, remedy, file=path.name, place=f"line {number}") from error

    return grid_table(path.name, "TSV" if separator == "\t" else "CSV", grid, "line")


def unguarded(cell: str) -> str:
    """A cell of one of Blindpair's own CSV files, as it was before it was made safe."""
    return cell[1:] if cell[:1] == "'" and _GUARDED.match(cell) else cell


def _fit(sample: list[str], separator: str) -> tuple[bool, int, int]:
    """A header of usual names counts most, then the number of rows that are equally wide."""
    quote = None if separator == "\t" else '"'
    rows: list[list[str]] = []
    # The reading proper reports what is wrong, with its line.
    with contextlib.suppress(csv.Error):
        rows.extend(csv.reader(sample, delimiter=separator, quotechar=quote))
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    width, count = widths.most_common(1)[0] if widths else (0, 0)
    return any(usual_names_in(cells) >= 2 for cells in rows[:MOST_TITLE_ROWS]), count, width


def _quotes_are_syntax(lines: Iterator[str]) -> bool:
    """Whether a TSV file quotes its cells as spreadsheets do.

    Most corpora do not, and their sentences open quotes that never close. Read as syntax, those
    would swallow the rows that follow, so one quote that breaks the rules makes them all text.
    """
    width = 0
    for line in lines:
        if '"' not in line:
            width = width if width > 1 else line.count("\t") + 1
            continue
        try:
            reader = csv.reader(chain([line], lines), "excel-tab", strict=True)
            cells = next(reader)
        except csv.Error:
            return False
        raw = line.split("\t")
        if reader.line_num > 1:
            tabs = sum(cell.count("\t") for cell in cells)
            if tabs and tabs >= len(cells) - 1:
                return False
        elif len(raw) == len(cells):
            if any('"' in cell and not cell.lstrip().startswith('"') for cell in raw):
                return False
        elif len(raw) == width:
            return False
    return True
