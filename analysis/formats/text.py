"""Opens a file as text."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from analysis.errors import InputError
from analysis.formats.limits import MOST_LINE_CHARACTERS


@contextmanager
def open_text(path: Path, encoding: str | None) -> Iterator[TextIO]:
    """Unicode announces itself. Older code pages cannot be told apart, so users name theirs."""
    with path.open("rb") as start:
        encoding = encoding or json.detect_encoding(start.read(4))
    try:
        file = path.open(encoding=encoding)
    except LookupError:
        raise InputError(f"There is no encoding “{encoding}”.", "Try cp1252 or gb18030.") from None
    with file:
        try:
            yield file
        except UnicodeError as error:
            raise InputError(
                f"The text is not in the encoding {encoding.removesuffix('-sig').upper()}.",
                "Save the file as UTF-8, or name its encoding (--encoding). "
                "Excel in Western Europe and the Americas writes cp1252.",
                file=path.name,
                place=_first_bad_line(path, encoding),
            ) from error


def read_lines(path: Path, encoding: str | None) -> Iterator[str]:
    with open_text(path, encoding) as file:
        bounded = iter(partial(file.readline, MOST_LINE_CHARACTERS), "")
        for number, line in enumerate(bounded, 1):
            if "\0" in line:
                cause, remedy = "The line holds a null character.", "Save the file as plain text."
            elif len(line) == MOST_LINE_CHARACTERS:
                cause = f"The line is longer than {MOST_LINE_CHARACTERS:,} characters."
                remedy = "Give each record a line of its own."
            else:
                yield line
                continue
            raise InputError(cause, remedy, file=path.name, place=f"line {number}")


def _first_bad_line(path: Path, encoding: str) -> str:
    with path.open(encoding=encoding, errors="replace") as file:
        lines = enumerate(iter(partial(file.readline, MOST_LINE_CHARACTERS), ""), 1)
        try:
            return next((f"line {number}" for number, line in lines if "\ufffd" in line), "")
        except UnicodeError:
            return ""
