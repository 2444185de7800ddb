"""The annotator's one write: store a batch of saves and take the next pairs."""

from collections.abc import Sequence
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from analysis.errors import InputError
from annotation import sql
from annotation.actions.answers import Save, store
from annotation.actions.dealing import deal
from annotation.models.answers import Assignment
from annotation.models.studies import Item, Participant, Study

_COUNTS = ["answered", "skipped", "checks_given", "saves", "last_saved_at"]
_STANDING = ["qualified", "practice_score"]
_PARTICIPANT = f"SELECT {sql.columns(Participant, 'p')} FROM annotation_participant p WHERE id = %s"
_ASSIGNMENTS = f"""
    SELECT {sql.columns(Assignment, "a")}, {sql.columns(Item, "i")}
    FROM annotation_assignment a JOIN annotation_item i ON i.id = a.item_id
    WHERE (a.participant_id = %s AND a.state = 'held')"""


@transaction.atomic
def exchange(
    participant: Participant, saves: Sequence[Save], hold: int
) -> tuple[Participant, dict[UUID, str]]:
    """Returns the participant as it now is, and why any save was refused, by its key.

    One refused save does not hold up the rest, or a browser's queue would be stuck for good.
    """
    study = participant.study
    # The lock puts one person's requests, replays included, in single file.
    ((participant,),) = sql.select(_PARTICIPANT + sql.locked("p"), [participant.pk], Participant)
    participant.study = study
    assignments = _held_or_named(participant, [save.task for save in saves])
    refusals = {}
    for save in saves:
        try:
            if save.task not in assignments:
                raise InputError("This pair was not given to you in this study.")
            store(participant, assignments[save.task], save)
        except InputError as error:
            refusals[save.key] = str(error)
    if study.state == Study.State.OPEN and participant.active:
        held = [row for row in assignments.values() if row.state == Assignment.State.HELD]
        _renew(held)
        deal(participant, len(held), hold)
    sql.update(participant, _COUNTS + _STANDING)
    return participant, refusals


def _held_or_named(participant: Participant, tasks: list[UUID]) -> dict[UUID, Assignment]:
    """Locked. Each half of the OR has its own index, so a long history costs nothing."""
    named = f" OR a.token IN ({', '.join(['%s'] * len(tasks))})" if tasks else ""
    values = [participant.pk, *(task.hex for task in tasks)]
    found = {}
    for row, item in sql.select(_ASSIGNMENTS + named + sql.locked("a"), values, Assignment, Item):
        if row.participant_id == participant.pk:
            row.item = item
            found[row.token] = row
    return found


def _renew(held: Sequence[Assignment]) -> None:
    now = timezone.now()
    if any(row.held_until and row.held_until < now + settings.LEASE / 2 for row in held):
        Assignment.objects.filter(pk__in=[row.pk for row in held]).update(
            held_until=now + settings.LEASE
        )
