"""A survey's rows as analysis types."""

from collections.abc import Iterator
from dataclasses import replace

from django.db.models import Count, Sum

from analysis.data.pair import Pair
from analysis.surveys.design import Rules
from analysis.surveys.responses import Asked, Person, Reply, SurveyData
from annotation.models.datasets import Dataset
from annotation.models.surveys import Response, Survey, SurveyItem
from annotation.queries.pairs import pairs_of
from annotation.queries.translations import aligned_pairs, source_of


def askable_pairs(dataset: Dataset) -> Iterator[Pair]:
    """Those with a gold label, which for a translation is its source's."""
    if source_of(dataset) is None:
        return (pair for pair in pairs_of(dataset) if pair.gold)
    return (
        replace(each.translation, gold=gold)
        for each in aligned_pairs(dataset)
        if (gold := each.source.gold or each.translation.gold)
    )


def control_of(survey: Survey) -> Survey | None:
    return survey.controls.filter(deleted_at=None, dataset__deleted_at=None).last()


def survey_version(survey_id: int) -> str:
    survey = Survey.objects.get(pk=survey_id)
    both = filter(None, (survey, control_of(survey)))
    counts = (Count("pk"), Sum("answered"))
    return str([(s.pk, s.revision, *s.respondents.aggregate(*counts).values()) for s in both])


def survey_snapshot(survey: Survey) -> SurveyData:
    design = survey.parsed
    responses = list(
        Response.objects.filter(respondent__survey=survey)
        .order_by("respondent", "position")
        .values_list("respondent", "position", "verdict", "milliseconds", "unclear", "comment")
    )
    rows = {row.pk: row for row in survey.respondents.order_by("number")}
    people = {pk: Person(f"R{row.number}", False, row.background) for pk, row in rows.items()}
    # Someone may withdraw between the two reads.
    for pk, position, verdict, time, unclear, comment in responses:
        if pk not in rows:
            continue
        person, order = people[pk], rows[pk].order
        person.finished = rows[pk].finished and position == len(order) - 1
        if order[position] < 0:
            person.failed_checks += verdict != design.checks[-1 - order[position]].expected
        else:
            place = None if survey.imported else len(person.replies)
            person.replies.append(Reply(order[position], verdict, place, time, unclear, comment))
    asked = [
        Asked(Pair(**item.pair), Pair(**item.source) if item.source else None, item.decision)
        for item in survey.items.order_by("position")
    ]
    rules, counted = Rules(**survey.rules), list(people.values())
    return SurveyData(survey.name, design, rules, asked, counted, survey.strata, survey.notes)


def corrected_pairs(survey: Survey) -> Iterator[Pair]:
    decided = {Pair(**item.pair).name: item for item in survey.items.exclude(decision="")}
    for pair in pairs_of(survey.dataset):
        if (item := decided.get(pair.name)) is None:
            yield pair
        elif item.decision != SurveyItem.Decision.DROP:
            attributes = pair.attributes | {"survey_decision": item.decision}
            yield replace(pair, **item.correction, attributes=attributes)
