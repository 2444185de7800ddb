"""Taking and giving back shares of an item's quota. Callers are inside a transaction.

Locks are taken in the order participant, assignment, item. A slot is taken only under the
item's lock, and the database refuses a second holder of one slot and a negative `free`.
"""

import random
from collections.abc import Iterable

from django.db.models import Exists, F, OuterRef, QuerySet

from annotation import sql
from annotation.models.answers import Assignment
from annotation.models.studies import RANKS, Item, Participant

_FREE_FROM_RANK = f"""
    SELECT {sql.columns(Item, "i")} FROM annotation_item i
    WHERE i.study_id = %s AND i.free > 0 AND i.rank >= %s AND NOT EXISTS (
        SELECT 1 FROM annotation_assignment a
        WHERE a.item_id = i.id AND a.participant_id = %s AND a.state <> 'expired')
    ORDER BY i.rank LIMIT 1"""


def unseen(items: QuerySet[Item], participant: Participant) -> QuerySet[Item]:
    given = Assignment.objects.filter(item=OuterRef("pk"), participant=participant)
    return items.exclude(Exists(given.exclude(state=Assignment.State.EXPIRED)))


def draw_free_item(participant: Participant) -> Item | None:
    """A random item with room, locked. The cost does not grow with the study or its progress."""
    query = _FREE_FROM_RANK + sql.locked("i", skip=True)
    for start in (random.randrange(RANKS), 0):
        for (item,) in sql.select(query, [participant.study_id, start, participant.pk], Item):
            return item
    return None


def locked_item(item_id: int) -> Item:
    return Item.objects.select_for_update(no_key=True).get(pk=item_id)


def take_slot(item: Item) -> int | None:
    """The lowest free slot of a locked item, if there is one."""
    if not item.free:
        return None
    query = "SELECT slot FROM annotation_assignment WHERE item_id = %s"
    taken = sql.fetch(query, [item.pk]) if item.free < item.wanted else []
    item.free -= 1
    sql.update(item, ["free"])
    return min(set(range(item.wanted)) - {slot for (slot,) in taken})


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
