"""Guidelines, practice pairs and hidden check pairs."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers

from annotation import access
from annotation.actions.guidelines import publish_guideline
from annotation.actions.known_answers import remove_known_answer, set_known_answer
from annotation.api.endpoints import Data, View, answer_field, endpoint
from annotation.api.research.datasets import PairSerializer
from annotation.models.studies import Guideline, Item

KNOWN_KINDS = ["practice", "check"]


class NewGuidelineSerializer(serializers.Serializer[Any]):
    markdown = serializers.CharField(allow_blank=True, max_length=200_000)


class GuidelineSerializer(NewGuidelineSerializer):
    version = serializers.IntegerField()
    created_at = serializers.DateTimeField()


class NewKnownAnswerSerializer(serializers.Serializer[Any]):
    pair = serializers.IntegerField()
    kind = serializers.ChoiceField(KNOWN_KINDS)
    expected = answer_field()
    explanation = serializers.CharField(default="", allow_blank=True, max_length=10_000)


class KnownAnswerSerializer(serializers.Serializer[Item]):
    id = serializers.IntegerField()
    pair = PairSerializer()
    kind = serializers.ChoiceField(KNOWN_KINDS)
    expected = answer_field()
    explanation = serializers.CharField()


class GuidelinesView(View):
    @endpoint(returns=GuidelineSerializer, many=True)
    def get(self, study_id: int) -> QuerySet[Guideline]:
        """Every version, newest first."""
        return access.study(self.user, study_id).guidelines.order_by("-version")

    @endpoint(body=NewGuidelineSerializer, returns=GuidelineSerializer, status=201)
    def post(self, study_id: int, body: Data) -> Guideline:
        return publish_guideline(self.user, access.study(self.user, study_id), body["markdown"])


class KnownAnswersView(View):
    @endpoint(returns=KnownAnswerSerializer, many=True)
    def get(self, study_id: int) -> QuerySet[Item]:
        items = access.study(self.user, study_id).items
        return items.filter(wanted=0, kind__in=KNOWN_KINDS).select_related("pair").order_by("pk")

    @endpoint(body=NewKnownAnswerSerializer, returns=KnownAnswerSerializer, status=201)
    def post(self, study_id: int, body: Data) -> Item:
        """Make any pair of the data set a practice or check pair, or correct its known answer."""
        study = access.study(self.user, study_id)
        body["pair"] = access.one(study.dataset.pairs, pk=body["pair"])
        return set_known_answer(self.user, study, **body)


class KnownAnswerView(View):
    @endpoint()
    def delete(self, study_id: int, item_id: int) -> None:
        known = access.study(self.user, study_id).items.filter(kind__in=KNOWN_KINDS)
        remove_known_answer(self.user, access.one(known, pk=item_id))


urlpatterns = [
    path("studies/<int:study_id>/guidelines/", GuidelinesView.as_view()),
    path("studies/<int:study_id>/known-answers/", KnownAnswersView.as_view()),
    path("studies/<int:study_id>/known-answers/<int:item_id>/", KnownAnswerView.as_view()),
]
