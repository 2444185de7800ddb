"""Adjudicators' decisions: a layer of their own, which never touches the answers."""

import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone

from annotation.models.people import User
from annotation.models.studies import Item


class Decision(models.Model):
    """Appended, never overwritten. Decisions made in one step share a `batch`, to undo as one."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="decisions")
    answer = models.JSONField()
    note = models.TextField(blank=True)
    method = models.CharField(max_length=32, default="manual")
    batch = models.UUIDField(default=uuid.uuid4, db_index=True)
    current = models.BooleanField(default=True)
    undone = models.BooleanField(default=False)
    decided_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["item"], condition=Q(current=True), name="one_current_decision"
            )
        ]
