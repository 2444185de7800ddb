"""Writes CSV and JSON Lines, in pieces that can be streamed."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import orjson

from analysis.formats.table import cell_text

ROWS_PER_PIECE = 1000

_FORMULA = re.compile(r"\s*'*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"-(\d+(\.\d+)?(e[+-]?\d+)?)?")


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[str]:
    """Starts with a byte-order mark, without which Excel garbles everything but ASCII."""
    remaining = iter(rows)
    yield "\ufeff" + _lines([header])
    while piece := _lines(islice(remaining, ROWS_PER_PIECE)):
        yield piece


def write_jsonl(records: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    remaining = iter(records)
    option = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
    while batch := list(islice(remaining, ROWS_PER_PIECE)):
        yield b"".join([orjson.dumps(record, option=option) for record in batch]).decode()


def spreadsheet_text(value: Any) -> str:
    """A cell that no spreadsheet will run as a formula.

    >>> [spreadsheet_text(value) for value in ("=1+1", "- a dash", "-3", -0.5, None, ["a"])]
    ["'=1+1", "'- a dash", '-3', '-0.5', '', '["a"]']
    """
    text = value if isinstance(value, str) else cell_text(value)
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def _lines(rows: Iterable[Sequence[Any]]) -> str:
    piece = io.StringIO()
    csv.writer(piece).writerows(map(spreadsheet_text, row) for row in rows)
    return piece.getvalue()
