"""Choosing an annotator's next pairs. Callers hold the lock on the participant."""

import random

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone

from annotation import sql
from annotation.actions.grading import grade_practice
from annotation.actions.slots import draw_free_item, release_held, take_slot, unseen
from annotation.models.answers import Assignment
from annotation.models.studies import Item, Participant

# Checks are spread over a person's share, but come at least this often while any are left.
LEAST_CHECK_RATE = 0.05


def in_practice(participant: Participant) -> bool:
    return participant.study.practice_count > 0 and participant.qualified is None


def deal(participant: Participant, held: int, wanted: int) -> None:
    """Add pairs to the `held` ones until there are `wanted`, or none is left."""
    if in_practice(participant):
        for item in _known(participant, Item.Kind.PRACTICE).order_by("pk")[: max(wanted - held, 0)]:
            _hold(participant, item, None)
            held += 1
        if held:
            return
        grade_practice(participant)
    if participant.qualified is False:
        return
    for position in range(held, wanted):
        if not _deal_one(participant, participant.answered + participant.skipped + position):
            break


def _deal_one(participant: Participant, dealt: int) -> bool:
    study = participant.study
    checks_left = study.check_count - participant.checks_given
    check_rate = max(checks_left / max(study.share - dealt, 1), LEAST_CHECK_RATE)
    if checks_left > 0 and random.random() < check_rate and _deal_check(participant):
        return True
    item = draw_free_item(participant)
    if item is None and _reclaim_abandoned(participant):
        item = draw_free_item(participant)
    if item is None:
        return study.check_count > 0 and _deal_check(participant)
    _hold(participant, item, take_slot(item))
    return True


def _deal_check(participant: Participant) -> bool:
    item = _known(participant, Item.Kind.CHECK).order_by("?").first()
    if item:
        _hold(participant, item, None)
        participant.checks_given += 1
    return item is not None


def _known(participant: Participant, kind: Item.Kind) -> QuerySet[Item]:
    return unseen(Item.objects.filter(study=participant.study_id, wanted=0, kind=kind), participant)


def _reclaim_abandoned(participant: Participant) -> int:
    """Done only when the pool is dry, so someone back from a break usually keeps their pairs."""
    others = Participant.objects.filter(study=participant.study_id).exclude(pk=participant.pk)
    return release_held(
        Assignment.objects.filter(
            participant__in=others, slot__isnull=False, held_until__lt=timezone.now()
        )
    )


def _hold(participant: Participant, item: Item, slot: int | None) -> None:
    assignment = Assignment(
        item_id=item.pk,
        participant_id=participant.pk,
        slot=slot,
        state=Assignment.State.HELD,
        held_until=timezone.now() + settings.LEASE,
    )
    # A pair that this person once let expire keeps its row and its token.
    sql.insert(
        assignment,
        "ON CONFLICT (item_id, participant_id) DO UPDATE "
        "SET slot = excluded.slot, state = excluded.state, held_until = excluded.held_until",
    )
