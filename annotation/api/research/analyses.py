"""Starting the analyses of a study."""

from typing import Any

from django.urls import path
from rest_framework import serializers

from analysis.agreement.report.building import AgreementOptions
from analysis.experiments.phenomena.report import PhenomenaOptions
from annotation import access
from annotation.actions.jobs import start_job
from annotation.api.endpoints import Data, View, endpoint, pydantic_field
from annotation.api.research.jobs import JobSerializer
from annotation.models.jobs import Job, Queue
from annotation.queries.studies import require_answers


class AgreementSerializer(serializers.Serializer[Any]):
    options = pydantic_field(AgreementOptions, required=False)


class PhenomenaSerializer(serializers.Serializer[Any]):
    options = pydantic_field(PhenomenaOptions, required=False)
    predictions = serializers.ListField(
        child=serializers.IntegerField(),
        default=list,
        max_length=20,
        help_text="Uploads with systems' predictions of the gold.",
    )
    pseudonymise = serializers.BooleanField(default=False)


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


urlpatterns = [
    path("studies/<int:study_id>/agreement/", AgreementView.as_view()),
    path("studies/<int:study_id>/phenomena/", PhenomenaView.as_view()),
]
