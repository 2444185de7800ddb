"""Which split a file or a row belongs to."""

import re
from functools import lru_cache
from pathlib import PurePath

_USUAL = ("train", "dev", "test", "trial", "validation", "valid", "val")
_IN_NAME = re.compile(r"(train|dev|test|trial|validation|valid|val)(?:ing|elopment)?(?:set)?")


def split_of_file(name: str) -> str:
    """
    >>> [split_of_file(name) for name in ("RTE3-TEST-GOLD.xml", "devset.xml", "latest.csv")]
    ['test', 'dev', '']
    """
    words = re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", PurePath(name).stem)
    found = {match[1] for word in words if (match := _IN_NAME.fullmatch(word.lower()))}
    return found.pop() if len(found) == 1 else ""


@lru_cache(maxsize=1000)
def split_named(value: str) -> str:
    """`TRAIN` in a column is the same split as `train` in a file's name."""
    return value.lower() if value.lower() in _USUAL else value
