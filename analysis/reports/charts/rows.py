"""Forest plots and bar charts: a row for each row of the table, along one horizontal axis."""

from analysis.reports.cells import cell_text, cell_value, full_text, printable
from analysis.reports.charts.drawing import Drawing, series_paint, shortened, text_width
from analysis.reports.charts.scale import Scale, draw_legend
from analysis.reports.document import Cell, Chart, Number, Table

LANE = 16
ROW_GAP = 7
# Past this, the type would be too small when the figure is fitted to a page.
MOST_HEIGHT = 1400


def draw(table: Table, chart: Chart) -> Drawing:
    row_height = LANE * len(chart.series) + ROW_GAP
    rows = table.rows[: max(1, MOST_HEIGHT // row_height)]
    names = [shortened(cell_text(row[0]), 38) for row in rows]
    drawn = [row[column] for row in rows for column in chart.series]
    drawing = Drawing()
    left = max(*map(text_width, names), 16) + 14
    right = drawing.width - min(max(text_width(cell_text(cell)) for cell in drawn), 84) - 24
    within = [cell for cell in drawn if _in_reach(cell, chart)]
    blank = all(cell_value(cell) is None for cell in within)
    origin = 0 if chart.kind == "bars" or blank else None
    scale = Scale.covering(within, [chart.reference, origin], left, right)
    draw_legend(drawing, [table.columns[column] for column in chart.series], chart, left)
    top, bottom = drawing.height, drawing.height + row_height * len(rows)
    for tick in scale.ticks:
        drawing.line((scale.at(tick), top), (scale.at(tick), bottom), paint="grid")
        drawing.write(scale.at(tick), bottom + 12, scale.label(tick), "middle", "muted")
    for index, (name, row) in enumerate(zip(names, rows, strict=True)):
        y = top + index * row_height
        if index % 2 == 0:
            drawing.box((0, y), (drawing.width, row_height), "grid", opacity=0.3)
        drawing.write(left - 10, y + row_height / 2, name, "end")
        for series, column in enumerate(chart.series):
            middle = y + ROW_GAP / 2 + (series + 0.5) * LANE
            hint = f"{name}, {printable(table.columns[column])}: {full_text(row[column])}"
            _estimate(drawing, scale, chart, row[column], series, middle, hint)
            value = shortened(cell_text(row[column]), 12)
            drawing.write(drawing.width - 6, middle, value, "end", "muted")
    if chart.reference is not None:
        x = scale.at(chart.reference)
        drawing.line((x, top), (x, bottom), paint="muted", stroke=1.3, dashed=True)
    axis = shortened(printable(chart.axis), 60)
    drawing.write((left + right) / 2, bottom + 32, axis, "middle")
    drawing.height = bottom + (44 if axis else 24)
    if len(rows) < len(table.rows):
        drawing.footnote(f"The first {len(rows)} of the table's {len(table.rows):,} rows.")
    if len(within) < len(drawn):
        drawing.footnote(f"A value beyond ±{chart.reach:g} is written at the right, and not drawn.")
    return drawing


def _in_reach(cell: Cell, chart: Chart) -> bool:
    return chart.reach is None or abs(cell_value(cell) or 0) <= chart.reach


def _estimate(
    drawing: Drawing, scale: Scale, chart: Chart, cell: Cell, series: int, y: float, hint: str
) -> None:
    value = cell_value(cell)
    if value is None or not _in_reach(cell, chart):
        return
    paint = series_paint(series)
    if chart.kind == "bars":
        length = scale.at(value) - scale.at(0)
        drawing.box((scale.at(0), y - LANE / 2 + 1), (length, LANE - 2), paint, 0.4, hint)
    if isinstance(cell, Number) and cell.ci:
        low, high = map(scale.at, cell.ci)
        drawing.line((low, y), (high, y), paint=paint, stroke=1.6)
    drawing.marker(scale.at(value), y, series, hint)
