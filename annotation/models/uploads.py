"""Uploaded files, kept in the database because workers share no disk with the web server."""

from django.db import models
from django.utils import timezone

from annotation.models.projects import Project

PART_BYTES = 2 * 1024**2


class Upload(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=200)
    size = models.PositiveBigIntegerField()
    created_at = models.DateTimeField(default=timezone.now)

    @property
    def part_count(self) -> int:
        return -(-self.size // PART_BYTES)


class UploadPart(models.Model):
    """Parts keep each request and each transaction short, whatever the file's size."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="parts", db_index=False)
    number = models.PositiveIntegerField()
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint("upload", "number", name="part_stored_once")]
