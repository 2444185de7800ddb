"""The Dutch RTE-3: for each sentence a header line, `23 dev YES t IE short`, and then its text."""

import re
from collections.abc import Iterator
from pathlib import Path

from analysis.errors import InputError
from analysis.formats.table import Row, Table
from analysis.formats.text import read_lines

HEADER = re.compile(r"\s*(\d+)\s+(\w+)\s+(\w+)\s+([th])\s+(\w+)\s+(short|long)\s*$", re.IGNORECASE)

_COLUMNS = ("id", "split", "entailment", "task", "length", "text", "hypothesis")


def two_line_table(path: Path, encoding: str | None) -> Table:
    def rows() -> Iterator[Row]:
        waiting: dict[tuple[str, str], tuple[int, list[str], str, str]] = {}
        for number, (source_id, split, gold, side, *rest), sentence in _sentences(path, encoding):
            side, fields = side.lower(), [source_id, split, gold, *rest]
            if (source_id, split) not in waiting:
                waiting[source_id, split] = number, fields, side, sentence
                continue
            start, first_fields, first_side, first = waiting.pop((source_id, split))
            if first_side == side or first_fields != fields:
                cause = f"This header does not make a pair with the one on line {start}."
                raise table.error(cause, "They must differ in t and h only.", number)
            yield start, fields + ([first, sentence] if side == "h" else [sentence, first])
        for start, _, side, _ in waiting.values():
            missing = "hypothesis" if side == "t" else "text"
            raise table.error(f"The pair has no {missing}.", "Add it, or remove the pair.", start)

    table = Table(path.name, "two-line text", list(_COLUMNS), rows)
    return table


def _sentences(path: Path, encoding: str | None) -> Iterator[tuple[int, tuple[str, ...], str]]:
    lines = (
        (number, line.strip())
        for number, line in enumerate(read_lines(path, encoding), 1)
        if line.strip()
    )
    for number, line in lines:
        header = HEADER.match(line)
        _, sentence = next(lines, (0, ""))
        if not header or not sentence or HEADER.match(sentence):
            raise InputError(
                "A header such as “23 dev YES t IE short” and then one line of text are expected.",
                "Add what is missing, or join the lines of the text.",
                file=path.name,
                place=f"line {number}",
            )
        yield number, header.groups(), sentence
