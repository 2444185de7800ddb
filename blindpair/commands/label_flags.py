"""The flags of every command that reads labels."""

import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from blindpair.commands import options

if TYPE_CHECKING:
    from analysis.data.labelled import LabelledData


def read_label_files(
    files: options.Files,
    item: options.ItemColumn = None,
    annotator: options.AnnotatorColumn = None,
    label: options.LabelColumn = None,
    annotator_columns: options.AnnotatorColumns = None,
    flags: options.FlagColumns = None,
    question: options.QuestionColumn = None,
    categories: options.Categories = None,
    ordered: options.Ordered = False,
    multi_label: options.MultiLabel = False,
    slots: options.Slots = False,
    blank: options.Blank = "none",
    renames: options.Merge = None,
    repeats: options.LabelRepeats = "refuse",
    gold: options.GoldColumn = None,
    text: options.TextColumn = None,
    hypothesis: options.HypothesisColumn = None,
    encoding: options.Encoding = None,
    sheet: options.Sheet = None,
) -> "LabelledData":
    fields = {name: value for name, value in locals().items() if name not in ("files", "renames")}
    from analysis.formats.labels.options import LabelOptions
    from analysis.formats.labels.reading import read_labels

    lists = {
        name: options.names(fields[name]) for name in ("annotator_columns", "flags", "categories")
    }
    merge = options.assignments("--merge", renames)
    return read_labels(files, options.validated(LabelOptions, **fields | lists, merge=merge))


def reads(reader: Callable[..., Any]) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Gives a command the reader's arguments and flags, and what it read as its first argument."""
    theirs = inspect.signature(reader).parameters

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def run(**given: Any) -> None:
            command(reader(**{name: given.pop(name) for name in theirs}), **given)

        _, *own = inspect.signature(command).parameters.values()
        every = [each.replace(kind=each.KEYWORD_ONLY) for each in (*own, *theirs.values())]
        run.__signature__ = inspect.Signature(every)  # type: ignore[attr-defined]
        run.__annotations__ = {each.name: each.annotation for each in every}
        return run

    return decorate
