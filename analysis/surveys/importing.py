"""Answers collected elsewhere: a row for each respondent and a column for each pair."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal

from pydantic import Field

from analysis.data.pair import Pair
from analysis.formats.columns import fold, listing, require_named
from analysis.formats.gold import Meaning, meanings_of
from analysis.formats.labels.spellings import is_missing, spelling
from analysis.formats.table import Row, Setting, Table, TableOptions
from analysis.surveys.design import (
    LONGEST_REPLY,
    MOST_PAIRS,
    BackgroundQuestion,
    SurveyDesign,
    number_in,
)
from analysis.surveys.responses import Person, Reply

MOST_RESPONDENTS = 100_000
MOST_VALUES = 30
_YES = {"yes", "y", "true", "ja", "oui", "sì", "si", "sí", "是", "对", "對"}
_NO = {"no", "n", "false", "nee", "nein", "non", "否", "不是"}
_USUAL: dict[str, set[str]] = {
    "age": {"age", "leeftijd", "年齡"},
    "native": {"native", "nativespeaker", "moedertaal"},
}


class ResponseOptions(TableOptions):
    pairs: dict[str, Setting] = Field(
        default_factory=dict, description="By column: the id of its pair, or empty for none."
    )
    values: dict[str, Meaning] = Field(default_factory=dict, description="What answers mean.")
    native: Setting | None = Field(
        default=None, description="The column that says yes for natives."
    )
    background: list[str] | None = Field(
        default=None, max_length=49, description="Columns to keep."
    )


@dataclass
class ResponseReader:
    """`pairs` and `values` fill as the table is read, so a preview can show them."""

    table: Table
    options: ResponseOptions
    pairs: dict[int, Pair] = field(default_factory=dict)
    values: dict[str, str | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        top = [cells for _, cells in islice(self.table.rows(), 2)]
        # Qualtrics adds a row with the questions' texts and one with their ids.
        qualtrics = len(top) == 2 and top[1][0].startswith('{"ImportId"')
        self._headers = 2 * qualtrics
        self.prompts = top[0] if qualtrics else self.table.columns
        self._native = self._usual("native", self.options.native)

    @property
    def native(self) -> str:
        return "" if self._native is None else self.table.columns[self._native]

    @property
    def background(self) -> list[int]:
        if self.options.background is not None:
            return [require_named(self.table, name) for name in self.options.background]
        return [index for index in [self._usual("age", None)] if index is not None]

    def match(self, candidates: Iterable[Pair]) -> None:
        """A column is a pair's if it has its id, or quotes its hypothesis, and fits no other."""
        named = {require_named(self.table, c): name for c, name in self.options.pairs.items()}
        by_name: dict[str, list[int]] = defaultdict(list)
        for index, column in enumerate(self.table.columns):
            by_name[_id_key(named.get(index, column))].append(index)
        prompts = [fold(html.unescape(re.sub("<[^<>]*>", "", each))) for each in self.prompts]
        everything = "\n".join(prompts)
        fits: dict[int, list[tuple[int, Pair]]] = defaultdict(list)
        for pair in candidates:
            for strength, name in ((4, pair.name), (3, pair.id)):
                for index in by_name.get(_id_key(name), ()):
                    fits[index].append((strength, pair))
            if len(hypothesis := fold(pair.hypothesis)) > 3 and hypothesis in everything:
                for index, prompt in enumerate(prompts):
                    if index not in named and hypothesis in prompt:
                        fits[index].append((1 + (fold(pair.text) in prompt), pair))
        for index, found in sorted(fits.items()):
            top = max(strength for strength, _ in found)
            if len(best := [pair for strength, pair in found if strength == top]) == 1:
                self.pairs[index] = best[0]
        self._check_matches({index: name for index, name in named.items() if name})

    def people(self) -> tuple[SurveyDesign, list[Person]]:
        self._learn_values()
        columns, kept = self.table.columns, self.background
        people = [self._person(number, row, kept) for number, row in enumerate(self._rows(), 1)]
        questions = [BackgroundQuestion(key="native", kind="yes-no")] * (self._native is not None)
        for index in kept:
            given = (person.background[columns[index][:200]] for person in people)
            numeric = all(number_in(reply) is not None for reply in given if reply)
            kind: Literal["number", "text"] = "number" if numeric else "text"
            prompt = (self.prompts[index] or columns[index])[:2000]
            questions.append(BackgroundQuestion(key=columns[index][:200], kind=kind, prompt=prompt))
        meanings = set(self.values.values())
        three_way = bool(meanings & {"neutral", "contradiction"})
        if three_way and "non-entailment" in meanings:
            cause = "Some answers are two-way and some three-way."
            raise self.table.error(cause, "Say again what each answer means.")
        return SurveyDesign(background=tuple(questions), three_way=three_way), people

    def _rows(self) -> Iterator[Row]:
        for count, (line, cells) in enumerate(islice(self.table.rows(), self._headers, None)):
            if count >= MOST_RESPONDENTS:
                raise self.table.error(f"There are more than {MOST_RESPONDENTS:,} respondents.")
            yield line, cells

    def _usual(self, key: str, chosen: str | None) -> int | None:
        if chosen is not None:
            return require_named(self.table, chosen) if chosen else None
        found = (i for i, name in enumerate(self.table.columns) if fold(name) in _USUAL[key])
        return next(found, None)

    def _check_matches(self, named: dict[int, str]) -> None:
        for index in named.keys() - self.pairs.keys():
            cause = f"“{named[index]}” is not the id of exactly one pair with a gold label."
            raise self.table.error(cause, "Write it with its split, as in dev/23.")
        if not 0 < len(self.pairs) <= MOST_PAIRS:
            raise self.table.error("No column is matched to a pair.", "Give each its pair's id.")
        uses = Counter(pair.name for pair in self.pairs.values())
        if twice := [name for name, count in uses.items() if count > 1]:
            cause = f"Several columns are matched to {listing(twice, 5)}."
            raise self.table.error(cause, "Clear the id of all but one.")

    def _learn_values(self) -> None:
        lines: dict[str, int] = {}
        for line, cells in self._rows():
            for index in self.pairs:
                if not is_missing(cells[index]) and len(lines) < MOST_VALUES:
                    lines.setdefault(spelling(cells[index]), line)
        english = ["yes" if v in _YES - {"y"} else "no" if v in _NO - {"n"} else v for v in lines]
        chosen = {spelling(value): meaning for value, meaning in self.options.values.items()}
        for value, usual in zip(lines, meanings_of(english), strict=True):
            self.values[value] = chosen.get(value) or usual
        for value in (value for value, meaning in self.values.items() if meaning is None):
            cause = f"It is not known what the answer “{value[:60]}” means."
            raise self.table.error(cause, "Say what it means.", lines[value])
        if not lines:
            raise self.table.error("The matched columns hold no answers.")

    def _person(self, number: int, row: Row, kept: list[int]) -> Person:
        line, cells = row
        columns = self.table.columns
        background = {columns[index][:200]: cells[index][:LONGEST_REPLY] for index in kept}
        if self._native is not None and (native := spelling(cells[self._native])):
            if native not in _YES | _NO:
                cause = f"“{native[:60]}” under “{self.native}” is neither yes nor no."
                raise self.table.error(cause, "Correct it, or choose no such column.", line)
            background["native"] = "yes" if native in _YES else "no"
        replies = []
        for question, index in enumerate(self.pairs):
            meaning = (
                "none" if is_missing(cells[index]) else self.values.get(spelling(cells[index]))
            )
            if meaning is None:
                cause = f"There are more than {MOST_VALUES} different answers."
                raise self.table.error(cause, "Check which columns are matched.", line)
            replies += [Reply(question, meaning)] * (meaning != "none")
        return Person(f"R{number}", self._finished(cells) and bool(replies), background, replies)

    def _finished(self, cells: list[str]) -> bool:
        """As Qualtrics, Alchemer and LimeSurvey mark it. Google Forms keeps only whole answers."""
        marks = dict(zip(map(fold, self.table.columns), map(spelling, cells), strict=False))
        if "finished" in marks:
            return marks["finished"] in _YES | {"1"}
        if marks.get("status") in ("partial", "disqualified"):
            return False
        return marks.get("submitdate", marks.get("datesubmitted")) != ""


def _id_key(name: str) -> str:
    return re.sub(r"[\s/_-]+", "/", name.strip().casefold())
