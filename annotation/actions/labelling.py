"""The annotator's one write: store a batch of saves and take the next pairs."""

from collections.abc import Sequence
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from analysis.errors import InputError
from annotation.actions.answers import Save, store
from annotation.actions.dealing import deal
from annotation.models.answers import Assignment
from annotation.models.studies import Participant, Study

_COUNTS = ["answered", "skipped", "checks_given", "saves", "last_saved_at"]
_STANDING = ["qualified", "practice_score"]


@transaction.atomic
def exchange(
    participant: Participant, saves: Sequence[Save], hold: int
) -> tuple[Participant, dict[UUID, str]]:
    """Returns the participant as it now is, and why any save was refused, by its key.

    One refused save does not hold up the rest, or a browser's queue would be stuck for good.
    """
    study = participant.study
    # The lock puts one person's requests, replays included, in single file.
    participant = Participant.objects.select_for_update(no_key=True).get(pk=participant.pk)
    participant.study = study
    mine = Assignment.objects.select_for_update(of=["self"], no_key=True).select_related("item")
    assignments = {
        assignment.token: assignment
        for assignment in mine.filter(
            Q(participant=participant, state=Assignment.State.HELD)
            | Q(token__in=[save.task for save in saves])
        )
        if assignment.participant_id == participant.pk
    }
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
    participant.save(update_fields=_COUNTS + _STANDING)
    return participant, refusals


def _renew(held: Sequence[Assignment]) -> None:
    now = timezone.now()
    if any(row.held_until and row.held_until < now + settings.LEASE / 2 for row in held):
        Assignment.objects.filter(pk__in=[row.pk for row in held]).update(
            held_until=now + settings.LEASE
        )
