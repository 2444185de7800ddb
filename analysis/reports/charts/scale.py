"""Axes with round ticks, and legends."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from analysis.reports.cells import cell_value, printable
from analysis.reports.charts.drawing import Drawing, shortened, text_width
from analysis.reports.document import Cell, Chart, Number

MOST_STEPS = 6


@dataclass(frozen=True)
class Scale:
    ticks: list[float]
    percent: bool
    start: float
    end: float

    @classmethod
    def covering(
        cls, cells: Sequence[Cell], also: Iterable[float | None], start: float, end: float
    ) -> Self:
        """Maps the cells, their intervals and `also` onto the stretch from `start` to `end`."""
        numbers = [cell for cell in cells if isinstance(cell, Number)]
        bounds = [bound for number in numbers for bound in number.ci or ()]
        values = [value for value in (*map(cell_value, cells), *bounds, *also) if value is not None]
        percent = any(number.style == "percent" for number in numbers)
        whole = all(number.style == "count" for number in numbers)
        return cls(round_ticks(min(values), max(values), whole), percent, start, end)

    def at(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return self.start + share * (self.end - self.start)

    def label(self, tick: float) -> str:
        step = (self.ticks[1] - self.ticks[0]) * (100 if self.percent else 1)
        decimals = max(0, -math.floor(math.log10(step) + 1e-6))
        return format(tick, f"z,.{decimals}{'%' if self.percent else 'f'}")


def round_ticks(low: float, high: float, whole: bool = False) -> list[float]:
    """
    >>> round_ticks(-0.07, 0.93)
    [-0.2, 0.0, 0.2, 0.4, 0.6, 0.8, 1.0]
    """
    if high - low < 1e-6:
        low, high = (min(0, low), max(0, high)) if abs(high) > 1e-3 else (min(0, low), 1)
    least = max((high - low) / MOST_STEPS, 1 if whole else 0)
    unit = 10.0 ** math.floor(math.log10(least))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor >= least * 0.999)
    first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
    return [round(index * step, 12) for index in range(first, last + 1)]


def draw_legend(drawing: Drawing, names: Sequence[str], chart: Chart, left: float) -> None:
    """Names each series, if there are several, and the reference line. Takes its own height."""
    entries: list[tuple[int | None, str]] = list(enumerate(names)) if len(names) > 1 else []
    if chart.reference is not None and chart.reference_name:
        entries.append((None, chart.reference_name))
    x, y = left, drawing.height + 10
    for series, full_name in entries:
        name = shortened(printable(full_name), 48)
        if x > left and x + 24 + text_width(name) > drawing.width:
            x, y = left, y + 20
        if series is None:
            drawing.line((x, y), (x + 18, y), paint="muted", stroke=1.3, dashed=True)
        else:
            drawing.marker(x + 12, y, series)
        drawing.write(x + 24, y, name)
        x += text_width(name) + 40
    drawing.height = y + 18 if entries else drawing.height + 8
