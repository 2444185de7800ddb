"""How a normalised number is written."""

from decimal import Decimal

# No real quantity is longer, and the bound keeps a run of digits from costing quadratic time.
NUMBER = r"(?<![\d.])\d{1,30}(?:\.\d{1,30})?(?!\d)"


def spell(value: Decimal) -> str:
    return format(value.normalize(), "f")


def spell_fraction(numerator: Decimal | int, denominator: Decimal | int) -> str:
    return spell(Decimal(f"{Decimal(numerator) / Decimal(denominator):.4g}"))
