"""`blindpair convert`."""

import shutil
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from analysis.errors import InputError
from blindpair.commands import app, options


@app.command()
def convert(
    files: options.Files,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write NAME.jsonl, NAME.csv or NAME.xml instead."),
    ] = None,
    text: options.TextColumn = None,
    hypothesis: options.HypothesisColumn = None,
    id_column: options.IdColumn = None,
    gold: options.GoldColumn = None,
    gold_map: options.GoldMap = None,
    split_column: options.SplitColumn = None,
    splits: options.Splits = None,
    repeats: options.Repeats = "refuse",
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
) -> None:
    """Read pairs from files of any supported format, and print them as JSON Lines."""
    from analysis.formats.pair_exports import write_pairs
    from analysis.formats.pairs import read_pairs

    chosen = options.pair_options(
        text=text,
        hypothesis=hypothesis,
        id=id_column,
        gold=gold,
        gold_map=gold_map,
        split=split_column,
        splits=splits,
        repeats=repeats,
        encoding=encoding,
        sheet=sheet,
    )
    suffix = output.suffix.lower() if output else ""
    if suffix in (".xlsx", ".tsv"):
        raise InputError(f"Pairs cannot be written as {suffix}.", "Use .jsonl, .csv or .xml.")
    ending = suffix[1:] if suffix in (".csv", ".xml") else "jsonl"
    # Nothing is written until every file has been read, so a refusal leaves no half result.
    with tempfile.TemporaryFile() as whole:
        whole.writelines(map(str.encode, write_pairs(lambda: read_pairs(files, chosen), ending)))
        whole.seek(0)
        if output:
            with output.open("wb") as file:
                shutil.copyfileobj(whole, file)
        else:
            shutil.copyfileobj(whole, sys.stdout.buffer)
