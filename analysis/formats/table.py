"""The shape that every file takes once it is open: named columns and numbered rows of text."""

import datetime
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any

import orjson
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from analysis.errors import InputError

# The line on which a row starts, and its cells.
Row = tuple[int, list[str]]
Setting = Annotated[str, StringConstraints(max_length=500)]


class TableOptions(BaseModel):
    """What cannot always be told from the file itself."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    encoding: Setting | None = Field(
        default=None, description="Needed unless it is UTF-8 or UTF-16."
    )
    sheet: Setting | None = Field(
        default=None, description="Needed where several sheets hold a table."
    )


@dataclass(frozen=True)
class Table:
    """Each call of `rows` streams the file anew, with cells trimmed and blank rows left out.

    A row has a cell for every column. Null is the empty string, and a list or an object is JSON
    text. Where a JSON or XML record far down brings a new field, `columns` grows as it is read.
    """

    name: str
    kind: str
    columns: list[str]
    rows: Callable[[], Iterator[Row]]
    unit: str = "line"

    def place(self, number: int) -> str:
        return f"{self.unit} {number}"

    def error(self, cause: str, remedy: str = "", number: int | None = None) -> InputError:
        place = "" if number is None else self.place(number)
        return InputError(cause, remedy, file=self.name, place=place)


def cell_text(value: Any) -> str:
    """One spelling for a value, whichever format held it.

    >>> [cell_text(value) for value in (" a ", 3.0, None, float("nan"), True, ["a", 1])]
    ['a', '3', '', '', 'true', '["a",1]']
    """
    match value:
        case str():
            return value.strip()
        case None:
            return ""
        case bool():
            return str(value).lower()
        case float():
            return "" if value != value else str(value).removesuffix(".0")
        case list() | tuple() | dict():
            return orjson.dumps(value, default=str).decode()
        case set() | frozenset():
            return cell_text(sorted(value, key=str))
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
    return cell_text(value.tolist()) if hasattr(value, "tolist") else str(value)
