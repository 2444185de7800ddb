"""What the words in a gold column mean."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Literal

from analysis.data.pair import Pair
from analysis.formats.table import Table

Meaning = Literal["entailment", "neutral", "contradiction", "non-entailment", "none"]

# The attribute that keeps a label file's gold where that is not an entailment label.
OTHER_GOLD = "gold_value"

_WORDS: dict[Meaning, str] = {
    "entailment": "entailment entails entail entailed yes y true e",
    "neutral": "neutral unknown",
    "contradiction": "contradiction contradicts contradictory c",
    "non-entailment": "nonentailment notentailment noentailment notentailed notentails false",
    "none": "none na null nan hidden",
}
_MEANINGS: dict[str, Meaning] = {
    word: meaning for meaning, words in _WORDS.items() for word in words.split()
}
_MEANINGS[""] = "none"


class GoldColumn:
    """Numbers mean different things in different corpora, and so are never guessed."""

    def __init__(self, table: Table, index: int, chosen: Mapping[str, Meaning]) -> None:
        self._table = table
        self._index = index
        self._chosen = {_spelling(value): meaning for value, meaning in chosen.items()}
        self._known: dict[str, Meaning | None] = {}

    def meaning(self, value: str) -> Meaning | None:
        """None where it has to be asked."""
        if value not in self._known:
            self._known[value] = self._chosen.get(_spelling(value)) or self._usual(_word(value))
        return self._known[value]

    def _usual(self, word: str) -> Meaning | None:
        if word == "no":
            return "contradiction" if self._has_neutral else "non-entailment"
        if word == "n":
            if self._has(lambda other: other in ("e", "c")):
                return "neutral"
            return "non-entailment" if self._has(lambda other: other == "y") else None
        return _MEANINGS.get(word)

    @cached_property
    def _has_neutral(self) -> bool:
        return self._has(lambda other: _MEANINGS.get(other) == "neutral")

    def _has(self, wanted: Callable[[str], bool]) -> bool:
        seen = set()
        for _, cells in self._table.rows():
            if (value := cells[self._index]) not in seen:
                if wanted(_word(value)):
                    return True
                seen.add(value)
        return False


def meanings_of(values: Sequence[str]) -> list[str | None]:
    """Of a whole set of labels, since what “no” means depends on the others."""
    table = Table("", "", [""], lambda: ((0, [value]) for value in values))
    column = GoldColumn(table, 0, {})
    return [None if (meant := column.meaning(value)) == "none" else meant for value in values]


def gold_of(pair: Pair) -> str | None:
    """The entailment label, or else whatever a label file had in its gold column."""
    return pair.gold or pair.attributes.get(OTHER_GOLD)


def _word(value: str) -> str:
    return re.sub(r"[\s_/-]", "", value.casefold())


def _spelling(value: str) -> str:
    return value.strip().casefold().removesuffix(".0")
