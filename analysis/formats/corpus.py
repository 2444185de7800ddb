"""A corpus: plain text, a sentence on each line."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from analysis.errors import InputError
from analysis.formats.text import read_lines

MOST_SENTENCES = 200_000
LONGEST_SENTENCE = 5000


def read_corpus(paths: Iterable[Path]) -> list[str]:
    lines = (line.strip() for path in paths for line in read_lines(path, None))
    sentences = list(islice(filter(None, lines), MOST_SENTENCES + 1))
    if len(sentences) > MOST_SENTENCES or max(map(len, sentences), default=0) > LONGEST_SENTENCE:
        raise InputError(
            f"A corpus takes {MOST_SENTENCES:,} lines of up to {LONGEST_SENTENCE:,} characters.",
            "Put each sentence on a line of its own, and use a part of a larger corpus.",
        )
    return sentences
