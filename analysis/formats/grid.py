"""Makes a table of a grid of cells, which may have a title above its header and blank rows."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from analysis.errors import InputError
from analysis.formats.columns import USUAL_NAMES, fold
from analysis.formats.limits import check_width
from analysis.formats.table import Row, Table

SAMPLE_ROWS = 100
MOST_TITLE_ROWS = 20


def grid_table(name: str, kind: str, grid: Callable[[], Iterator[Row]], unit: str) -> Table:
    """`grid` streams trimmed rows of any length."""
    sample = []
    for number, cells in islice((row for row in grid() if any(row[1])), SAMPLE_ROWS):
        check_width(name, extent(cells))
        sample.append((number, cells[: extent(cells)]))
    if not sample:
        raise InputError("The file is empty.", "Choose another.", file=name)
    start, header = sample[_header_index([cells for _, cells in sample])]
    # Unnamed columns at the right are real where the header has cells for them.
    written = next(len(cells) for number, cells in grid() if number == start)
    width = max(len(header), *(min(len(cells), written) for _, cells in sample))
    header = header + [""] * (width - len(header))

    def rows() -> Iterator[Row]:
        for row in grid():
            number, cells = row
            if number <= start or not any(cells):
                continue
            if len(cells) != width:
                if any(cells[width:]):
                    raise table.error(
                        f"The row has {extent(cells)} cells, but the header has {width}.",
                        "Put quotes around any text that holds the separator, or name the column.",
                        number,
                    )
                cells[:] = cells[:width] + [""] * (width - len(cells))
            # Files that were joined end to end repeat their header.
            if cells != header:
                yield row

    columns = [cell or f"column {index}" for index, cell in enumerate(header, 1)]
    table = Table(name, kind, columns, rows, unit)
    return table


def extent(cells: list[str]) -> int:
    """The number of cells up to the last that is filled."""
    return next((len(cells) - back for back, cell in enumerate(reversed(cells)) if cell), 0)


def usual_names_in(cells: list[str]) -> int:
    return len({fold(cell) for cell in cells if len(cell) < 40} & USUAL_NAMES)


def _header_index(sample: list[list[str]]) -> int:
    """The first row that names usual columns, or else the first as wide as most rows are."""
    top = sample[:MOST_TITLE_ROWS]
    for index, cells in enumerate(top):
        if usual_names_in(cells) >= 2:
            return index
    widths = Counter(len(cells) for cells in sample if len(cells) > 1)
    usual = max(widths, key=lambda width: (widths[width], width), default=1)
    wide = (
        index
        for index, cells in enumerate(top)
        if len(cells) >= usual and sum(map(bool, cells)) >= min(2, usual)
    )
    return next(wide, 0)
