"""Line charts. The first column gives x; where it is text, the rows are spaced evenly."""

import math

from analysis.reports.cells import cell_text, cell_value, full_text, printable
from analysis.reports.charts.drawing import Drawing, series_paint, shortened, text_width
from analysis.reports.charts.scale import Scale, draw_legend
from analysis.reports.document import Chart, Number, Table

LEFT = 76
PLOT_HEIGHT = 260


def draw(table: Table, chart: Chart) -> Drawing:
    drawing = Drawing()
    draw_legend(drawing, [table.columns[column] for column in chart.series], chart, LEFT)
    top, bottom, right = drawing.height, drawing.height + PLOT_HEIGHT, drawing.width - 12
    drawn = [row[column] for row in table.rows for column in chart.series]
    scale = Scale.covering(drawn, [chart.reference], bottom, top)
    for tick in scale.ticks:
        drawing.line((LEFT, scale.at(tick)), (right, scale.at(tick)), paint="grid")
        drawing.write(LEFT - 8, scale.at(tick), scale.label(tick), "end", "muted")
    if chart.reference is not None:
        y = scale.at(chart.reference)
        drawing.line((LEFT, y), (right, y), paint="muted", stroke=1.3, dashed=True)
    positions, ticks = _horizontal_axis(table, LEFT, right)
    for x, label in ticks:
        drawing.line((x, bottom), (x, bottom + 4), paint="muted")
        drawing.write(x, bottom + 15, label, "middle", "muted")
    for series, column in enumerate(chart.series):
        # Side by side, so that one series' intervals do not hide another's.
        shift = 4 * (series - (len(chart.series) - 1) / 2)
        _series(drawing, table, column, series, [x + shift for x in positions], scale)
    across, up = shortened(printable(table.columns[0]), 80), shortened(printable(chart.axis), 38)
    drawing.write((LEFT + right) / 2, bottom + 36, across, "middle")
    drawing.write(16, (top + bottom) / 2, up, "middle", angle=-90)
    drawing.height = bottom + 48
    return drawing


def _horizontal_axis(
    table: Table, left: float, right: float
) -> tuple[list[float], list[tuple[float, str]]]:
    """The position of each row, and the ticks."""
    firsts = [row[0] for row in table.rows]
    values = [value for value in map(cell_value, firsts) if value is not None]
    if len(values) == len(firsts):
        scale = Scale.covering(firsts, [], left + 16, right - 20)
        return [*map(scale.at, values)], [(scale.at(t), scale.label(t)) for t in scale.ticks]
    step = (right - left) / len(firsts)
    positions = [left + (index + 0.5) * step for index in range(len(firsts))]
    names = [shortened(cell_text(cell), max(12, int(step / text_width("n")))) for cell in firsts]
    every = math.ceil(max(*map(text_width, names), 1) / step)
    return positions, list(zip(positions, names, strict=True))[::every]


def _series(
    drawing: Drawing, table: Table, column: int, series: int, positions: list[float], scale: Scale
) -> None:
    previous = None
    for x, row in sorted(zip(positions, table.rows, strict=True), key=lambda point: point[0]):
        cell = row[column]
        value = cell_value(cell)
        if value is None:
            previous = None
            continue
        point, paint = (x, scale.at(value)), series_paint(series)
        if previous:
            drawing.line(previous, point, paint=paint, stroke=1.8)
        if isinstance(cell, Number) and cell.ci:
            drawing.line(*((x, scale.at(bound)) for bound in cell.ci), paint=paint)
        hint = f"{cell_text(row[0])}, {printable(table.columns[column])}: {full_text(cell)}"
        drawing.marker(*point, series, hint)
        previous = point
