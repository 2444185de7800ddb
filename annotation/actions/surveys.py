"""Making and steering surveys, and deciding on their pairs."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import F

from analysis.data.pair import Pair
from analysis.errors import InputError
from analysis.surveys.design import MOST_PAIRS, USUAL_BACKGROUND, SurveyDesign
from analysis.surveys.responses import Person
from annotation.actions.audit import record
from annotation.actions.bulk import insert_rows
from annotation.models.datasets import Dataset
from annotation.models.people import User
from annotation.models.surveys import Respondent, Response, Survey, SurveyItem
from annotation.queries.pairs import pairs_by_row
from annotation.queries.surveys import control_of
from annotation.queries.translations import source_of


@transaction.atomic
def create_survey(
    actor: User | None,
    dataset: Dataset,
    pairs: Sequence[Pair],
    design: SurveyDesign,
    **fields: Any,
) -> Survey:
    """`pairs` are in the order of a survey that is not shuffled."""
    if not 0 < len(pairs) <= MOST_PAIRS:
        cause = f"A survey takes 1 to {MOST_PAIRS:,} pairs with a gold label, not {len(pairs):,}."
        raise InputError(cause, "A translation without gold gets it when linked to its source.")
    survey = dataset.surveys.create(
        project=dataset.project, design=design.model_dump(mode="json"), **fields
    )
    originals = {}
    if source := source_of(dataset):
        rows = source.pairs.filter(source_id__in={pair.id for pair in pairs})
        originals = {pair.name: asdict(pair) for _, pair in pairs_by_row(rows)}
    SurveyItem.objects.bulk_create(
        SurveyItem(
            survey=survey, position=place, pair=asdict(pair), source=originals.get(pair.name)
        )
        for place, pair in enumerate(pairs)
    )
    summary = f"Made the survey “{survey.name}” of {len(pairs):,} pairs."
    record(dataset.project_id, actor, "survey.created", summary)
    return survey


@transaction.atomic
def create_control(actor: User, survey: Survey) -> Survey:
    """The same pairs in the source language. Texts that the researcher wrote are not copied."""
    survey = Survey.objects.select_for_update().get(pk=survey.pk)
    if existing := control_of(survey):
        return existing
    source, items = source_of(survey.dataset), list(survey.items.order_by("position"))
    if source is None or not all(item.source for item in items):
        cause = "This survey was not made from a translation that is linked to its source."
        raise InputError(cause, "Link the data set on its Translation tab, and make a new survey.")
    usual = tuple(each for each in survey.parsed.background if each in USUAL_BACKGROUND)
    fresh = {"consent": "", "instructions": "", "checks": (), "background": usual}
    return create_survey(
        actor,
        source,
        [Pair(**(item.source or {}) | {"gold": item.pair["gold"]}) for item in items],
        survey.parsed.model_copy(update=fresh | {"language": source.language}),
        name=f"{survey.name[:190]}, control",
        control_of=survey,
        strata=survey.strata,
        seed=survey.seed,
        rules=survey.rules,
    )


@transaction.atomic
def change_survey(actor: User, survey: Survey, changes: dict[str, Any]) -> Survey:
    survey = Survey.objects.select_for_update().get(pk=survey.pk)
    if changes.get("design", survey.design) != survey.design and survey.respondents.exists():
        raise InputError("The design is frozen, since people have answered.", "Make a new survey.")
    if survey.imported and changes.get("state", survey.state) != survey.state:
        raise InputError("A survey of uploaded answers cannot be opened.")
    alters = bool({"rules", "name"} & set(changes))
    Survey.objects.filter(pk=survey.pk).update(**changes, revision=F("revision") + int(alters))
    what = " and ".join(name.replace("_", " ") for name in changes)
    summary = f"Changed the {what} of the survey “{survey.name}”."
    if "state" in changes:
        summary = f"The survey “{survey.name}” is now {changes['state']}."
    record(survey.project_id, actor, "survey.changed", summary)
    return Survey.objects.get(pk=survey.pk)


@transaction.atomic
def decide(actor: User, item: SurveyItem, decision: str, given: dict[str, str]) -> None:
    """An empty `decision` takes it back. `given` may hold text, hypothesis, gold and note."""
    parts = {"fix": ("text", "hypothesis"), "relabel": ("gold",)}.get(decision, ())
    item.correction = {name: given.get(name) or item.pair[name] for name in parts}
    if parts and all(value == item.pair[name] for name, value in item.correction.items()):
        raise InputError("Nothing was changed.", f"Give another {' or '.join(parts)}.")
    item.decision, item.note = decision, given.get("note", "")
    item.save(update_fields=["decision", "correction", "note"])
    Survey.objects.filter(pk=item.survey_id).update(revision=F("revision") + 1)
    summary = f"“{item.survey.name}”, {Pair(**item.pair).name}: {decision or 'undecided again'}."
    record(item.survey.project_id, actor, "survey.decided", summary)


def add_people(survey: Survey, people: Sequence[Person]) -> None:
    """Answers that were given elsewhere."""
    rows = Respondent.objects.bulk_create(
        (
            Respondent(
                survey=survey,
                number=number,
                background=person.background,
                order=[reply.question for reply in person.replies],
                answered=len(person.replies),
                finished=person.finished,
            )
            for number, person in enumerate(people, 1)
        ),
        batch_size=1000,
    )
    insert_rows(
        Response,
        ["respondent_id", "position", "verdict", "milliseconds", "unclear", "comment"],
        (
            (row.pk, position, reply.verdict, reply.milliseconds, reply.unclear, reply.comment)
            for row, person in zip(rows, people, strict=True)
            for position, reply in enumerate(person.replies)
        ),
    )
    Survey.objects.filter(pk=survey.pk).update(started=len(people))
