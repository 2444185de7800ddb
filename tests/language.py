"""The small Stanza models and the wordnets that tests run on."""

import os
from pathlib import Path

from analysis.language.parse import Parse
from analysis.language.resources import Resources
from tests.shared import ROOT, shared


def resources():
    cache = Path(os.environ.get("BLINDPAIR_CACHE_DIR") or ROOT / ".cache")
    return Resources(shared("language/stanza-tiny"), shared("language/wordnets"), cache)


def parse_of(sentence, language="en"):
    """An exact parse, from words written as form/lemma/UPOS/head/deprel."""
    cells = (word.split("/") for word in sentence.split())
    rows = [(form, lemma, upos, int(head), deprel) for form, lemma, upos, head, deprel in cells]
    return Parse.from_rows([rows], language)
