"""Reading a study's answers."""

from typing import Any

from django.db.models import Q
from django.urls import path
from rest_framework import serializers

from annotation import access
from annotation.api.endpoints import Data, Paging, View, answer_field, endpoint, page, page_of
from annotation.queries.studies import all_saves, save_record, with_context


class MarkedWordsSerializer(serializers.Serializer[Any]):
    question = serializers.CharField()
    label = serializers.CharField()  # type: ignore[assignment]
    side = serializers.ChoiceField(["text", "hypothesis"])
    start = serializers.IntegerField()
    end = serializers.IntegerField()


class StudyAnswerSerializer(serializers.Serializer[Any]):
    item = serializers.CharField()
    split = serializers.CharField()
    id = serializers.CharField()
    text = serializers.CharField()
    hypothesis = serializers.CharField()
    gold = serializers.CharField(allow_null=True)
    annotator = serializers.CharField()
    annotator_kind = serializers.CharField()
    status = serializers.CharField()
    answer = answer_field(allow_null=True)
    skip_reason = serializers.CharField()
    note = serializers.CharField()
    evidence = MarkedWordsSerializer(many=True)
    milliseconds = serializers.IntegerField(allow_null=True)
    guideline_version = serializers.IntegerField()
    saved_at = serializers.CharField()


class AnswerQuery(Paging):
    remarks = serializers.BooleanField(default=False, help_text="Only skips and notes.")
    pair = serializers.IntegerField(required=False)
    participant = serializers.IntegerField(required=False)


class AnswersView(View):
    @endpoint(query=AnswerQuery, returns=page_of(StudyAnswerSerializer))
    def get(self, study_id: int, query: Data) -> Data:
        """Standing and late answers, newest first."""
        saves = all_saves(access.study(self.user, study_id)).filter(Q(current=True) | Q(late=True))
        if query["remarks"]:
            saves = saves.exclude(note="", skip_reason="")
        for name, lookup in (("pair", "item__pair__pk"), ("participant", "participant__pk")):
            if name in query:
                saves = saves.filter(**{f"assignment__{lookup}": query[name]})
        found = page(with_context(saves).order_by("-pk"), query)
        return found | {
            "results": [
                save_record(save, save.assignment.participant.name) for save in found["results"]
            ]
        }


urlpatterns = [path("studies/<int:study_id>/answers/", AnswersView.as_view())]
