"""All that a respondent may read. Each field is named here, so that nothing else can slip out."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q
from django.utils import timezone

from annotation.models.surveys import Respondent, Survey

Row = dict[str, Any]
_SHOWN = {"language", "consent", "instructions", "background"}
_SHOWN |= {"three_way", "reminder", "unclear_flag"}


def is_full(survey: Survey) -> bool:
    places = survey.respondents.filter(Q(finished=True) | Q(held_until__gt=timezone.now()))
    return survey.quota is not None and places.count() >= survey.quota


def front_page(survey: Survey) -> Row:
    design = survey.parsed
    return design.model_dump(include=_SHOWN) | {
        "status": "closed" if not survey.is_open else "full" if is_full(survey) else "open",
        "pair_language": survey.dataset.language,
        "length": min(design.per_person, survey.items.count()) + len(design.checks),
        "prolific": bool(survey.completion_code),
    }


def questions_in(survey: Survey, order: Sequence[int]) -> list[Row]:
    """An attention check must look like any other question."""
    pairs = dict(survey.items.filter(position__in=order).values_list("position", "pair"))
    pairs |= {-1 - index: check.model_dump() for index, check in enumerate(survey.parsed.checks)}
    return [{side: pairs[place][side] for side in ("text", "hypothesis")} for place in order]


def standing_of(survey: Survey, respondent: Respondent) -> Row:
    code = survey.completion_code if respondent.finished else ""
    return {"answered": respondent.answered, "completion_code": code}
