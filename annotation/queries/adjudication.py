"""What an adjudicator may read: texts and nameless answers, but no gold, id or attribute."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import orjson
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from annotation.models.answers import Annotation
from annotation.models.decisions import Decision
from annotation.models.studies import Item, Participant, Study
from annotation.queries.snapshots import counted_answers


def peoples_answers(study: Study) -> QuerySet[Annotation]:
    return counted_answers(study).exclude(assignment__participant__kind=Participant.Kind.MODEL)


def standing_decisions(study: Study) -> QuerySet[Decision]:
    return Decision.objects.filter(item__study=study, current=True)


@dataclass(frozen=True)
class Docket:
    """`answers` has the distinct answers, as JSON text, of each item that is fully labelled."""

    answers: dict[int, set[str]]
    decided: set[int]

    def items(self, show: str, question: str = "", label: str = "") -> list[int]:
        """With a label, only the items on which some chose it and some did not."""

        @cache
        def holds(answer: str) -> bool:
            return label in orjson.loads(answer).get(question, ())

        return [
            item
            for item, given in sorted(self.answers.items())
            if show
            == (
                "decided" if item in self.decided else "disputed" if len(given) > 1 else "unanimous"
            )
            and (not label or len(set(map(holds, given))) > 1)
        ]


def docket_of(study: Study) -> Docket:
    """While a study is not closed, an item that still awaits an annotator is left out."""
    rows = peoples_answers(study)
    if study.state != Study.State.CLOSED:
        waiting = Item.objects.filter(study=study, assignments__state="held")
        rows = rows.filter(assignment__item__free=0).exclude(assignment__item__in=waiting)
    answers = defaultdict(set)
    for item, answer in rows.values_list("assignment__item", Cast("answer", TextField())):
        answers[item].add(answer)
    return Docket(answers, set(standing_decisions(study).values_list("item", flat=True)))


def cases(study: Study, item_ids: Sequence[int]) -> list[dict[str, Any]]:
    answers = defaultdict(list)
    # Tokens are random, so an answer's place does not tell whose it is.
    given = (
        peoples_answers(study).filter(assignment__item__in=item_ids).order_by("assignment__token")
    )
    for row in given.values("assignment__item", "answer", "note", "evidence"):
        answers[row["assignment__item"]].append(row)
    decisions = {row.item_id: row for row in standing_decisions(study).filter(item__in=item_ids)}
    pairs = study.items.filter(pk__in=item_ids).order_by("pk")
    return [
        {
            "id": pk,
            "text": text,
            "hypothesis": hypothesis,
            "answers": answers[pk],
            "decision": decisions.get(pk),
        }
        for pk, text, hypothesis in pairs.values_list("pk", "pair__text", "pair__hypothesis")
    ]
