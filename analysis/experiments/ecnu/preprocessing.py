"""From parses to the terms that the thesis's features count (its section 5.1.1)."""

from typing import NamedTuple

from analysis.language.parse import CONTENT_TAGS, Parse, words_of
from analysis.language.stemming import stem
from analysis.language.wordnet import Wordnet


class Terms(NamedTuple):
    """A sentence's terms and their universal tags, in parallel."""

    terms: list[str]
    tags: list[str]


def term_of(form: str, language: str, stemming: bool) -> str:
    return stem(form, language) if stemming else form.lower()


def preprocess(
    text: Parse, hypothesis: Parse, wordnet: Wordnet, *, stemming: bool, synonyms: bool
) -> tuple[Terms, Terms]:
    """With `synonyms`, a word of the text becomes its synonym from the hypothesis."""
    text_words, hypothesis_words = words_of(text), words_of(hypothesis)
    ours, theirs = (
        Terms([term_of(w.text, wordnet.language, stemming) for w in words], [w.upos for w in words])
        for words in (text_words, hypothesis_words)
    )
    if synonyms:
        shared = set(theirs.terms)
        candidates = [
            (term, wordnet.concepts(word))
            for term, word in zip(theirs.terms, hypothesis_words, strict=True)
            if word.upos in CONTENT_TAGS
        ]
        for position, word in enumerate(text_words):
            if word.upos in CONTENT_TAGS and ours.terms[position] not in shared:
                meanings = wordnet.concepts(word)
                found = (term for term, others in candidates if not meanings.isdisjoint(others))
                ours.terms[position] = next(found, ours.terms[position])
    return ours, theirs
