"""The flags of every command that reads pairs."""

from pathlib import Path
from typing import TYPE_CHECKING

from blindpair.commands import options

if TYPE_CHECKING:
    from analysis.formats.pair_columns import PairOptions


def pair_options(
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
) -> "PairOptions":
    from analysis.formats.pair_columns import PairOptions

    by_file = options.assignments("--split", splits)
    return options.validated(
        PairOptions,
        text=text,
        hypothesis=hypothesis,
        id=id_column,
        gold=gold,
        gold_map=options.assignments("--gold-map", gold_map),
        split=split_column,
        splits={Path(file).name: split for file, split in by_file.items()},
        repeats=repeats,
        encoding=encoding,
        sheet=sheet,
    )
