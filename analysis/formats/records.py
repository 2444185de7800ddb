"""Makes a table of records, each of which names its own fields."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any

from analysis.errors import InputError
from analysis.formats.limits import check_width
from analysis.formats.table import Row, Table, cell_text

Record = tuple[int, Mapping[Any, Any]]

SAMPLE_RECORDS = 1000


def record_table(
    name: str, kind: str, records: Callable[[], Iterator[Record]], unit: str = "line"
) -> Table:
    columns: list[str] = []
    position: dict[Any, int] = {}
    by_spelling: dict[str, int] = {}

    def spread(record: Mapping[Any, Any]) -> list[str]:
        cells = [""] * len(columns)
        for field, value in record.items():
            if field not in position:
                column = str(field).strip()
                position[field] = by_spelling.setdefault(column, len(columns))
                if position[field] == len(columns):
                    columns.append(column)
                    cells.append("")
                check_width(name, len(position))
            cells[position[field]] = value.strip() if type(value) is str else cell_text(value)
        return cells

    def rows() -> Iterator[Row]:
        for number, record in records():
            if any(cells := spread(record)):
                yield number, cells

    if not sum(1 for _ in islice(rows(), SAMPLE_RECORDS)):
        raise InputError("The file holds no records.", "Choose another.", file=name)
    return Table(name, kind, columns, rows, unit)
