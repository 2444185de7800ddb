"""Settling disagreements. Decisions are a layer of their own, and no answer is touched."""

import uuid
from collections.abc import Mapping
from itertools import compress

import orjson
from django.db import transaction

from analysis.consensus.merges import Method, merge_all, name_of
from analysis.data.scheme import Answer
from analysis.errors import InputError
from annotation.actions.audit import record
from annotation.actions.bulk import batches
from annotation.actions.study_counts import mark_changed
from annotation.models.decisions import Decision
from annotation.models.people import User
from annotation.models.studies import Item, Study
from annotation.queries.adjudication import docket_of
from annotation.queries.snapshots import snapshot

Settled = tuple[uuid.UUID, int]


@transaction.atomic
def decide(actor: User, item: Item, answer: Answer, note: str) -> Settled:
    # Raising the revision locks the study, which puts decisions in single file.
    mark_changed(item.study)
    answer = item.study.scheme.parsed.complete_answer(answer)
    item.decisions.update(current=False)
    return _store(actor, item.study, {item.pk: answer}, "manual", note)


@transaction.atomic
def accept_unanimous(actor: User, study: Study) -> Settled:
    mark_changed(study)
    docket = docket_of(study)
    answers = {item: orjson.loads(min(docket.answers[item])) for item in docket.items("unanimous")}
    return _store(actor, study, answers, "unanimous")


@transaction.atomic
def accept_merge(actor: User, study: Study, method: Method, k: int) -> Settled:
    """Of the disputed items. One with a tie, or without exactly one choice, stays in the queue."""
    mark_changed(study)
    disputed, merges = (
        set(docket_of(study).items("disputed")),
        merge_all(snapshot(study), method, k),
    )
    items = study.items.filter(kind=Item.Kind.WORK).order_by("pair__position")
    answers = {}
    for row, item in enumerate(items.values_list("pk", flat=True)):
        if item in disputed and all(
            not m.tied[row].any() and (m.question.multi_label or m.holds[row].sum() == 1)
            for m in merges
        ):
            answers[item] = {
                m.question.key: list(compress(m.question.label_keys, m.holds[row])) for m in merges
            }
    return _store(actor, study, answers, name_of(method, k))


@transaction.atomic
def undo(actor: User, study: Study, batch: uuid.UUID) -> int:
    """An item gets back the decision that it had before."""
    mark_changed(study)
    made = Decision.objects.filter(item__study=study, batch=batch, undone=False)
    items = list(made.filter(current=True).values_list("item", flat=True))
    if not made.update(undone=True, current=False):
        raise InputError("There is nothing to undo.")
    for some in batches(items):
        earlier = Decision.objects.filter(item__in=some, undone=False).order_by("pk")
        latest = dict(earlier.values_list("item", "pk"))
        Decision.objects.filter(pk__in=latest.values()).update(current=True)
    summary = f"Undid the decisions on {len(items):,} pairs of “{study.name}”."
    record(study.project_id, actor, "decision.undone", summary)
    return len(items)


def _store(
    actor: User, study: Study, answers: Mapping[int, Answer], method: str, note: str = ""
) -> Settled:
    batch = uuid.uuid4()
    shared = {"batch": batch, "method": method, "note": note, "decided_by": actor}
    rows = (Decision(item_id=item, answer=answer, **shared) for item, answer in answers.items())
    Decision.objects.bulk_create(rows, batch_size=500)
    if answers:
        what = f"{len(answers):,} pairs" if len(answers) > 1 else _name(study, min(answers))
        record(
            study.project_id,
            actor,
            "decision.made",
            f"Settled {what} of “{study.name}” ({method}).",
        )
    return batch, len(answers)


def _name(study: Study, item_id: int) -> str:
    pair = study.items.get(pk=item_id).pair
    return f"pair {pair.split}/{pair.source_id}" if pair.split else f"pair {pair.source_id}"
