"""Reads pairs from files of any supported format."""

from collections import Counter
from collections.abc import Iterable, Iterator

from analysis.data.pair import Pair, pair_name
from analysis.errors import InputError
from analysis.formats import limits
from analysis.formats.delimited import unguarded
from analysis.formats.gold import GoldColumn
from analysis.formats.opening import FilePath, open_table
from analysis.formats.pair_columns import AttributeColumns, PairOptions, find_pair_columns
from analysis.formats.splits import split_named, split_of_file
from analysis.formats.table import Table

_LINES_PER_FILE = 10**10


def read_pairs(paths: Iterable[FilePath], options: PairOptions | None = None) -> Iterator[Pair]:
    """Streams the pairs of all the files, and raises InputError at the first fault."""
    reader = PairReader(options or PairOptions())
    for path in paths:
        yield from reader.read(open_table(path, options))


class PairReader:
    """Remembers ids across files. `line` is that of the pair last read."""

    def __init__(self, options: PairOptions) -> None:
        self.options = options
        self.line = 0
        self._tables: list[tuple[str, str]] = []
        # A file and a line in one integer: a million tuples would take 60 MB more.
        self._origins: dict[str, int] = {}
        self._copies: Counter[str] = Counter()
        self._numbered: Counter[str] = Counter()

    def read(self, table: Table) -> Iterator[Pair]:
        self._tables.append((table.name, table.unit))
        found = find_pair_columns(table, self.options)
        attributes = AttributeColumns(table, set(vars(found).values()))
        gold = None if found.gold is None else GoldColumn(table, found.gold, self.options.gold_map)
        chosen = self.options.splits.get(table.name)
        split = split_of_file(table.name) if chosen is None else chosen.strip()
        self.line = 0
        for self.line, cells in table.rows():
            if found.split is not None and chosen is None:
                split = split_named(cells[found.split])
            if found.id is None:
                self._numbered[split] += 1
            source_id = str(self._numbered[split]) if found.id is None else cells[found.id]
            text, hypothesis = cells[found.text], cells[found.hypothesis]
            if table.kind == "CSV":
                source_id, text, hypothesis = map(unguarded, (source_id, text, hypothesis))
            self._check(table, source_id, split, text, hypothesis)
            label = None
            if gold and found.gold is not None:
                label = self._gold(table, gold, cells[found.gold])
            if source_id := self._claim(table, split, source_id):
                yield Pair(source_id, split, text, hypothesis, label, attributes.of(cells))
        if not self.line:
            raise table.error("The file has a header but no pairs.", "Choose another.")

    def _check(self, table: Table, source_id: str, split: str, text: str, hypothesis: str) -> None:
        for noun, value, most in (
            ("text", text, limits.MOST_TEXT_CHARACTERS),
            ("hypothesis", hypothesis, limits.MOST_TEXT_CHARACTERS),
            ("id", source_id, limits.MOST_ID_CHARACTERS - 10),
            ("split", split or "-", limits.MOST_SPLIT_CHARACTERS),
        ):
            if not value:
                cause = f"The {noun} is empty."
                raise table.error(cause, "Fill it in, or remove the pair.", self.line)
            if len(value) > most:
                cause = f"The {noun} is longer than {most:,} characters."
                raise table.error(cause, "Shorten it, or choose another column.", self.line)

    def _gold(self, table: Table, gold: GoldColumn, value: str) -> str | None:
        meaning = gold.meaning(value)
        if meaning is None:
            raise table.error(
                f"The gold label “{value[:60]}” is unknown.",
                f"Correct it, or say what it means (--gold-map {value[:60]}=…): entailment, "
                "neutral, contradiction, non-entailment or none.",
                self.line,
            )
        return None if meaning == "none" else meaning

    def _claim(self, table: Table, split: str, source_id: str) -> str:
        """The id under which to keep a pair, or "" to leave it out."""
        key = f"{split}\0{source_id}"
        if key in self._origins:
            if self.options.repeats == "first":
                return ""
            if self.options.repeats == "refuse":
                raise self._repeated(table, pair_name(split, source_id), self._origins[key])
            self._copies[key] += 1
            return self._claim(table, split, f"{source_id}#{self._copies[key] + 1}")
        if len(self._origins) >= limits.MOST_PAIRS:
            cause = f"There are more than {limits.MOST_PAIRS:,} pairs."
            raise table.error(cause, "Divide them among several data sets.", self.line)
        self._origins[key] = (len(self._tables) - 1) * _LINES_PER_FILE + self.line
        return source_id

    def _repeated(self, table: Table, name: str, origin: int) -> InputError:
        index, line = divmod(origin, _LINES_PER_FILE)
        file, unit = self._tables[index]
        first = f"{unit} {line}"
        remedy = "keep only the first (--repeats first), or keep both (--repeats rename)."
        if index == len(self._tables) - 1:
            remedy = f"Correct the id, {remedy}"
        else:
            first = f"{first} of {file}"
            remedy = f"Give each file its own split (--split FILE=NAME), {remedy}"
        return table.error(f"The id “{name}” is repeated: {first} has it too.", remedy, self.line)
