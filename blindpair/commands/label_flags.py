"""The flags of every command that reads labels."""

from typing import TYPE_CHECKING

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
    blank: options.Blank = None,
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
