"""Numbers a report's tables and draws its figures, so that every format names them alike."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from analysis.reports.cells import cell_value
from analysis.reports.charts import heatmap, lines, rows
from analysis.reports.charts.drawing import Drawing
from analysis.reports.document import Headline, Paragraph, Report, Section, Table

DRAWERS = {"forest": rows.draw, "bars": rows.draw, "line": lines.draw, "heatmap": heatmap.draw}


@dataclass(frozen=True)
class Exhibit:
    """A table, and its figure if it has one. The two share a number."""

    number: int
    section: Section
    table: Table

    @property
    def file_stem(self) -> str:
        words = re.findall("[a-z0-9]+", self.table.caption.lower())
        return "-".join([f"{self.number:02}", *words[:6]])[:60]

    @cached_property
    def drawing(self) -> Drawing | None:
        chart = self.table.chart
        if chart and any(
            cell_value(row[column]) is not None
            for row in self.table.rows
            for column in chart.series
        ):
            return DRAWERS[chart.kind](self.table, chart)
        return None


Entry = Paragraph | Headline | Exhibit


def outline(report: Report) -> Iterator[tuple[Section, list[Entry]]]:
    number = 0
    for section in report.sections:
        entries: list[Entry] = []
        for block in section.blocks:
            number += isinstance(block, Table)
            entries.append(Exhibit(number, section, block) if isinstance(block, Table) else block)
        yield section, entries


def exhibits(report: Report) -> list[Exhibit]:
    return [
        entry for _, entries in outline(report) for entry in entries if isinstance(entry, Exhibit)
    ]
