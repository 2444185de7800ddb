"""The adjudicator's routes. Nobody sees an answer here before giving up labelling the study."""

from typing import Any

from django.db.models import Count, Max, QuerySet
from django.urls import path
from rest_framework import serializers

from analysis.consensus.merges import METHODS
from analysis.data.scheme import Scheme
from annotation import access
from annotation.actions import adjudication
from annotation.actions.participants import unblind
from annotation.api.endpoints import (
    Data,
    Paging,
    View,
    answer_field,
    endpoint,
    page_of,
    pydantic_field,
)
from annotation.api.labelling.serializers import EvidenceSerializer
from annotation.models.decisions import Decision
from annotation.models.studies import Item, Study
from annotation.queries.adjudication import cases, docket_of

GROUPS = ["disputed", "unanimous", "decided"]


class BenchSummarySerializer(serializers.Serializer[Study]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    project = serializers.CharField(source="project.name")


class BenchSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    language = serializers.CharField()
    scheme = pydantic_field(Scheme)
    entered = serializers.BooleanField()
    labels_here = serializers.BooleanField(help_text="Entering would end their labelling.")


class CaseAnswerSerializer(serializers.Serializer[Any]):
    answer = answer_field()
    note = serializers.CharField()
    evidence = EvidenceSerializer(many=True)


class RulingSerializer(serializers.Serializer[Any]):
    answer = answer_field()
    note = serializers.CharField(default="", allow_blank=True, max_length=10_000)


class CaseSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    text = serializers.CharField()
    hypothesis = serializers.CharField()
    answers = CaseAnswerSerializer(many=True)
    decision = RulingSerializer(allow_null=True)


class QueueQuery(Paging):
    show = serializers.ChoiceField(GROUPS, default="disputed")
    question = serializers.CharField(default="")
    label = serializers.CharField(default="")  # type: ignore[assignment]


class BatchSerializer(serializers.Serializer[Any]):
    batch = serializers.UUIDField()


class SettledSerializer(BatchSerializer):
    pairs = serializers.IntegerField()


class StepSerializer(SettledSerializer):
    method = serializers.CharField()


class DocketSerializer(serializers.Serializer[Any]):
    counts = serializers.DictField(child=serializers.IntegerField())
    last = StepSerializer(allow_null=True, help_text="One's own last step that can be undone.")


class BulkSerializer(serializers.Serializer[Any]):
    method = serializers.ChoiceField(["unanimous", *(m for m in METHODS if m != "adjudicated")])
    k = serializers.IntegerField(default=2, min_value=1, max_value=1000)


def _settled(result: adjudication.Settled) -> Data:
    return {"batch": result[0], "pairs": result[1]}


class BenchesView(View):
    @endpoint(returns=BenchSummarySerializer, many=True)
    def get(self) -> QuerySet[Study]:
        """The studies of the projects in which one is an adjudicator."""
        mine = access.holds_role(self.user, "project", "adjudicator")
        return access.live_studies().filter(mine).select_related("project").order_by("-pk")


class BenchView(View):
    @endpoint(returns=BenchSerializer)
    def get(self, study_id: int) -> Data:
        study = access.one(access.adjudicated_studies(self.user), pk=study_id)
        own = study.participants.filter(user=self.user).first()
        return {
            "name": study.name,
            "language": study.dataset.language,
            "scheme": study.scheme.parsed,
            "entered": bool(own and own.unblinded),
            "labels_here": bool(own and own.active),
        }

    @endpoint()
    def post(self, study_id: int) -> None:
        """Begin to adjudicate. From then on one can never label this study."""
        unblind(access.one(access.adjudicated_studies(self.user), pk=study_id), self.user)


class DocketView(View):
    @endpoint(returns=DocketSerializer)
    def get(self, study_id: int) -> Data:
        study = access.entered_study(self.user, study_id)
        docket = docket_of(study)
        own = Decision.objects.filter(item__study=study, decided_by=self.user, undone=False)
        steps = own.values("batch", "method").annotate(pairs=Count("pk"), newest=Max("pk"))
        counts = {group: len(docket.items(group)) for group in GROUPS}
        return {"counts": counts, "last": steps.order_by("-newest").first()}


class QueueView(View):
    @endpoint(query=QueueQuery, returns=page_of(CaseSerializer))
    def get(self, study_id: int, query: Data) -> Data:
        study = access.entered_study(self.user, study_id)
        items = docket_of(study).items(query["show"], query["question"], query["label"])
        return {
            "count": len(items),
            "results": cases(study, items[query["offset"] :][: query["limit"]]),
        }


class RulingView(View):
    @endpoint(body=RulingSerializer, returns=SettledSerializer)
    def put(self, study_id: int, item_id: int, body: Data) -> Data:
        items = access.entered_study(self.user, study_id).items
        item = access.one(items.filter(kind=Item.Kind.WORK), pk=item_id)
        return _settled(adjudication.decide(self.user, item, body["answer"], body["note"]))


class BulkView(View):
    @endpoint(body=BulkSerializer, returns=SettledSerializer)
    def post(self, study_id: int, body: Data) -> Data:
        """Accept every undecided unanimous pair, or a merge for every disputed one."""
        study = access.entered_study(self.user, study_id)
        if body["method"] == "unanimous":
            return _settled(adjudication.accept_unanimous(self.user, study))
        return _settled(adjudication.accept_merge(self.user, study, body["method"], body["k"]))


class UndoView(View):
    @endpoint(body=BatchSerializer)
    def post(self, study_id: int, body: Data) -> None:
        adjudication.undo(self.user, access.entered_study(self.user, study_id), body["batch"])


urlpatterns = [
    path("adjudication/studies/", BenchesView.as_view()),
    path("adjudication/studies/<int:study_id>/", BenchView.as_view()),
    path("adjudication/studies/<int:study_id>/docket/", DocketView.as_view()),
    path("adjudication/studies/<int:study_id>/queue/", QueueView.as_view()),
    path("adjudication/studies/<int:study_id>/decisions/<int:item_id>/", RulingView.as_view()),
    path("adjudication/studies/<int:study_id>/bulk/", BulkView.as_view()),
    path("adjudication/studies/<int:study_id>/undo/", UndoView.as_view()),
]
