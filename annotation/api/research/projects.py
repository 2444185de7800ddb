"""Projects and their audit log."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied

from annotation import access
from annotation.actions.projects import create_project, describe_project
from annotation.api.endpoints import Data, Paging, View, endpoint, page, page_of
from annotation.models.projects import AuditEvent, Project


class ProjectSerializer(serializers.Serializer[Project]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    description = serializers.CharField()
    created_at = serializers.DateTimeField()


class NewProjectSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=200)
    description = serializers.CharField(required=False, allow_blank=True, max_length=10_000)


class AuditEventSerializer(serializers.Serializer[AuditEvent]):
    id = serializers.IntegerField()
    actor = serializers.CharField(source="actor.username", allow_null=True)
    action = serializers.CharField()
    summary = serializers.CharField()
    created_at = serializers.DateTimeField()


class ProjectsView(View):
    @endpoint(returns=ProjectSerializer, many=True)
    def get(self) -> QuerySet[Project]:
        """The projects of which one is a researcher."""
        return access.projects(self.user).order_by("-pk")

    @endpoint(body=NewProjectSerializer, returns=ProjectSerializer, status=201)
    def post(self, body: Data) -> Project:
        if not self.user.can_create_projects:
            raise PermissionDenied("Only researchers can create projects.")
        return create_project(self.user, **body)


class ProjectView(View):
    @endpoint(returns=ProjectSerializer)
    def get(self, project_id: int) -> Project:
        return access.project(self.user, project_id)

    @endpoint(body=NewProjectSerializer, returns=ProjectSerializer)
    def patch(self, project_id: int, body: Data) -> Project:
        return describe_project(self.user, access.project(self.user, project_id), body)


class EventsView(View):
    @endpoint(query=Paging, returns=page_of(AuditEventSerializer))
    def get(self, project_id: int, query: Data) -> Data:
        """Who changed what, newest first."""
        events = access.project(self.user, project_id).events
        return page(events.select_related("actor").order_by("-pk"), query)


urlpatterns = [
    path("projects/", ProjectsView.as_view()),
    path("projects/<int:project_id>/", ProjectView.as_view()),
    path("projects/<int:project_id>/events/", EventsView.as_view()),
]
