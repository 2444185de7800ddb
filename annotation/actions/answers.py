"""Storing one save. Callers hold the locks on the participant and the assignment."""

from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db.models import F
from django.utils import timezone

from analysis.data.scheme import Answer
from analysis.errors import InputError
from annotation import sql
from annotation.actions.slots import free_slots, locked_item, take_slot
from annotation.models.answers import Annotation, Assignment
from annotation.models.studies import Item, Participant, Study

State = Assignment.State
FINISHED = (State.ANSWERED, State.SKIPPED, State.SURPLUS)


@dataclass(frozen=True)
class Save:
    """An answer, or a skip when `answer` is None."""

    key: UUID
    task: UUID
    answer: Answer | None
    skip_reason: str = ""
    note: str = ""
    evidence: list[dict[str, Any]] = field(default_factory=list)
    milliseconds: int | None = None
    guideline_version: int | None = None


def store(participant: Participant, assignment: Assignment, save: Save) -> None:
    """Changes the counts on `participant` without saving them. Refuses before any write."""
    study = participant.study
    revising = assignment.state in FINISHED
    late = (
        study.state == Study.State.CLOSED
        or not participant.active
        # The known answer has been shown by now.
        or (revising and assignment.item.kind == Item.Kind.PRACTICE)
    )
    if (late or assignment.state != State.HELD) and assignment.annotations.filter(
        key=save.key
    ).exists():
        return
    answer = _checked_answer(study, assignment.item, save)
    if revising and not late:
        assignment.annotations.filter(current=True).update(current=False)
    seen_version = (
        study.guideline_version if save.guideline_version is None else save.guideline_version
    )
    stored = Annotation(
        assignment_id=assignment.pk,
        key=save.key,
        current=not late,
        late=late,
        answer=answer,
        skip_reason=save.skip_reason if answer is None else "",
        note=save.note,
        evidence=save.evidence,
        milliseconds=save.milliseconds,
        guideline_version=min(seen_version, study.guideline_version),
    )
    sql.insert(stored)
    if late:
        return
    _tally(participant, assignment, -1)
    _settle(assignment, answered=answer is not None)
    _tally(participant, assignment, +1)
    participant.saves += 1
    participant.last_saved_at = timezone.now()
    if study.tiebreak and assignment.slot is not None:
        _ask_tiebreaker(assignment.item_id)


def _checked_answer(study: Study, item: Item, save: Save) -> Answer | None:
    if save.answer is None and not save.skip_reason:
        raise InputError("A skip needs a reason.")
    answer = None if save.answer is None else study.scheme.parsed.complete_answer(save.answer)
    for span in save.evidence:
        if span["label"] not in (answer or {}).get(span["question"], ()):
            raise InputError(f"Words are marked for “{span['label']}”, which is not chosen.")
        if not span["start"] < span["end"] <= len(getattr(item.pair, span["side"])):
            raise InputError(f"The marked words lie outside the {span['side']}.")
    return answer


def _settle(assignment: Assignment, *, answered: bool) -> None:
    state = State.ANSWERED if answered else State.SKIPPED
    if not answered and assignment.slot is not None:
        assignment.slot = None
        free_slots([assignment.item_id])
    elif answered and assignment.slot is None and assignment.item.kind == Item.Kind.WORK:
        assignment.slot = take_slot(locked_item(assignment.item_id))
        if assignment.slot is None:
            state = State.SURPLUS
    assignment.state, assignment.held_until = state, None
    sql.update(assignment, ["state", "slot", "held_until"])


def _tally(participant: Participant, assignment: Assignment, change: int) -> None:
    if assignment.item.kind == Item.Kind.PRACTICE:
        return
    if assignment.state == State.SKIPPED:
        participant.skipped += change
    elif assignment.state in FINISHED:
        participant.answered += change


def _ask_tiebreaker(item_id: int) -> None:
    # Under the lock, the later of two simultaneous answers sees the earlier.
    item = locked_item(item_id)
    if item.planned < 2 or item.wanted > item.planned:
        return
    answers = list(
        Annotation.objects.filter(
            assignment__item=item, assignment__state=State.ANSWERED, current=True
        )
        .exclude(assignment__slot=None)
        .values_list("answer", flat=True)
    )
    if len(answers) == item.planned and any(answer != answers[0] for answer in answers):
        Item.objects.filter(pk=item_id).update(wanted=F("wanted") + 1, free=F("free") + 1)
