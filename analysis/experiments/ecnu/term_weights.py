"""tf-idf, with document frequencies from the training sentences alone."""

import math
from collections import Counter
from collections.abc import Sequence

from scipy.sparse import csr_array

Sentence = Sequence[str]


class TermWeights:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        counts = Counter(term for sentence in sentences for term in dict.fromkeys(sentence))
        self._unseen = math.log(len(sentences) + 1)
        self._idf = {term: self._unseen - math.log(count + 1) for term, count in counts.items()}
        self._column = {term: column for column, term in enumerate(counts)}

    def weigh(self, sentence: Sentence) -> dict[str, float]:
        """A term that training never saw gets the highest idf."""
        return {
            term: count * self._idf.get(term, self._unseen)
            for term, count in Counter(sentence).items()
        }

    def matrix(self, sentences: Sequence[Sentence]) -> csr_array:
        """Sentences × the training vocabulary."""
        values: list[float] = []
        columns: list[int] = []
        ends = [0]
        for sentence in sentences:
            known = self.weigh([term for term in sentence if term in self._column])
            values += known.values()
            columns += (self._column[term] for term in known)
            ends.append(len(columns))
        shape = (len(sentences), len(self._column))
        return csr_array((values, columns, ends), shape=shape, dtype=float)
