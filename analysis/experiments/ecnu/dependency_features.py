"""Whether words that the hypothesis connects are also connected in the text."""

from itertools import pairwise

from analysis.experiments.ecnu.thesis_features import share
from analysis.language.parse import ROOT, Word
from analysis.language.word_links import WordLinks

# A word repeated more often tells nothing more, and the work grows with the square.
_COUNTERPARTS = 4


def dependency_overlap(pair: WordLinks) -> dict[str, float]:
    content = {word.position for word in pair.hypothesis_content}
    links = {position: words[:_COUNTERPARTS] for position, words in pair.links.items()}
    edges = [word for word in pair.hypothesis_content if word.head in content]
    linked = [word for word in edges if links[word.position] and links[word.head]]
    distances = [
        min(pair.text.distance(a, b) for a in links[word.position] for b in links[word.head])
        for word in linked
    ]
    same = sum(
        any(
            other.head == head.position and other.relation == word.relation
            for other in links[word.position]
            for head in links[word.head]
        )
        for word in linked
    )
    found = [word for word in pair.hypothesis_content if links[word.position]]
    gaps = [
        min(abs(a.position - b.position) for a in links[one.position] for b in links[two.position])
        for one, two in pairwise(found)
    ]
    roles = {(_role(word), _role(links[word.position][0])) for word in found}
    return {
        "dependenciesSame": share(same, len(edges)),
        "dependenciesNear": share(sum(distance <= 2 for distance in distances), len(edges)),
        "dependencyStretch": share(sum(distances), len(distances)),
        "dependencyStretchMax": max(distances, default=0),
        "wordGap": share(sum(min(gap, 15) for gap in gaps), len(gaps)),
        "rootAdded": any(word.head == ROOT for word in pair.added),
        "subjectAdded": any(_role(word) == "agent" for word in pair.added),
        "objectAdded": any(_role(word) == "patient" for word in pair.added),
        "rolesSwapped": {("agent", "patient"), ("patient", "agent")} <= roles,
    }


def _role(word: Word) -> str:
    if word.deprel in ("nsubj", "obl:agent"):
        return "agent"
    return "patient" if word.deprel in ("obj", "nsubj:pass") else ""
