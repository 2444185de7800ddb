"""Parses from any other parser, brought as CoNLL-U and matched to pairs by their characters."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

from analysis.data.pair import Pair
from analysis.errors import InputError
from analysis.language.codes import supported_language
from analysis.language.numbers import normalise_numbers
from analysis.language.parse import Parse, Row

_COLUMNS = 10
_NumberedLine = tuple[int, str]


class ImportedParses:
    """The sentences of a CoNLL-U file. They need no ids, and may come in any order."""

    def __init__(self, content: bytes | str, language: str, name: str = "") -> None:
        self.language = supported_language(language)
        self.name = name
        self.sentences: list[list[Row]] = []
        self._by_characters: dict[str, list[Row]] = {}
        for block in _blocks(self._decoded(content)):
            spellings, rows = self._sentence(block)
            if rows:
                self.sentences.append(rows)
                self._by_characters |= dict.fromkeys(map(_characters, spellings), rows)
        if not self.sentences:
            raise InputError("The file holds no parsed sentence.", file=name)
        self._lengths = sorted({len(key) for key in self._by_characters if key}, reverse=True)

    def find(self, text: str) -> Parse | None:
        """The parse of a text that is one sentence of the file, or several in a row."""
        wanted = _characters(text)
        reached: dict[int, list[list[Row]]] = {0: []}
        pending = [0]
        while pending and len(wanted) not in reached:
            start = pending.pop()
            for end in (start + length for length in self._lengths):
                if end > len(wanted) or end in reached:
                    continue
                if rows := self._by_characters.get(wanted[start:end]):
                    reached[end] = [*reached[start], rows]
                    pending.append(end)
        sentences = reached.get(len(wanted))
        return None if sentences is None else Parse.from_rows(sentences, self.language)

    def parse_pairs(self, pairs: Sequence[Pair]) -> list[tuple[Parse, Parse]]:
        return [(self._needed(pair, "text"), self._needed(pair, "hypothesis")) for pair in pairs]

    def _needed(self, pair: Pair, side: str) -> Parse:
        if (parse := self.find(getattr(pair, side))) is None:
            raise InputError(
                f"There is no parse for the {side} of pair {pair.name}.",
                "Parse every text and hypothesis exactly as it is written.",
                file=self.name,
            )
        return parse

    def _decoded(self, content: bytes | str) -> str:
        try:
            return content if isinstance(content, str) else content.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            raise InputError(
                "CoNLL-U must be UTF-8, and this file is not.", "Save it as UTF-8.", file=self.name
            ) from error

    def _sentence(self, block: list[_NumberedLine]) -> tuple[list[str], list[Row]]:
        """How the sentence may be written in a pair, and its rows."""
        stated = [line.partition("=")[2] for _, line in block if line.startswith("# text =")]
        rows: list[Row] = []
        surface, covered = "", 0
        for number, line in block:
            if line.startswith("#"):
                continue
            cells = line.split("\t")
            if len(cells) != _COLUMNS:
                raise self._error(number, f"It has {len(cells)} tab-separated columns, not 10.")
            position, form, lemma, upos, _, _, head, deprel, _, _ = cells
            _, is_range, last = position.partition("-")
            if is_range and _is_number(last):
                surface, covered = surface + form, int(last)
            elif "." not in position:
                if position != str(len(rows) + 1):
                    raise self._error(number, f"Word {len(rows) + 1} was expected here.")
                if not _is_number(head) or "_" in (upos, deprel):
                    raise self._error(number, "The word lacks its UPOS, HEAD or DEPREL.")
                surface += form if int(position) > covered else ""
                lemma = form if lemma == "_" else lemma
                if upos == "NUM":
                    form = lemma = normalise_numbers(form, self.language)
                rows.append((form, lemma, upos.upper(), int(head), deprel.lower()))
        if not _is_tree(rows):
            raise self._error(block[0][0], "The heads of this sentence do not form a tree.")
        return [surface, *stated], rows

    def _error(self, line: int, cause: str) -> InputError:
        return InputError(
            cause, "Give the parser's CoNLL-U output.", file=self.name, place=f"line {line}"
        )


def _blocks(content: str) -> Iterator[list[_NumberedLine]]:
    lines = enumerate((line.rstrip("\r") for line in content.split("\n")), start=1)
    for filled, block in groupby(lines, key=lambda line: bool(line[1].strip())):
        if filled:
            yield list(block)


def _characters(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())


def _is_number(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 9


def _is_tree(rows: list[Row]) -> bool:
    children: dict[int, list[int]] = {}
    for position, row in enumerate(rows, start=1):
        children.setdefault(row[3], []).append(position)
    reached = [0]
    for position in reached:
        reached += children.get(position, [])
    return len(reached) == len(rows) + 1


def read_parses(paths: Iterable[Path], language: str) -> list[ImportedParses]:
    """Each file stands for one parser."""
    return [ImportedParses(path.read_bytes(), language, path.name) for path in paths]
