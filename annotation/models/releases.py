from django.db import models
from django.utils import timezone

from annotation.models.jobs import Job
from annotation.models.studies import Study


class Release(models.Model):
    """A named version of a study. Its files are those of its job, and never change."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="releases")
    job = models.OneToOneField(Job, models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint("study", "name", name="release_name")]
