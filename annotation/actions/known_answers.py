"""Practice pairs and hidden check pairs."""

import random

from django.db import transaction

from analysis.data.scheme import Answer
from analysis.errors import InputError
from annotation.actions.audit import record
from annotation.actions.grading import regrading
from annotation.actions.study_counts import mark_changed, recount
from annotation.models.datasets import Pair
from annotation.models.people import User
from annotation.models.studies import Item, Study

_GIVEN_OUT = "This pair has already been given to an annotator."


@transaction.atomic
def set_known_answer(
    actor: User | None, study: Study, pair: Pair, kind: str, expected: Answer, explanation: str
) -> Item:
    """A pair that was real work stops being so: its answer is no longer in question."""
    if study.imported:
        raise InputError("An imported study has no practice or check pairs.")
    expected = study.scheme.parsed.complete_answer(expected)
    with regrading(study):
        item, _ = Item.objects.select_for_update().get_or_create(study=study, pair=pair)
        if item.kind != kind and item.assignments.exists():
            raise InputError(_GIVEN_OUT, "Choose another pair.")
        item.kind, item.expected, item.explanation = kind, expected, explanation
        item.planned = item.wanted = item.free = 0
        item.save()
    _note_change(actor, study, f"Set a {kind} pair of “{study.name}”.")
    return item


@transaction.atomic
def remove_known_answer(actor: User, item: Item) -> None:
    """A pair that was taken from the study's real work goes back to it."""
    if Item.objects.select_for_update().get(pk=item.pk).assignments.exists():
        raise InputError(_GIVEN_OUT, "Its known answer can still be corrected.")
    study = item.study
    if item.rank:
        quota = study.annotators_per_pair if random.random() < study.overlap else 1
        Item.objects.filter(pk=item.pk).update(
            kind=Item.Kind.WORK,
            expected=None,
            explanation="",
            planned=quota,
            wanted=quota,
            free=quota,
        )
    else:
        item.delete()
    _note_change(actor, study, f"Removed a {item.kind} pair from “{study.name}”.")


def _note_change(actor: User | None, study: Study, summary: str) -> None:
    recount(study)
    mark_changed(study)
    record(study.project_id, actor, "known_answer.changed", summary)
