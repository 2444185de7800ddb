"""What can be said about files of labels, where a guess would not do."""

from typing import Literal

from pydantic import Field

from analysis.formats.limits import MOST_COLUMNS, MOST_LABELS
from analysis.formats.table import Setting, TableOptions


class LabelOptions(TableOptions):
    """A column left null is found by its name. An empty name means that there is none."""

    item: Setting | None = None
    annotator: Setting | None = None
    label: Setting | None = None
    question: Setting | None = Field(
        default=None, description="The column that names the question."
    )
    text: Setting | None = None
    hypothesis: Setting | None = None
    gold: Setting | None = None
    annotator_columns: list[Setting] = Field(default_factory=list, max_length=MOST_COLUMNS)
    flags: list[Setting] = Field(
        default_factory=list, max_length=MOST_COLUMNS, description="A 0/1 column for each label."
    )
    categories: list[Setting] = Field(default_factory=list, max_length=MOST_LABELS)
    ordered: bool = False
    multi_label: bool = False
    slots: bool = Field(
        default=False, description="The annotators are not the same people throughout."
    )
    blank: Literal["none", "missing"] | None = Field(
        default=None,
        description="An empty cell of a multi-label file: nothing applies, or not done. "
        "Null goes by how the file is written.",
    )
    merge: dict[Setting, Setting] = Field(
        default_factory=dict, description="Reads one label as another. OLD*: NEW* is a prefix."
    )
    repeats: Literal["refuse", "first", "last"] = Field(
        default="refuse",
        description="Which of one annotator's conflicting labels on one item counts.",
    )
