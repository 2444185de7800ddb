from django.db import transaction

from analysis.data import scheme
from analysis.errors import InputError
from annotation.actions.audit import record
from annotation.models.people import User
from annotation.models.projects import Project
from annotation.models.schemes import Scheme


@transaction.atomic
def create_scheme(actor: User | None, project: Project, definition: scheme.Scheme) -> Scheme:
    """Adding a scheme that the project already has gives that one."""
    for existing in project.schemes.all():
        if existing.parsed == definition:
            return existing
    record(project.pk, actor, "scheme.created", f"Added the scheme “{definition.name}”.")
    return project.schemes.create(definition=definition.model_dump(mode="json"))


@transaction.atomic
def revise_scheme(actor: User, stored: Scheme, definition: scheme.Scheme) -> Scheme:
    stored = Scheme.objects.select_for_update().get(pk=stored.pk)
    if definition == stored.parsed:
        return stored
    if stored.successors.exists():
        raise InputError("This scheme has a newer version.", "Edit that one.")
    if stored.studies.exists():
        stored = Scheme(project_id=stored.project_id, version=stored.version + 1, previous=stored)
    stored.definition = definition.model_dump(mode="json")
    stored.parsed = definition
    stored.save()
    summary = f"Saved version {stored.version} of the scheme “{definition.name}”."
    record(stored.project_id, actor, "scheme.changed", summary)
    return stored


@transaction.atomic
def delete_scheme(actor: User, stored: Scheme) -> None:
    if stored.studies.exists():
        raise InputError("A study uses this scheme, so it must stay.")
    record(
        stored.project_id, actor, "scheme.deleted", f"Deleted the scheme “{stored.parsed.name}”."
    )
    stored.delete()
