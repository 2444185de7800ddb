"""What a researcher reads about the work in a study."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Count, Q, QuerySet, Sum

from analysis.data.pair import pair_name
from analysis.errors import InputError
from analysis.formats.gold import OTHER_GOLD
from annotation.models.answers import Annotation, Assignment
from annotation.models.studies import Item, Participant, Study
from annotation.queries.snapshots import counted_answers, display_names


def progress_of(study: Study) -> dict[str, int]:
    slots = Assignment.objects.filter(participant__study=study, slot__isnull=False)
    counts = slots.aggregate(
        answered=Count("pk", filter=Q(state=Assignment.State.ANSWERED)),
        held=Count("pk", filter=Q(state=Assignment.State.HELD)),
    )
    counts |= study.items.aggregate(wanted=Sum("wanted", default=0))
    # Counting them is slow in a large study, and matters only once the work has run dry.
    ending = not counts["held"] and 0 < counts["wanted"] - counts["answered"] <= 5000
    return counts | {"stuck": _stuck(study) if ending else 0}


def _stuck(study: Study) -> int:
    """Pairs that need another answer, but that everyone who may give one has seen."""
    able = study.participants.filter(active=True, user__isnull=False).exclude(qualified=False)
    people = list(able.values_list("pk", flat=True))
    done = Q(assignments__participant__in=people, assignments__state__in=("answered", "skipped"))
    waiting = study.items.filter(free__gt=0).annotate(seen=Count("assignments", filter=done))
    return waiting.filter(seen=len(people)).count() if people else 0


def require_answers(study: Study, *, with_gold: bool = False) -> None:
    answers = counted_answers(study)
    if not answers.exists():
        raise InputError(
            f"Nobody has labelled a pair of “{study.name}” yet.", "Run this when there are answers."
        )
    golden = ~Q(assignment__item__pair__gold="") | Q(
        assignment__item__pair__attributes__has_key=OTHER_GOLD
    )
    if with_gold and not answers.filter(golden).exists():
        raise InputError("No labelled pair has a gold label, so there is nothing to predict.")


def all_saves(study: Study) -> QuerySet[Annotation]:
    return Annotation.objects.filter(assignment__participant__study=study)


def status_of_save(save: Annotation) -> str:
    """Only `counted` and `tiebreak` answers enter analyses of people's labels."""
    assignment = save.assignment
    reasons = {
        "late": save.late,
        "revised": not save.current,
        "skipped": save.answer is None,
        assignment.item.kind: assignment.item.kind != Item.Kind.WORK,
        "surplus": assignment.state == Assignment.State.SURPLUS,
        "excluded": assignment.participant.excluded,
        "model": assignment.participant.kind == Participant.Kind.MODEL,
        "tiebreak": assignment.slot is not None and assignment.slot >= assignment.item.planned,
    }
    return next((status for status, holds in reasons.items() if holds), "counted")


def with_context(saves: QuerySet[Annotation]) -> QuerySet[Annotation]:
    return saves.select_related("assignment__item__pair", "assignment__participant")


def save_record(save: Annotation, annotator: str) -> dict[str, Any]:
    pair = save.assignment.item.pair
    return {
        "item": pair_name(pair.split, pair.source_id),
        "split": pair.split,
        "id": pair.source_id,
        "text": pair.text,
        "hypothesis": pair.hypothesis,
        "gold": pair.gold or None,
        "annotator": annotator,
        "annotator_kind": save.assignment.participant.kind,
        "status": status_of_save(save),
        "answer": save.answer,
        "skip_reason": save.skip_reason,
        "note": save.note,
        "evidence": save.evidence,
        "milliseconds": save.milliseconds,
        "guideline_version": save.guideline_version,
        "saved_at": save.created_at.isoformat(timespec="seconds"),
    }


def save_records(study: Study, *, everything: bool, pseudonymise: bool) -> Iterator[dict[str, Any]]:
    """Without `everything`, exactly the answers that agreement is computed on."""
    names = display_names(study, pseudonymise=pseudonymise)
    saves = with_context(all_saves(study) if everything else all_saves(study).filter(current=True))
    for save in saves.order_by(
        "assignment__item__pair__position", "assignment__participant", "pk"
    ).iterator(2000):
        if everything or status_of_save(save) == "counted":
            yield save_record(save, names[save.assignment.participant_id])
