"""A study's rows as LabelledData, the input of every analysis."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import orjson
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from analysis.data.labelled import LabelledData, pseudonym
from analysis.data.ratings import Ratings
from annotation.models.answers import Annotation, Assignment
from annotation.models.datasets import Pair
from annotation.models.decisions import Decision
from annotation.models.studies import Item, Participant, Study
from annotation.queries.pairs import pairs_by_row


def work_pairs(study: Study) -> QuerySet[Pair]:
    """In the order of a snapshot's items."""
    return Pair.objects.filter(items__study=study, items__kind=Item.Kind.WORK).order_by("position")


def counted_answers(study: Study) -> QuerySet[Annotation]:
    """The standing answers to real work: no skips, checks, late answers or excluded people."""
    return Annotation.objects.filter(
        current=True,
        assignment__state=Assignment.State.ANSWERED,
        assignment__participant__study=study,
        assignment__participant__excluded=False,
        assignment__item__kind=Item.Kind.WORK,
    )


def display_names(study: Study, *, pseudonymise: bool = False) -> dict[int, str]:
    """By participant id. A person has the same pseudonym in every report and export."""
    participants = list(study.participants.order_by("pk"))
    names = {participant.pk: participant.name for participant in participants}
    if pseudonymise:
        people = (row for row in participants if row.kind != Participant.Kind.MODEL)
        names |= {row.pk: pseudonym(index) for index, row in enumerate(people)}
    return names


@dataclass
class _Layer:
    """Answers as stored JSON text, which is decoded once for each distinct answer."""

    annotators: Sequence[str]
    item: list[int] = field(default_factory=list)
    annotator: list[int] = field(default_factory=list)
    answer: list[int] = field(default_factory=list)
    distinct: dict[str, int] = field(default_factory=dict)

    def add(self, item: int, annotator: int, answer: str) -> None:
        self.item.append(item)
        self.annotator.append(annotator)
        self.answer.append(self.distinct.setdefault(answer, len(self.distinct)))

    def ratings(self, study: Study, items: Sequence[str]) -> tuple[Ratings, ...]:
        order = np.lexsort((self.annotator, self.item))
        item, annotator, answer = (
            np.array(codes, dtype=np.intp)[order]
            for codes in (self.item, self.annotator, self.answer)
        )
        decoded = [orjson.loads(text) for text in self.distinct]
        parts = []
        for question in study.scheme.parsed.questions:
            chosen = [entry.get(question.key) for entry in decoded]
            given = np.array([labels is not None for labels in chosen], dtype=bool)[answer]
            answers = (chosen[code] for code in answer[given].tolist())
            parts.append(
                Ratings.from_answers(
                    question,
                    items,
                    self.annotators,
                    item[given],
                    annotator[given],
                    answers,
                    identified=study.identified,
                )
            )
        return tuple(parts)


def snapshot(study: Study, *, pseudonymise: bool = False) -> LabelledData:
    answer_text = Cast("answer", TextField())
    # One statement reads all answers, so they are of one moment even while people label.
    rows = list(
        counted_answers(study).values_list(
            "assignment__item__pair",
            "assignment__participant",
            "assignment__slot",
            "assignment__item__planned",
            answer_text,
        )
    )
    pairs = dict(pairs_by_row(work_pairs(study)))
    position = {row_id: index for index, row_id in enumerate(pairs)}
    names = display_names(study, pseudonymise=pseudonymise)
    participants = list(study.participants.order_by("pk"))
    present = {row[1] for row in rows}
    model_ids = {row.pk for row in participants if row.kind == Participant.Kind.MODEL}
    people, machines = (
        {pk: code for code, pk in enumerate(sorted(group))}
        for group in (present - model_ids, present & model_ids)
    )
    main, extra = (_Layer([names[pk] for pk in people]) for _ in range(2))
    models, decided = _Layer([names[pk] for pk in machines]), _Layer(["Adjudicated"])
    for pair_id, participant_id, slot, planned, answer in rows:
        if participant_id in machines:
            models.add(position[pair_id], machines[participant_id], answer)
        else:
            layer = extra if slot is not None and slot >= planned else main
            layer.add(position[pair_id], people[participant_id], answer)
    decisions = Decision.objects.filter(item__study=study, current=True)
    for pair_id, answer in decisions.values_list("item__pair", answer_text):
        decided.add(position[pair_id], 0, answer)
    items = [pair.name for pair in pairs.values()]
    return LabelledData(
        name=study.name,
        ratings=main.ratings(study, items),
        pairs=list(pairs.values()),
        extra=extra.ratings(study, items) if extra.item else (),
        models=models.ratings(study, items) if models.item else (),
        adjudicated=decided.ratings(study, items) if decided.item else (),
        # Notes on how files were read name the files and the annotators' columns.
        notes=(
            *(() if pseudonymise and study.imported else study.notes),
            *_notes(study, participants, names, present, len(extra.item)),
        ),
    )


def _notes(
    study: Study,
    participants: list[Participant],
    names: dict[int, str],
    present: set[int],
    extra: int,
) -> tuple[str, ...]:
    counted = [row for row in participants if row.pk in present]
    groups = {
        "These annotators are simulated, not people: {}.": [
            row for row in counted if row.kind == Participant.Kind.SIMULATED
        ],
        "Excluded from this analysis by a researcher: {}.": [
            row for row in participants if row.excluded
        ],
        "As researchers of the project, these annotators could have seen gold labels and others' "
        "answers: {}.": [row for row in counted if row.sighted],
    }
    notes = [
        sentence.format(", ".join(names[row.pk] for row in rows))
        for sentence, rows in groups.items()
        if rows
    ]
    if not study.blind:
        notes.append("This study was not blind: annotators were shown the gold label.")
    if extra:
        notes.append(
            f"{extra:,} answers were asked for only because the first annotators differed. "
            "They count in merges, but not in agreement, which they would bias."
        )
    return tuple(notes)
