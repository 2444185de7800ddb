"""The paper's five rules, as it states them. Each gives the words and relations that fired."""

from collections.abc import Callable

from analysis.experiments.detection.relations import NOUNS, phrase_of, plain_relations
from analysis.language.parse import Parse, Word, words_of
from analysis.language.wordnet import Wordnet

PHENOMENA = (
    "Disconnected relation",
    "Exclusive argument",
    "Exclusive relation",
    "Missing argument",
    "Missing relation",
)
# For each phenomenon, in that order. It is present if there is any evidence.
Evidence = list[list[str]]
Rules = Callable[[Parse, Parse, Wordnet], Evidence]
Part = Word | str | None


def plain_rules(text: Parse, hypothesis: Parse, wordnet: Wordnet) -> Evidence:
    def same(first: Part, second: Part) -> bool:
        if isinstance(first, Word) and isinstance(second, Word):
            return first.stem == second.stem or wordnet.are_synonyms(first, second)
        return first == second

    def opposite(first: Part, second: Part) -> bool:
        both = isinstance(first, Word) and isinstance(second, Word)
        return both and wordnet.are_antonyms(first, second)  # type: ignore[arg-type]

    ours, theirs = (plain_relations(parse, wordnet.language) for parse in (text, hypothesis))
    words = words_of(text)
    stems = " ".join(word.stem for word in words)
    nouns = [word for word in words_of(hypothesis) if word.upos in NOUNS]
    lacking = [noun.text for noun in nouns if not any(same(noun, word) for word in words)]
    for compound in dict.fromkeys(tuple(phrase_of(hypothesis, noun)) for noun in nouns):
        if len(compound) > 1 and " ".join(word.stem for word in compound) not in stems:
            lacking.append(" ".join(word.text for word in compound))
    headed = [(h, t) for h in theirs for t in ours if same(h.header, t.header)]
    apart = [(h, t) for h, t in headed if not (same(h.first, t.first) or same(h.second, t.second))]
    # Read literally, the rule would hold for a hypothesis with no relation at all.
    disconnected = not lacking and {h for h, _ in apart} == set(theirs)
    return [
        [f"{h} but {t}" for h, t in apart if disconnected],
        [f"{h} but {t}" for h, t in headed if any(map(opposite, h[1:], t[1:]))],
        [
            f"{h} but {t}"
            for h in theirs
            for t in ours
            if all(map(same, h[1:], t[1:])) and opposite(h.header, t.header)
        ],
        lacking,
        [str(h) for h in theirs if not any(h == found for found, _ in headed)],
    ]
