"""What a respondent does: start, answer and withdraw. Locks go survey, respondent, item."""

import random
from collections.abc import Iterable, Sequence
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from analysis.errors import InputError
from annotation.models.jobs import Job, Result
from annotation.models.people import digest_of
from annotation.models.surveys import Respondent, Response, Survey
from annotation.queries.questionnaires import is_full

HOLD = timedelta(hours=1)
CLOSED = "This survey is closed."


def order_for(survey: Survey) -> list[int]:
    """The pairs that were given out least, with the attention checks spread among them."""
    design, rows = survey.parsed, list(survey.items.values_list("position", "given"))
    random.shuffle(rows)
    order = [place for place, _ in sorted(rows, key=lambda row: row[1])[: design.per_person]]
    if design.shuffled:
        random.shuffle(order)
    else:
        order.sort()
    pairs = len(order)
    for index in reversed(range(len(design.checks))):
        order.insert(round((index + 1) * pairs / (len(design.checks) + 1)), -1 - index)
    return order


@transaction.atomic
def start(
    survey: Survey, secret: str, background: dict[str, str], prolific: dict[str, str] | None
) -> Respondent:
    """Starting again with the same secret changes nothing."""
    survey = Survey.objects.select_for_update(no_key=True).get(pk=survey.pk)
    if existing := survey.respondents.filter(digest=digest_of(f"{survey.pk} {secret}")).first():
        return existing
    if not survey.is_open or is_full(survey):
        raise InputError("This survey has enough respondents." if survey.is_open else CLOSED)
    if survey.completion_code and not prolific:
        raise InputError("This survey is for Prolific participants.", "Open it from Prolific.")
    if prolific and survey.visits.filter(participant=prolific["participant"].lower()).exists():
        raise InputError(
            "This Prolific participant has already taken part.",
            "To go on, use the browser in which you began.",
        )
    given = {q.key: q.checked(background.get(q.key, "")) for q in survey.parsed.background}
    gone = survey.respondents.filter(held_until__lt=timezone.now())
    for row in gone.select_for_update(skip_locked=True):
        _count(survey, row.order[row.answered :], -1)
        Respondent.objects.filter(pk=row.pk).update(held_until=None)
    respondent = survey.respondents.create(
        number=survey.started + 1,
        digest=digest_of(f"{survey.pk} {secret}"),
        background=given,
        order=order_for(survey),
        held_until=timezone.now() + HOLD,
    )
    Survey.objects.filter(pk=survey.pk).update(started=respondent.number)
    _count(survey, respondent.order, +1)
    if prolific:
        prolific["participant"] = prolific["participant"].lower()
        survey.visits.create(respondent=respondent, **prolific)
    return respondent


@transaction.atomic
def answer(survey: Survey, respondent: Respondent, answers: Sequence[dict[str, Any]]) -> Respondent:
    """In order. The first answer to a question stands, so a replay or a double tap adds nothing."""
    returning = respondent.held_until is None and not respondent.finished
    if returning:
        Survey.objects.select_for_update(no_key=True).get(pk=survey.pk)
    found = Respondent.objects.select_for_update(no_key=True).filter(pk=respondent.pk).first()
    if found is None:
        raise InputError("These answers were withdrawn.")
    respondent, before, design = found, found.answered, survey.parsed
    fresh = []
    for given in (each for each in answers if each["position"] >= respondent.answered):
        if not survey.is_open:
            raise InputError(CLOSED)
        if given["position"] != respondent.answered or respondent.answered == len(found.order):
            raise InputError(f"Question {given['position'] + 1} is not the next one.")
        if given["verdict"] not in design.verdicts:
            raise InputError(f"“{given['verdict']}” is not an answer in this survey.")
        fresh.append(Response(respondent=respondent, **given))
        respondent.answered += 1
    if fresh:
        Response.objects.bulk_create(fresh)
        if returning and respondent.held_until is None:
            _count(survey, respondent.order[before:], +1)
        respondent.finished = respondent.answered == len(respondent.order)
        respondent.held_until = None if respondent.finished else timezone.now() + HOLD
        respondent.save(update_fields=["answered", "finished", "held_until"])
    return respondent


@transaction.atomic
def withdraw(survey: Survey, respondent: Respondent) -> None:
    """Erases the answers, and the stored reports that may quote them."""
    Survey.objects.filter(pk=survey.pk).update(revision=F("revision") + 1)
    for row in Respondent.objects.select_for_update().filter(pk=respondent.pk):
        _count(survey, row.order if row.held_until else row.order[: row.answered], -1)
        row.delete()
        reports = Job.objects.filter(
            Q(survey=survey) | Q(survey=survey.control_of_id, survey__isnull=False),
            Q(finished_at=None) | Q(finished_at__gte=row.started_at),
            state__in=[Job.State.RUNNING, Job.State.DONE],
        )
        Result.objects.filter(job__in=reports).delete()
        error = "A respondent withdrew, so this report was erased with their answers. Run it again."
        reports.update(state=Job.State.ERASED, error=error, finished_at=timezone.now())


def _count(survey: Survey, positions: Iterable[int], change: int) -> None:
    items = survey.items.filter(position__in=list(positions), given__gte=-change)
    items.update(given=F("given") + change)
