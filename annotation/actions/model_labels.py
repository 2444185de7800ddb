"""Models as annotators: always marked as models, and never counted among the people."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from django.db import transaction

from analysis.data.ratings import Ratings
from analysis.errors import InputError
from annotation.actions.audit import record
from annotation.actions.imported_labels import add_answers
from annotation.models.people import User
from annotation.models.studies import Item, Participant, Study
from annotation.queries.pairs import rows_named


@transaction.atomic
def add_models(actor: User | None, study: Study, ratings: Sequence[Ratings]) -> None:
    """`ratings` use the study's scheme. New labels replace those of a model of the same name."""
    names = [f"{name[:190]} (model)" for name in ratings[0].annotators]
    item_of = dict(study.items.filter(kind=Item.Kind.WORK).values_list("pair", "pk"))
    rows = rows_named(study.dataset.pairs, ratings[0].items, preferred=item_of)
    item_ids = [item_of.get(row, 0) for row in rows]
    inside = np.array(item_ids) > 0
    if not inside.any():
        raise InputError("None of these pairs is among the study's real work.")
    study.participants.filter(kind=Participant.Kind.MODEL, name__in=names).delete()
    renamed = [replace(part, annotators=names).where(inside[part.item]) for part in ratings]
    add_answers(study, renamed, item_ids, Participant.Kind.MODEL)
    summary = f"Added {', '.join(names)} to “{study.name}”."
    if outside := int((~inside).sum()):
        summary += f" Pairs skipped, as they are not its real work: {outside:,}."
    record(study.project_id, actor, "model.added", summary)
