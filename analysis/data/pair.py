"""A text-hypothesis pair."""

from dataclasses import dataclass, field

GOLD_LABELS = ("entailment", "neutral", "contradiction", "non-entailment")


@dataclass(frozen=True, slots=True)
class Pair:
    """Its identity is (split, id). `gold` is one of GOLD_LABELS, or None."""

    id: str
    split: str
    text: str
    hypothesis: str
    gold: str | None = None
    attributes: dict[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return pair_name(self.split, self.id)

    def value_of(self, attribute: str) -> str:
        """An attribute's value, counting `split` and `gold` as attributes; "" if absent."""
        if attribute == "split":
            return self.split
        if attribute == "gold":
            return self.gold or ""
        return self.attributes.get(attribute, "")


def pair_name(split: str, source_id: str) -> str:
    """How a pair is called in reports, such as `dev/23`."""
    return f"{split}/{source_id}" if split else source_id


def two_way(gold: str) -> str:
    return gold if gold == "entailment" else "non-entailment"
