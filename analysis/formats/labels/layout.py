"""Works out where a table keeps its items, annotators and labels."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import islice

from analysis.formats import columns
from analysis.formats.columns import Role, find_column, fold, listing, require_named
from analysis.formats.labels import people_columns
from analysis.formats.labels.options import LabelOptions
from analysis.formats.labels.spellings import spelling
from analysis.formats.table import Table

SAMPLE_ROWS = 500
WRITTEN_NO = {"0", "false", "no", "n"}
FLAG_VALUES = {"", "0", "1", "true", "false", "x"}

_ONLY_GOLD = Role("gold label", "--gold", columns.GOLD.usual[:1])
_LISTS = Role("list of labels", "--label", ("annotatorlabels", "annotations ratings votes"))


@dataclass
class Layout:
    """Positions of columns. Labels are in `label`, `listed`, `people` or `flags`."""

    item: int | None = None
    split: int | None = None
    annotator: int | None = None
    question: int | None = None
    text: int | None = None
    hypothesis: int | None = None
    gold: int | None = None
    label: int | None = None
    listed: int | None = None
    people: list[int] = field(default_factory=list)
    flags: list[int] = field(default_factory=list)
    slots: bool = False
    # Whether a row with no flag filled in was left undone.
    blank_is_missing: bool = False

    @property
    def taken(self) -> set[int | None]:
        single = (value for value in vars(self).values() if type(value) is int)
        return {*single, *self.people, *self.flags}

    def description(self, table: Table) -> str:
        taken = self.taken
        rest = listing((name for i, name in enumerate(table.columns) if i not in taken), 10)
        names = listing(table.columns[index] for index in self.people or self.flags)
        names += f". Its other columns were not read as labels: {rest}" * bool(rest)
        if self.people:
            return f"a column for each {'label slot' if self.slots else 'annotator'}: {names}"
        if self.listed is not None:
            return f"a list of labels for each item, in “{table.columns[self.listed]}”"
        if self.label is None:
            return f"a 0/1 column for each label: {names}"
        row = "item" if self.annotator is None else "judgement"
        return f"a row for each {row}, with its label in “{table.columns[self.label]}”"


def find_layout(table: Table, options: LabelOptions, *, alone: bool) -> Layout:
    """`alone` says that no other file brings further annotators."""
    layout = Layout(flags=[require_named(table, name) for name in options.flags])
    named = (columns.column_named(table, name) for name in options.annotator_columns)
    layout.people = [index for index in named if index is not None]
    if options.annotator_columns and (alone or not layout.people):
        layout.people = [require_named(table, name) for name in options.annotator_columns]
    roles = {
        "item": columns.ITEM,
        "annotator": columns.ANNOTATOR,
        "text": columns.TEXT,
        "hypothesis": columns.HYPOTHESIS,
        "label": columns.LABEL,
        "question": columns.QUESTION,
        "gold": _ONLY_GOLD,
    }
    guessed = ("item", "text", "hypothesis", "gold", *(() if layout.people else ("annotator",)))
    # Chosen columns go first, so that no guess can take one of them.
    for name in sorted(roles, key=lambda name: getattr(options, name) is None):
        if (chosen := getattr(options, name)) is not None or name in guessed:
            setattr(layout, name, find_column(table, roles[name], chosen, layout.taken))
    layout.split = find_column(table, columns.SPLIT, None, layout.taken)
    if layout.label is not None and fold(table.columns[layout.label]) == "annotatorlabels":
        layout.label, layout.listed = None, layout.label
    elif layout.label is None and not (layout.people or layout.flags):
        _guess_labels(table, layout, options, alone)
    if layout.gold is None and options.gold is None and layout.label is None:
        layout.gold = find_column(table, columns.GOLD, None, layout.taken)
    if layout.flags:
        layout.blank_is_missing = (
            options.blank == "missing" if options.blank else _writes_zeros(table, layout.flags)
        )
    numbered = all(people_columns.SLOT.fullmatch(fold(table.columns[i])) for i in layout.people)
    layout.slots = layout.listed is not None or (bool(layout.people) and numbered)
    if layout.item is None and layout.annotator is not None and layout.text is None:
        columns.require_column(table, columns.ITEM, "", layout.taken)
    return layout


def _guess_labels(table: Table, layout: Layout, options: LabelOptions, alone: bool) -> None:
    taken = layout.taken
    free = {index: cells for index, cells in _first_rows(table).items() if index not in taken}
    if layout.annotator is None:
        layout.listed = find_column(table, _LISTS, None, layout.taken)
        if layout.listed is not None:
            return
        layout.people = people_columns.named_as_people(table, free, 2 if alone else 1)
        if layout.people:
            return
    flags = [index for index, values in free.items() if _holds_flags(values)]
    one_source = layout.annotator is None and alone
    # Columns that all hold many 2s are three-way labels. Elsewhere a 2 is a count or a slip.
    if one_source and all(20 * free[index]["2"] >= free[index].total() for index in flags):
        flags = []
    # With a text and its gold in `label`, a row of flags describes that text.
    describes = len(flags) > 2 and (layout.hypothesis is not None or layout.gold is not None)
    label = None if describes else find_column(table, columns.LABEL, None, layout.taken)
    others = {index: cells for index, cells in free.items() if one_source and index != label}
    if label is None and len(flags) > 1 and (describes or not one_source):
        layout.flags = flags
    elif people := people_columns.sharing_labels(table, others, sets=options.multi_label):
        layout.people = people
    elif label is not None or len(free) == 1:
        layout.label = min(free) if label is None else label
    else:
        raise table.error(
            "It is not clear where the labels are.",
            "Name the column of labels (--label), the annotators' columns (--annotator-columns) "
            f"or the 0/1 columns (--labels). The columns are {listing(table.columns)}.",
        )


def _first_rows(table: Table) -> people_columns.Samples:
    rows = [cells for _, cells in islice(table.rows(), SAMPLE_ROWS)]
    return {
        index: Counter(cells[index] for cells in rows if index < len(cells))
        for index in range(len(table.columns))
    }


def _holds_flags(cells: Counter[str]) -> bool:
    spelt = set(map(spelling, cells))
    return spelt != {""} and spelt <= FLAG_VALUES | {"2"} and spelt != {"1", "2"}


def _writes_zeros(table: Table, flags: list[int]) -> bool:
    """As a habit: a row of totals or a stray 0 among ticks is none."""
    rows = (cells for _, cells in islice(table.rows(), SAMPLE_ROWS))
    absent = Counter(
        spelling(cell) in WRITTEN_NO
        for cells in rows
        if any(marks := [cells[index] for index in flags])
        for cell in marks
        if spelling(cell) in {"", *WRITTEN_NO}
    )
    return absent[True] > absent[False]
