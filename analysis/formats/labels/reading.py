"""Reads labels from files of any supported layout."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from analysis.data.labelled import LabelledData
from analysis.data.pair import Pair
from analysis.errors import InputError
from analysis.formats.labels.assembling import Assembler
from analysis.formats.labels.judgements import Judgements
from analysis.formats.labels.layout import Layout, find_layout
from analysis.formats.labels.options import LabelOptions
from analysis.formats.labels.rows import RowReader
from analysis.formats.labels.spellings import Renaming
from analysis.formats.labels.tool_exports import Export, recognise
from analysis.formats.opening import FilePath, open_table
from analysis.formats.table import Table
from analysis.progress import Progress, silent


def read_labels(
    paths: Iterable[FilePath], options: LabelOptions | None = None, progress: Progress = silent
) -> LabelledData:
    options = options or LabelOptions()
    paths = list(paths)
    tables = [open_table(path, options) for path in paths]
    return LabelReader(options, progress).read(tables, owners_of(paths))


def owners_of(paths: Sequence[FilePath]) -> list[str]:
    """Annotators' names for files that give none: the file's, or its folder's if all are alike."""
    stems = [PurePath(path).stem for path in paths]
    folders = [PurePath(path).parent.name for path in paths]
    return folders if len(set(stems)) == 1 < len(set(folders)) else stems


@dataclass
class LabelReader:
    """`layouts` fills as the tables are read, so a preview can show them after a refusal."""

    options: LabelOptions
    progress: Progress = silent
    layouts: list[Layout] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    found: Judgements = field(default_factory=Judgements)
    _pairs: dict[str, Pair] = field(default_factory=dict)

    def read(self, tables: Sequence[Table], owners: Sequence[str]) -> LabelledData:
        exports = [recognise(table, self.options) for table in tables]
        shared = Counter(export.only_annotator() for export in exports if export)
        for table, export, owner in zip(tables, exports, owners, strict=True):
            if export:
                name = export.only_annotator() if len(tables) > 1 else None
                self._read_export(export, owner, by_file=bool(name) and shared[name] > 1)
            else:
                self._read_table(table, owner, alone=len(tables) == 1)
        return self.finish(", ".join(table.name for table in tables))

    def finish(self, name: str) -> LabelledData:
        options = self.options
        if options.ordered and options.multi_label:
            raise InputError("Labels cannot be both ordered and multi-label.", "Choose one.")
        slots = options.slots or any(layout.slots for layout in self.layouts)
        assembler = (
            Assembler(self.found, options, identified=not slots) if len(self.found) else None
        )
        ratings = tuple(filter(len, assembler.ratings())) if assembler else ()
        if not (assembler and ratings):
            remedy = " ".join(self.notes) + " Check which column holds them (--label)."
            raise InputError("There are no labels.", remedy.strip(), file=name)
        pairs = None
        if self._pairs:
            pairs = [self._pairs.get(item) or Pair(item, "", "", "") for item in assembler.items]
        return LabelledData(name, ratings, pairs, notes=(*self.notes, *assembler.notes))

    def _read_table(self, table: Table, owner: str, *, alone: bool) -> None:
        layout = find_layout(table, self.options, alone=alone)
        if layout.flags:
            rename = Renaming(self.options.merge)
            names = filter(None, (rename(table.columns[index]) for index in layout.flags))
            labels = {"multi_label": True, "categories": [*self.options.categories, *names]}
            self.options = self.options.model_copy(update=labels)
        separate = alone and layout.annotator is None and layout.question is None
        self._read_rows(RowReader(table, layout, owner, separate=separate and not layout.people))
        self.notes.append(f"{table.name} was read as {layout.description(table)}.")
        if layout.item is None and layout.text is None and not alone:
            self.notes.append(f"{table.name} has no ids, so its rows were matched by position.")

    def _read_export(self, export: Export, owner: str, *, by_file: bool) -> None:
        table = export.table
        own = {"item": "item", "annotator": "annotator", "question": "question", "label": "label"}
        layout = find_layout(table, self.options.model_copy(update=own), alone=False)
        reader = RowReader(table, layout, owner, separate=False)
        reader.by_file |= by_file
        self._read_rows(reader)
        whose = f", of the annotator “{owner}”: other files have its user id too" if by_file else ""
        self.notes.append(f"{table.name} was read as a {export.tool} export{whose}.")
        for reason, count in export.left_out.items():
            self.notes.append(f"Records of {table.name} left out as {reason}: {count:,}.")

    def _read_rows(self, reader: RowReader) -> None:
        self.layouts.append(reader.layout)
        self.found.read(reader.table, reader.judgements(), self.progress)
        self._pairs = reader.pairs() | self._pairs
        self.notes += reader.notes
