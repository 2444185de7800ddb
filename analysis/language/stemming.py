"""Snowball stems."""

from functools import lru_cache

import snowballstemmer

from analysis.language.chinese import simplified
from analysis.language.codes import is_chinese

# `dutch_porter` is the algorithm that NLTK, and so Doornkamp (2016), calls Dutch.
_ALGORITHMS = {"en": "english", "nl": "dutch_porter"}


@lru_cache(maxsize=100_000)
def stem(word: str, language: str) -> str:
    """The lower-case stem. Chinese has no inflection, so its stem is its simplified spelling.

    >>> stem("Running", "en"), stem("Katten", "nl"), stem("沒有", "zh-hant")
    ('run', 'kat', '没有')
    """
    if is_chinese(language):
        return simplified(word.lower())
    # A stemmer keeps state while it works, so threads cannot share one.
    return snowballstemmer.stemmer(_ALGORITHMS[language]).stemWord(word.lower())
