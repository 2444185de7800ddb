"""Storing pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable

import orjson
from django.db import transaction

from analysis.data import pair
from annotation.actions.audit import record
from annotation.actions.bulk import insert_rows
from annotation.models.datasets import Dataset, Pair
from annotation.models.people import User
from annotation.models.projects import Project

MOST_FACET_VALUES = 50


def create_dataset(
    project: Project, name: str, language: str, pairs: Iterable[pair.Pair]
) -> Dataset:
    """A data set from pairs that are known to be sound. It is hidden until all are stored."""
    dataset = Dataset.objects.create(project=project, name=name, language=language)
    stage_pairs(dataset, pairs)
    publish_pairs(dataset)
    return dataset


def stage_pairs(dataset: Dataset, pairs: Iterable[pair.Pair]) -> None:
    """Write pairs past the data set's end, where nobody sees them yet."""
    Pair.objects.filter(dataset=dataset, position__gte=dataset.size).delete()
    columns = [
        "dataset_id",
        "position",
        "split",
        "source_id",
        "text",
        "hypothesis",
        "gold",
        "attributes",
    ]
    rows = (
        (
            dataset.pk,
            position,
            new.split,
            new.id,
            new.text,
            new.hypothesis,
            new.gold or "",
            orjson.dumps(new.attributes).decode(),
        )
        for position, new in enumerate(pairs, dataset.size)
    )
    insert_rows(Pair, columns, rows)


def publish_pairs(dataset: Dataset) -> None:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    rows = Pair.objects.filter(dataset=dataset).values_list("split", "gold", "attributes")
    dataset.size = 0
    for split, gold, attributes in rows.iterator():
        dataset.size += 1
        for name, value in (attributes | {"split": split, "gold": gold}).items():
            if value and len(counts[name]) <= MOST_FACET_VALUES:
                counts[name][value] += 1
    dataset.facets = {
        name: values for name, values in counts.items() if len(values) <= MOST_FACET_VALUES
    }
    dataset.revision += 1
    dataset.save(update_fields=["size", "facets", "revision"])


@transaction.atomic
def describe_dataset(actor: User, dataset: Dataset, changes: dict[str, str]) -> Dataset:
    Dataset.objects.filter(pk=dataset.pk).update(**changes)
    dataset.refresh_from_db()
    record(dataset.project_id, actor, "dataset.changed", f"Edited the data set “{dataset.name}”.")
    return dataset
