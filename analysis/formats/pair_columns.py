"""How the columns of one file make pairs."""

from dataclasses import dataclass
from typing import Literal

import orjson
from pydantic import Field

from analysis.formats import columns, limits
from analysis.formats.delimited import unguarded
from analysis.formats.gold import Meaning
from analysis.formats.table import Setting, Table, TableOptions, cell_text

ROLES = {
    "text": columns.TEXT,
    "hypothesis": columns.HYPOTHESIS,
    "id": columns.ID,
    "split": columns.SPLIT,
    "gold": columns.GOLD,
}


class PairOptions(TableOptions):
    """A column left null is found by its name. An empty name means that there is none."""

    text: Setting | None = None
    hypothesis: Setting | None = None
    id: Setting | None = None
    split: Setting | None = None
    gold: Setting | None = None
    splits: dict[str, Setting] = Field(
        default_factory=dict, description="By file name: the split of all that file's pairs."
    )
    gold_map: dict[str, Meaning] = Field(
        default_factory=dict, description="What values in the gold column mean."
    )
    repeats: Literal["refuse", "first", "rename"] = Field(
        default="refuse",
        description="For a repeated id: refuse, keep the first, or add #2, #3 and so on.",
    )


@dataclass(frozen=True)
class PairColumns:
    text: int
    hypothesis: int
    id: int | None
    split: int | None
    gold: int | None


def find_pair_columns(table: Table, options: PairOptions) -> PairColumns:
    chosen = {name: getattr(options, name) for name in ROLES}
    found: dict[str, int | None] = {}
    # Chosen columns go first, so that no guess can take one of them.
    for name in sorted(ROLES, key=lambda name: chosen[name] is None):
        find = columns.require_column if name in ("text", "hypothesis") else columns.find_column
        found[name] = find(table, ROLES[name], chosen[name], found.values())
    if found["text"] == found["hypothesis"]:
        raise table.error("The text and the hypothesis are the same column.", "Choose two.")
    return PairColumns(**found)  # type: ignore[arg-type]


class AttributeColumns:
    """Every column with no other use. A column `attributes` of JSON objects is spread out."""

    def __init__(self, table: Table, used: set[int | None]) -> None:
        self._table = table
        self._used = used
        self._named: list[tuple[int, str]] = []
        self._width = 0

    def of(self, cells: list[str]) -> dict[str, str]:
        if len(cells) > self._width:
            self._name_columns()
        attributes = {name: cells[index] for index, name in self._named if cells[index]}
        if attributes.get("attributes", "").startswith("{"):
            attributes |= _spread(attributes.pop("attributes"))
        if self._table.kind == "CSV":
            return {name: unguarded(value) for name, value in attributes.items()}
        return attributes

    def _name_columns(self) -> None:
        # Filters and reports know these two names as the pair's own.
        taken = {"split", "gold"} | {name for _, name in self._named}
        for index in range(self._width, len(self._table.columns)):
            if index not in self._used:
                name = self._table.columns[index][: limits.MOST_NAME_CHARACTERS]
                name = f"{name} (column {index + 1})" if name in taken else name
                taken.add(name)
                self._named.append((index, name))
        self._width = len(self._table.columns)


def _spread(cell: str) -> dict[str, str]:
    try:
        fields = orjson.loads(cell)
    except orjson.JSONDecodeError:
        return {"attributes": cell}
    return {name: text for name, value in fields.items() if (text := cell_text(value))}
