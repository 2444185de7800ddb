"""Deleting with a typed confirmation, undoing that, and erasing when the time is up."""

from datetime import timedelta

from django.apps import apps
from django.conf import settings
from django.db import transaction
from django.utils import timezone

from analysis.errors import InputError
from annotation.actions.audit import record
from annotation.models.people import User
from annotation.models.projects import Deletable
from annotation.models.studies import Study


def deletable_kinds() -> dict[str, type[Deletable]]:
    models = apps.get_app_config("annotation").get_models()
    return {model.__name__.lower(): model for model in models if issubclass(model, Deletable)}


@transaction.atomic
def delete(actor: User, row: Deletable, confirmation: str) -> None:
    if confirmation != row.name:
        raise InputError("The name does not match.", f"Type “{row.name}” to delete it.")
    row.deleted_at = timezone.now()
    _save(actor, row, "deleted")


@transaction.atomic
def restore(actor: User, row: Deletable) -> None:
    dataset = getattr(row, "dataset", None)
    if dataset and dataset.deleted_at:
        raise InputError(f"Its data set “{dataset.name}” is deleted too.", "Restore that first.")
    row.deleted_at = None
    _save(actor, row, "restored")


def erase_expired() -> None:
    now = timezone.now()
    for model in deletable_kinds().values():
        for row in model._default_manager.filter(deleted_at__lt=now - settings.UNDO_PERIOD):
            row.delete()
    # What a crash left half made.
    Study.objects.filter(
        state=Study.State.PREPARING, created_at__lt=now - timedelta(days=1)
    ).delete()


def _save(actor: User, row: Deletable, verb: str) -> None:
    row.save(update_fields=["deleted_at"])
    kind = type(row).__name__.lower()
    summary = f"{verb.capitalize()} the {kind.replace('dataset', 'data set')} “{row.name}”."
    record(getattr(row, "project_id", row.pk), actor, f"{kind}.{verb}", summary)
