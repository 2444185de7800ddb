import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analysis.reports.charts.scale import round_ticks
from analysis.reports.document import Chart, Number, Table
from analysis.reports.outline import exhibits
from tests.analysis.reports.samples import accuracies, forest, heatmap, report_of

VALUES = st.floats(-1e9, 1e9)


def drawing_of(table):
    return exhibits(report_of(table))[0].drawing


def points(shape):
    return [(float(x), float(y)) for x, y in re.findall(r"[ML](\S+?) (-?\d+\.\d)", shape.path)]


def read_off(drawing, x):
    """The value at `x`, as a reader would find it from the tick labels."""
    ticks = [(t.x, float(t.text)) for t in drawing.texts if re.fullmatch(r"-?\d\.\d", t.text)]
    (first_x, first), (last_x, last) = ticks[0], ticks[-1]
    return first + (x - first_x) / (last_x - first_x) * (last - first)


def test_a_forest_plot_puts_each_estimate_and_interval_where_the_axis_says():
    drawing = drawing_of(forest(["Lexical"]))
    (interval,) = (shape for shape in drawing.shapes if shape.paint == "series1" and shape.stroke)
    (marker,) = (shape for shape in drawing.shapes if shape.hint)
    read = [read_off(drawing, x) for x, _ in points(marker) + points(interval)]
    assert read == pytest.approx([0.7282, 0.6570, 0.7816], abs=1e-3)
    assert marker.hint == "Lexical, Cohen's κ: 0.7282 [0.6570, 0.7816]"
    assert "undefined" in [text.text for text in drawing.texts]


def test_bars_start_at_zero():
    texts = [text.text for text in drawing_of(accuracies("bars", ["All"])).texts]
    assert {"0%", "61.38%", "50.95%", "Baseline"} <= set(texts)


def test_a_value_out_of_reach_is_written_and_leaves_the_axis_alone():
    rows = [["Usual", Number(value=0.6)], ["Wild", Number(value=-18.5)]]
    chart = Chart(kind="bars", series=[1], reach=2)
    drawing = drawing_of(Table(caption="C", columns=["Name", "Effect"], rows=rows, chart=chart))
    assert {shape.hint for shape in drawing.shapes} == {"", "Usual, Effect: 0.6000"}
    texts = [text.text.replace("−", "-") for text in drawing.texts]
    assert [text for text in texts if text.startswith("-")] == ["-18.5000"]
    assert "beyond ±2" in texts[-1]


def test_a_line_chart_spaces_numbers_by_their_size():
    drawing = drawing_of(accuracies("line", [100, 200, 800]))
    a, b, c = (points(shape)[0][0] for shape in drawing.shapes if ", AND" in shape.hint)
    assert (c - b) / (b - a) == pytest.approx(6, rel=0.01)


def test_a_heat_map_shades_by_size_and_sign():
    table = heatmap(2)
    table.rows = [["a", Number(value=0.2), Number(value=0.9)], ["b", Number(value=-0.9), ""]]
    weak, strong, negative = (shape for shape in drawing_of(table).shapes if shape.hint)
    assert weak.opacity < strong.opacity == negative.opacity
    assert weak.paint == strong.paint != negative.paint


def test_a_table_with_nothing_to_draw_has_no_figure():
    assert drawing_of(forest([])) is None


@given(VALUES, VALUES)
def test_ticks_cover_the_values(first, second):
    low, high = sorted([first, second])
    ticks = round_ticks(low, high)
    slack = (ticks[1] - ticks[0]) * 1e-3
    assert 2 <= len(set(ticks)) == len(ticks) <= 9
    assert ticks[0] - slack <= low <= high <= ticks[-1] + slack


@pytest.mark.parametrize("kind", ["forest", "bars", "line", "heatmap"])
@given(values=st.lists(st.none() | VALUES, min_size=1, max_size=70))
def test_everything_is_drawn_inside_the_figure(kind, values):
    rows = [[f"Row {index}", Number(value=value)] for index, value in enumerate([0.0, *values])]
    chart = Chart(kind=kind, series=[1])
    drawing = drawing_of(Table(caption="", columns=["", "Value"], rows=rows, chart=chart))
    spots = [point for shape in drawing.shapes for point in points(shape)]
    spots += [(text.x, text.y) for text in drawing.texts]
    assert all(0 <= x <= drawing.width and 0 <= y <= drawing.height for x, y in spots)
