"""Who was given which pair, and what they said."""

import uuid

from django.db import models
from django.db.models import Q
from django.utils import timezone

from annotation.models.studies import Item, Participant


class Assignment(models.Model):
    """A `slot` is a share of the item's quota. Models, practice and checks take none."""

    class State(models.TextChoices):
        HELD = "held"
        ANSWERED = "answered"
        SKIPPED = "skipped"
        EXPIRED = "expired"
        # Answered after the slot had gone to someone else: kept, but not analysed.
        SURPLUS = "surplus"

    # The only id that an annotator sees. A serial one would tell how much others have done.
    token = models.UUIDField(default=uuid.uuid4, unique=True)
    item = models.ForeignKey(Item, models.CASCADE, related_name="assignments", db_index=False)
    participant = models.ForeignKey(
        Participant, models.CASCADE, related_name="assignments", db_index=False
    )
    slot = models.PositiveIntegerField(null=True)
    state = models.CharField(max_length=16, choices=State)
    held_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("item", "slot", name="slot_taken_once"),
            models.UniqueConstraint("item", "participant", name="item_given_once"),
        ]
        indexes = [models.Index(fields=["participant", "state"], name="assignments_by_state")]


class Annotation(models.Model):
    """One save. Revisions are appended, and `current` marks the one that stands."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="annotations")
    # Made by the browser, so that a replayed save is recognised.
    key = models.UUIDField(null=True)
    current = models.BooleanField(default=True)
    # Arrived when it could no longer count, as after the study closed. Kept and exported.
    late = models.BooleanField(default=False)
    # {question key: [label keys]}, or null for a skip. An imported answer may lack questions.
    answer = models.JSONField(null=True)
    skip_reason = models.TextField(blank=True)
    note = models.TextField(blank=True)
    # [{question, label, side, start, end}], with offsets in code points.
    evidence = models.JSONField(default=list)
    milliseconds = models.PositiveIntegerField(null=True)
    guideline_version = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint("assignment", "key", name="save_stored_once"),
            models.UniqueConstraint(
                fields=["assignment"], condition=Q(current=True), name="one_current_answer"
            ),
        ]
