"""Models as annotators: always marked as models, and never counted among the people."""

from collections.abc import Sequence
from dataclasses import replace

from django.db import transaction

from analysis.data.ratings import Ratings
from annotation.actions.audit import record
from annotation.actions.imported_labels import add_answers
from annotation.models.people import User
from annotation.models.studies import Item, Participant, Study
from annotation.queries.pairs import rows_named
from annotation.queries.snapshots import work_pairs


@transaction.atomic
def add_models(actor: User | None, study: Study, ratings: Sequence[Ratings]) -> None:
    """`ratings` use the study's scheme. New labels replace those of a model of the same name."""
    names = [f"{name[:190]} (model)" for name in ratings[0].annotators]
    item_of = dict(study.items.filter(kind=Item.Kind.WORK).values_list("pair", "pk"))
    item_ids = [item_of[row] for row in rows_named(work_pairs(study), ratings[0].items)]
    study.participants.filter(kind=Participant.Kind.MODEL, name__in=names).delete()
    renamed = [replace(part, annotators=names) for part in ratings]
    add_answers(study, renamed, item_ids, Participant.Kind.MODEL)
    record(study.project_id, actor, "model.added", f"Added {', '.join(names)} to “{study.name}”.")
