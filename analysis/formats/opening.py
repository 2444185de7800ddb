"""Opens any supported file as a table. Its content decides how, and not its name."""

import os
import re
from pathlib import Path

from analysis.errors import InputError
from analysis.formats.delimited import delimited_table
from analysis.formats.json_table import json_table
from analysis.formats.limits import check_file_size
from analysis.formats.rte_xml import rte_table
from analysis.formats.table import Table, TableOptions
from analysis.formats.text import open_text
from analysis.formats.two_line import HEADER, two_line_table
from analysis.formats.workbook import workbook_table

FilePath = str | os.PathLike[str]

_UNREADABLE = {
    b"\x1f\x8b": ("The file is compressed.", "Unpack it first."),
    b"\xd0\xcf\x11\xe0": ("This is an old or a protected workbook.", "Save it as plain xlsx."),
    b"%PDF": ("This is a PDF document.", "Give the data as CSV, xlsx, JSON or XML."),
    b"PAR1": ("This is a Parquet file.", "Save it as JSON Lines or CSV."),
}
_JSON_START = re.compile(r'\{|\[\s*([\[\]{"\d]|$)')


def open_table(file: FilePath, options: TableOptions | None = None) -> Table:
    path, options = Path(file), options or TableOptions()
    if path.exists() and not path.is_file():
        raise InputError("This is not a file.", "Name a saved file.", file=str(path))
    check_file_size(path.name, path.stat().st_size)
    with path.open("rb") as raw:
        magic = raw.read(64)
    if magic.startswith(b"PK\x03\x04"):
        return workbook_table(path, options.sheet)
    for signature, (cause, remedy) in _UNREADABLE.items():
        if magic.startswith(signature):
            raise InputError(cause, remedy, file=path.name)
    if magic.startswith(b"<?xml"):
        return rte_table(path)
    with open_text(path, options.encoding) as text:
        start = text.read(4096).lstrip("\ufeff \t\n")
    if start.startswith("<"):
        return rte_table(path)
    if _JSON_START.match(start):
        return json_table(path, options.encoding, is_array=start.startswith("["))
    if HEADER.match(start.partition("\n")[0]):
        return two_line_table(path, options.encoding)
    return delimited_table(path, options.encoding)
