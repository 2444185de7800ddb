"""Starting the analyses of a study."""

from typing import Any

from django.urls import path
from rest_framework import serializers

from analysis.agreement.report.building import AgreementOptions
from analysis.errors import InputError
from analysis.experiments.phenomena.report import PhenomenaOptions
from annotation import access
from annotation.actions.jobs import start_job
from annotation.api.endpoints import Data, View, endpoint, pydantic_field
from annotation.api.research.jobs import JobSerializer
from annotation.api.research.uploads import optional_uploads
from annotation.models.jobs import Job, Queue
from annotation.queries.studies import require_answers


class AgreementSerializer(serializers.Serializer[Any]):
    options = pydantic_field(AgreementOptions, required=False)


class PhenomenaSerializer(serializers.Serializer[Any]):
    options = pydantic_field(PhenomenaOptions, required=False)
    predictions = optional_uploads("Systems' predictions of the gold.")
    pseudonymise = serializers.BooleanField(default=False)


class QualitySerializer(serializers.Serializer[Any]):
    pseudonymise = serializers.BooleanField(default=False)


class RoundComparisonSerializer(serializers.Serializer[Any]):
    earlier = serializers.IntegerField(help_text="Another study of the project.")


class AgreementView(View):
    @endpoint(body=AgreementSerializer, returns=JobSerializer, status=201)
    def post(self, study_id: int, body: Data) -> Job:
        study, options = access.study(self.user, study_id), body.get("options", AgreementOptions())
        require_answers(study, with_gold=options.svm)
        return start_job(
            self.user,
            study.project,
            "agreement",
            f"Agreement: {study.name}",
            options.model_dump(),
            study=study,
            queue=Queue.LONG if options.svm else Queue.QUICK,
        )


class PhenomenaView(View):
    @endpoint(body=PhenomenaSerializer, returns=JobSerializer, status=201)
    def post(self, study_id: int, body: Data) -> Job:
        study = access.study(self.user, study_id)
        require_answers(study, with_gold=True)
        access.uploads(study.project, body["predictions"])
        options = body | {"options": body.get("options", PhenomenaOptions()).model_dump()}
        title = f"Phenomena: {study.name}"
        return start_job(
            self.user, study.project, "phenomena", title, options, study=study, queue=Queue.LONG
        )


class QualityView(View):
    @endpoint(body=QualitySerializer, returns=JobSerializer, status=201)
    def post(self, study_id: int, body: Data) -> Job:
        study = access.study(self.user, study_id)
        require_answers(study)
        if not study.identified:
            raise InputError("These labels are in slots, so nothing can be said about people.")
        return start_job(
            self.user, study.project, "quality", f"Quality: {study.name}", body, study=study
        )


class RoundComparisonView(View):
    @endpoint(body=RoundComparisonSerializer, returns=JobSerializer, status=201)
    def post(self, study_id: int, body: Data) -> Job:
        study = access.study(self.user, study_id)
        earlier = access.one(access.live_studies(), project=study.project, pk=body["earlier"])
        require_answers(study)
        require_answers(earlier)
        return start_job(
            self.user, study.project, "rounds", f"Changes: {study.name}", body, study=study
        )


urlpatterns = [
    path("studies/<int:study_id>/quality/", QualityView.as_view()),
    path("studies/<int:study_id>/comparison/", RoundComparisonView.as_view()),
    path("studies/<int:study_id>/agreement/", AgreementView.as_view()),
    path("studies/<int:study_id>/phenomena/", PhenomenaView.as_view()),
]
