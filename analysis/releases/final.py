"""Each pair's final labels: the adjudicator's, or else a merge."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any

from analysis.consensus.merges import Merged, Method, merge_all, name_of
from analysis.data.labelled import LabelledData
from analysis.data.pair import GOLD_LABELS, Pair
from analysis.data.scheme import Question
from analysis.formats.gold import gold_of


def column_of(question: Question, questions: Sequence[Question]) -> str:
    return "label" if len(questions) == 1 else f"label_{question.key}"


@dataclass(frozen=True)
class Final:
    """`labels` is by column: a list, one label, or None where the merge settles nothing."""

    pair: Pair
    labels: dict[str, Any]
    settled_by: str
    answers: int
    # The column that judges entailment, if there is one.
    verdict: str | None

    def record(self) -> dict[str, Any]:
        pair = self.pair
        about = {
            "id": pair.id,
            "split": pair.split,
            "text": pair.text,
            "hypothesis": pair.hypothesis,
        }
        how = {
            "settled_by": self.settled_by,
            "answers": self.answers,
            "original_gold": gold_of(pair),
        }
        return about | self.labels | how

    def as_pair(self) -> Pair:
        """For RTE XML. An entailment label becomes the gold, even where none was settled."""
        labels = {
            c: "|".join(v) if isinstance(v, list) else v or "" for c, v in self.labels.items()
        }
        attributes = {name.replace("label", "final", 1): value for name, value in labels.items()}
        gold = self.pair.gold
        if self.verdict:
            attributes["original_gold"], label = gold or "", self.labels[self.verdict]
            gold = label if label in GOLD_LABELS else None
        return replace(self.pair, gold=gold, attributes=self.pair.attributes | attributes)


def final_labels(data: LabelledData, method: Method, k: int) -> Iterator[Final]:
    """With the method `adjudicated`, only decided pairs are given."""
    questions = [ratings.question for ratings in data.ratings]
    merged, counted = merge_all(data, method, k), merge_all(data, "or")
    decided = merge_all(data, "adjudicated") if data.adjudicated else []
    verdicts = (q for q in questions if not q.multi_label and set(q.label_keys) & set(GOLD_LABELS))
    verdict = next((column_of(question, questions) for question in verdicts), None)
    for row, pair in enumerate(data.pairs or ()):
        ruled = any(each.answers[row] for each in decided)
        source = decided if ruled else merged
        if any(each.answers[row] for each in source):
            labels = {column_of(m.question, questions): _label(m, row) for m in source}
            how = "adjudicated" if ruled else name_of(method, k).lower()
            how += ", with a tie" * any(each.tied[row].any() for each in source)
            answers = max(int(each.answers[row]) for each in counted)
            yield Final(pair, labels, how, answers, verdict)


def _label(merged: Merged, row: int) -> Any:
    held = list(compress(merged.question.label_keys, merged.holds[row]))
    if merged.question.multi_label:
        return held if merged.answers[row] else None
    return held[0] if len(held) == 1 else None
