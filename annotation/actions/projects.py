from django.db import transaction

from annotation.actions.audit import record
from annotation.models.people import User
from annotation.models.projects import Membership, Project, Role


@transaction.atomic
def create_project(actor: User, name: str, description: str = "") -> Project:
    project = Project.objects.create(name=name, description=description)
    Membership.objects.create(project=project, user=actor, role=Role.RESEARCHER)
    record(project.pk, actor, "project.created", f"Created the project “{name}”.")
    return project


@transaction.atomic
def describe_project(actor: User, project: Project, changes: dict[str, str]) -> Project:
    Project.objects.filter(pk=project.pk).update(**changes)
    project.refresh_from_db()
    record(project.pk, actor, "project.changed", f"Edited the project “{project.name}”.")
    return project
