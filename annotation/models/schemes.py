"""Stored label schemes."""

from functools import cached_property

from django.db import models
from django.utils import timezone

from analysis.data import scheme
from annotation.models.projects import Project


class Scheme(models.Model):
    """Never changed once a study uses it: an edit then makes the next version."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="schemes")
    definition = models.JSONField()
    version = models.PositiveIntegerField(default=1)
    previous = models.ForeignKey("self", models.SET_NULL, null=True, related_name="successors")
    created_at = models.DateTimeField(default=timezone.now)

    @cached_property
    def parsed(self) -> scheme.Scheme:
        return scheme.Scheme.model_validate(self.definition)
