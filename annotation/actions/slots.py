"""Taking and giving back shares of an item's quota. Callers are inside a transaction.

Locks are taken in the order participant, assignment, item. A slot is taken only under the
item's lock, and the database refuses a second holder of one slot and a negative `free`.
"""

import random
from collections.abc import Iterable

from django.db.models import Exists, F, OuterRef, QuerySet

from annotation.models.answers import Assignment
from annotation.models.studies import RANKS, Item, Participant


def unseen(items: QuerySet[Item], participant: Participant) -> QuerySet[Item]:
    given = Assignment.objects.filter(item=OuterRef("pk"), participant=participant)
    return items.exclude(Exists(given.exclude(state=Assignment.State.EXPIRED)))


def draw_free_item(participant: Participant) -> Item | None:
    """A random item with room, locked. The cost does not grow with the study or its progress."""
    free = unseen(Item.objects.filter(study=participant.study_id, free__gt=0), participant)
    ordered = free.select_for_update(skip_locked=True, no_key=True).order_by("rank")
    start = random.randrange(RANKS)
    return ordered.filter(rank__gte=start).first() or ordered.filter(rank__lt=start).first()


def locked_item(item_id: int) -> Item:
    return Item.objects.select_for_update(no_key=True).get(pk=item_id)


def take_slot(item: Item) -> int | None:
    """The lowest free slot of a locked item, if there is one."""
    if not item.free:
        return None
    taken = (
        set(item.assignments.values_list("slot", flat=True)) if item.free < item.wanted else set()
    )
    Item.objects.filter(pk=item.pk).update(free=F("free") - 1)
    return min(set(range(item.wanted)) - taken)


def free_slots(item_ids: Iterable[int]) -> None:
    for item_id in sorted(item_ids):
        Item.objects.filter(pk=item_id).update(free=F("free") + 1)


def release_held(assignments: QuerySet[Assignment]) -> int:
    """Return held pairs to the pool, but not one whose answer is being stored at this moment."""
    held = assignments.filter(state=Assignment.State.HELD)
    rows = list(
        held.select_for_update(skip_locked=True, of=["self"]).values_list("pk", "item", "slot")
    )
    if rows:
        Assignment.objects.filter(pk__in=[row[0] for row in rows]).update(
            state=Assignment.State.EXPIRED, slot=None, held_until=None
        )
        free_slots(item_id for _, item_id, slot in rows if slot is not None)
    return len(rows)
