"""Writes pairs in the formats that `read_pairs` reads back."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from analysis.data.pair import Pair
from analysis.formats.exports import write_csv, write_jsonl
from analysis.formats.rte_xml import write_rte_xml

FORMATS = ("jsonl", "csv", "xml")

_FIELDS = ("id", "split", "text", "hypothesis", "gold")


def pair_record(pair: Pair) -> dict[str, Any]:
    return {
        "id": pair.id,
        "split": pair.split,
        "text": pair.text,
        "hypothesis": pair.hypothesis,
        "gold": pair.gold,
        "attributes": pair.attributes,
    }


def write_pairs(pairs: Callable[[], Iterable[Pair]], ending: str) -> Iterator[str]:
    """`pairs` is called twice for CSV, whose header must name every attribute."""
    if ending == "xml":
        return write_rte_xml(pairs())
    if ending == "jsonl":
        return write_jsonl(map(pair_record, pairs()))
    names = list({name: None for pair in pairs() for name in pair.attributes})
    header = [*_FIELDS, *(f"{name} (attribute)" if name in _FIELDS else name for name in names)]
    rows = (
        (
            pair.id,
            pair.split,
            pair.text,
            pair.hypothesis,
            pair.gold or "",
            *tuple(pair.attributes.get(name, "") for name in names),
        )
        for pair in pairs()
    )
    return write_csv(header, rows)
