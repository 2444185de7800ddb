"""Data sets, and browsing their pairs."""

from collections import defaultdict
from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers

from annotation import access
from annotation.actions.datasets import describe_dataset
from annotation.api.endpoints import Data, Paging, View, endpoint, page, page_of
from annotation.models.datasets import Dataset, Pair
from annotation.queries.pairs import matching_pairs


def language_field(**options: Any) -> serializers.RegexField:
    messages = {"invalid": "Give a language code such as en, nl or zh-Hant."}
    return serializers.RegexField(
        r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}$", error_messages=messages, **options
    )


class DatasetSerializer(serializers.Serializer[Dataset]):
    id = serializers.IntegerField()
    project = serializers.IntegerField(source="project_id")
    name = serializers.CharField()
    language = serializers.CharField()
    size = serializers.IntegerField()
    source = serializers.IntegerField(source="source_id", allow_null=True)  # type: ignore[assignment]
    facets = serializers.DictField(child=serializers.DictField(child=serializers.IntegerField()))
    created_at = serializers.DateTimeField()


class DatasetChangeSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=200)
    language = language_field()


class PairSerializer(serializers.Serializer[Pair]):
    id = serializers.IntegerField()
    split = serializers.CharField()
    source_id = serializers.CharField()
    text = serializers.CharField()
    hypothesis = serializers.CharField()
    gold = serializers.CharField(help_text="Empty where there is none.")
    attributes = serializers.DictField(child=serializers.CharField())


class PairFilter(serializers.Serializer[Any]):
    search = serializers.CharField(default="", allow_blank=True, max_length=500)
    filter = serializers.ListField(
        child=serializers.RegexField("^[^=]+=", max_length=1000, trim_whitespace=False),
        default=list,
        max_length=100,
        help_text="Each is `name=value`, for split, gold or an attribute. "
        "A pair must match one value of each name.",
    )


class PairQuery(PairFilter, Paging):
    split = serializers.CharField(required=False, allow_blank=True)
    source_id = serializers.CharField(required=False)


def filtered_pairs(dataset: Dataset, chosen: Data) -> QuerySet[Pair]:
    filters = defaultdict(list)
    for condition in chosen["filter"]:
        name, _, value = condition.partition("=")
        filters[name].append(value)
    return matching_pairs(dataset, chosen["search"], filters)


class DatasetsView(View):
    @endpoint(returns=DatasetSerializer, many=True)
    def get(self, project_id: int) -> QuerySet[Dataset]:
        return (
            access.live_datasets()
            .filter(project=access.project(self.user, project_id))
            .order_by("pk")
        )


class DatasetView(View):
    @endpoint(returns=DatasetSerializer)
    def get(self, dataset_id: int) -> Dataset:
        return access.dataset(self.user, dataset_id)

    @endpoint(body=DatasetChangeSerializer, returns=DatasetSerializer)
    def patch(self, dataset_id: int, body: Data) -> Dataset:
        return describe_dataset(self.user, access.dataset(self.user, dataset_id), body)


class PairsView(View):
    @endpoint(query=PairQuery, returns=page_of(PairSerializer))
    def get(self, dataset_id: int, query: Data) -> Data:
        """Pairs in file order. `split` and `source_id` together find one."""
        identity = {name: query[name] for name in ("split", "source_id") if name in query}
        return page(
            filtered_pairs(access.dataset(self.user, dataset_id), query).filter(**identity), query
        )


urlpatterns = [
    path("projects/<int:project_id>/datasets/", DatasetsView.as_view()),
    path("datasets/<int:dataset_id>/", DatasetView.as_view()),
    path("datasets/<int:dataset_id>/pairs/", PairsView.as_view()),
]
