"""The judgements in a table's rows, and the pairs that they are about."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from operator import itemgetter

import orjson

from analysis.data.pair import Pair, pair_name
from analysis.formats import limits
from analysis.formats.columns import listing
from analysis.formats.delimited import unguarded
from analysis.formats.gold import OTHER_GOLD, GoldColumn
from analysis.formats.labels.judgements import Judgement
from analysis.formats.labels.layout import WRITTEN_NO, Layout
from analysis.formats.labels.spellings import is_missing, listed, spelling
from analysis.formats.pair_columns import AttributeColumns
from analysis.formats.splits import split_named
from analysis.formats.table import Table, cell_text

_ABSENT = {"", *WRITTEN_NO}
_TOTALS = {"total", "totals", "grand total", "totaal", "合計", "總計", "合计"}
_PRESENT = {"1", "true", "yes", "y", "x"}


class RowReader:
    """`owner` is the annotator of a file that names none.

    With `separate`, no other source will label these items, so a row whose id was used for another
    text is an item of its own.
    """

    def __init__(self, table: Table, layout: Layout, owner: str, *, separate: bool) -> None:
        self.table, self.layout, self.owner, self.separate = table, layout, owner, separate
        self.by_file = layout.annotator is None
        self._first: dict[str, list[str]] = {}
        self._varying: set[int] = set()
        self._copies: Counter[str] = Counter()
        self._counts = self._unmarked = 0
        self._totals: list[str] = []
        self._flag_values: dict[str, bool] = {}
        self._described = [i for i in range(len(table.columns)) if i not in layout.taken]
        self._described += [
            i for i in (layout.text, layout.hypothesis, layout.gold) if i is not None
        ]
        self._keeps_rows = bool(self._described) or layout.split is not None

    def judgements(self) -> Iterator[Judgement]:
        layout, names = self.layout, self.table.columns
        for position, (line, cells) in enumerate(self.table.rows(), 1):
            if layout.label is None and cells[0].casefold() in _TOTALS and layout.text != 0:
                self._totals.append(self.table.place(line))
                continue
            item = self._item(cells, position, line)
            question = "" if layout.question is None else cells[layout.question]
            who = self.owner if self.by_file else cells[layout.annotator or 0]
            if layout.people:
                for index in layout.people:
                    yield item, names[index], cells[index], question, line
            elif layout.listed is not None:
                for slot, label in enumerate(self._list(cells[layout.listed], line), 1):
                    yield item, f"slot {slot}", label, question, line
            elif layout.label is None:
                yield item, who, self._flagged(cells, line), question, line
            elif cells[layout.label][:2] in ('{"', "{}"):
                for name, labels in self._answers(cells[layout.label], line).items():
                    yield item, who, cell_text(labels), name, line
            else:
                yield item, who, cells[layout.label], question, line

    def pairs(self) -> dict[str, Pair]:
        """By item. A column that differs between the rows of one item is not about the pair."""
        layout = self.layout
        attributes = AttributeColumns(self.table, layout.taken | self._varying)
        golds = self._entailment_labels()
        pairs = {}
        for item, cells in self._first.items():
            text, hypothesis, gold, split = (
                "" if index is None else unguarded(cells[index])
                for index in (layout.text, layout.hypothesis, layout.gold, layout.split)
            )
            split, more = split_named(split), attributes.of(cells)
            if golds is None and not is_missing(gold):
                more[OTHER_GOLD] = gold
            source_id = item.removeprefix(f"{split}/") if split else item
            label = (golds or {}).get(gold)
            pairs[item] = Pair(source_id, split, text, hypothesis, label, more)
        return pairs

    @property
    def notes(self) -> Iterator[str]:
        if self._copies:
            yield (
                f"{self.table.name} repeats the ids {listing(self._copies, 10)}. Each of those "
                "rows counts as an item of its own, with #2 added."
            )
        if self._totals:
            yield f"Left out of {self.table.name} as a row of totals: {self._totals[0]}."
        if self._unmarked:
            reading = "missing" if self.layout.blank_is_missing else "“nothing applies”"
            yield (
                f"Rows of {self.table.name} with no flag filled in, read as {reading}: "
                f"{self._unmarked:,}."
            )
        if self._counts:
            yield f"Flags above 1 in {self.table.name}, read as present: {self._counts:,}."

    def _item(self, cells: list[str], position: int, line: int) -> str:
        layout = self.layout
        if layout.item is not None:
            item = cells[layout.item]
        elif layout.text is not None and not self.separate:
            sides = (cells[i] for i in (layout.text, layout.hypothesis) if i is not None)
            item = named_by_content(" → ".join(sides))
        else:
            item = str(position)
        if layout.split is not None:
            split = split_named(cells[layout.split])[: limits.MOST_SPLIT_CHARACTERS]
            item = item and pair_name(split, item)
        if not self._keeps_rows:
            return item
        first = self._first.setdefault(item, cells)
        if first is not cells and self.separate and layout.text is not None:
            self._copies[item] += 1
            item = f"{item}#{self._copies[item] + 1}"
            self._first[item] = cells
        elif first is not cells and self._described:
            self._compare(first, cells, item, line)
        return item

    def _compare(self, first: list[str], cells: list[str], item: str, line: int) -> None:
        described = itemgetter(*self._described)
        if described(first) == described(cells):
            return
        for index in [i for i in self._described if spelling(first[i]) != spelling(cells[i])]:
            if index not in self.layout.taken:
                self._varying.add(index)
                self._described.remove(index)
            elif first[index] and cells[index]:
                raise self.table.error(
                    f"The item “{item[:60]}” has another “{self.table.columns[index]}” here "
                    "than in an earlier row.",
                    "Correct it, or choose the column that tells items apart (--item).",
                    line,
                )
            first[index] = first[index] or cells[index]

    def _flagged(self, cells: list[str], line: int) -> str:
        if not any(cells[index] for index in self.layout.flags):
            self._unmarked += 1
            return "" if self.layout.blank_is_missing else "[]"
        chosen = []
        for index in self.layout.flags:
            if (cell := cells[index]) not in self._flag_values:
                value = spelling(cell)
                if value.isdecimal() and value not in _ABSENT | _PRESENT:
                    self._counts += 1
                    chosen.append(self.table.columns[index])
                    continue
                if value not in _ABSENT | _PRESENT:
                    cause = f"“{self.table.columns[index]}” holds “{cell[:60]}”, not 0 or 1."
                    raise self.table.error(cause, "Correct it, or leave the column out.", line)
                self._flag_values[cell] = value in _PRESENT
            if self._flag_values[cell]:
                chosen.append(self.table.columns[index])
        return cell_text(chosen)

    def _list(self, cell: str, line: int) -> list[str]:
        labels = listed(cell) if cell else []
        if labels is None or any(label[:1] == "{" for label in labels):
            cause = f"“{cell[:60]}” is not a list of labels."
            raise self.table.error(cause, 'Write it as ["a", "b"].', line)
        return labels

    def _answers(self, cell: str, line: int) -> dict[str, object]:
        try:
            return orjson.loads(cell)
        except ValueError as error:
            cause = f"“{cell[:60]}” is not a JSON object of questions and labels."
            raise self.table.error(cause, "Correct it.", line) from error

    def _entailment_labels(self) -> dict[str, str | None] | None:
        """What each gold value means, or None where they are not all entailment labels."""
        if (index := self.layout.gold) is None:
            return {}
        column = GoldColumn(self.table, index, {})
        meanings = {cells[index]: column.meaning(cells[index]) for cells in self._first.values()}
        if None in meanings.values():
            return None
        return {value: None if meant == "none" else meant for value, meant in meanings.items()}


def named_by_content(content: str) -> str:
    """A name for an item that has no id: its start, and a digest if that leaves some out."""
    content = " ".join(content.split())
    if len(content) <= 60:
        return content
    return f"{content[:45]}… {hashlib.sha256(spelling(content).encode()).hexdigest()[:12]}"
