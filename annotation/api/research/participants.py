"""A study's annotators and their progress."""

from typing import Any

from django.urls import path
from rest_framework import serializers

from annotation import access
from annotation.actions.participants import change_participant, enrol
from annotation.api.endpoints import Data, View, endpoint
from annotation.models.studies import Participant
from annotation.queries.studies import progress_of


class ParticipantSerializer(serializers.Serializer[Participant]):
    id = serializers.IntegerField()
    user = serializers.IntegerField(source="user_id", allow_null=True)
    name = serializers.CharField()
    kind = serializers.ChoiceField(Participant.Kind.values)
    active = serializers.BooleanField()
    unblinded = serializers.BooleanField()
    excluded = serializers.BooleanField()
    qualified = serializers.BooleanField(allow_null=True)
    practice_score = serializers.FloatField(allow_null=True)
    answered = serializers.IntegerField()
    skipped = serializers.IntegerField()
    last_saved_at = serializers.DateTimeField(allow_null=True)


class StudyProgressSerializer(serializers.Serializer[Any]):
    wanted = serializers.IntegerField()
    answered = serializers.IntegerField()
    held = serializers.IntegerField()
    stuck = serializers.IntegerField(help_text="Near the end: pairs that need one more person.")
    participants = ParticipantSerializer(many=True)


class NewParticipantSerializer(serializers.Serializer[Any]):
    user = serializers.IntegerField()


class ParticipantChangeSerializer(serializers.Serializer[Any]):
    active = serializers.BooleanField(help_text="False returns their open work to the others.")
    excluded = serializers.BooleanField(help_text="True leaves their answers out of analyses.")
    qualified = serializers.BooleanField(help_text="Overrides the practice result.")


class ProgressView(View):
    @endpoint(returns=StudyProgressSerializer)
    def get(self, study_id: int) -> Data:
        study = access.study(self.user, study_id)
        participants = study.participants.exclude(unblinded=True, saves=0).order_by("pk")
        return {**progress_of(study), "participants": participants}


class ParticipantsView(View):
    @endpoint(body=NewParticipantSerializer, returns=ParticipantSerializer, status=201)
    def post(self, study_id: int, body: Data) -> Participant:
        """Make a member of the project an annotator of the study."""
        study = access.study(self.user, study_id)
        return enrol(self.user, study, access.member(self.user, study.project_id, body["user"]))


class ParticipantView(View):
    @endpoint(body=ParticipantChangeSerializer, returns=ParticipantSerializer)
    def patch(self, study_id: int, participant_id: int, body: Data) -> Participant:
        study = access.study(self.user, study_id)
        participant = access.one(study.participants.all(), pk=participant_id)
        change_participant(self.user, participant, body)
        return participant


urlpatterns = [
    path("studies/<int:study_id>/progress/", ProgressView.as_view()),
    path("studies/<int:study_id>/participants/", ParticipantsView.as_view()),
    path("studies/<int:study_id>/participants/<int:participant_id>/", ParticipantView.as_view()),
]
