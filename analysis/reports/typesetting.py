"""Runs Typst with fonts that pip installed, so that every machine prints the same page."""

from functools import cache
from importlib.resources import files
from typing import Any, Literal

import noto_cjk_sans_otc
import orjson
import typst

from analysis.reports.cells import printable
from analysis.reports.charts.svg import ON_PAPER, svg_of
from analysis.reports.outline import Exhibit

FONTS = "'Libertinus Serif', 'Noto Sans CJK SC', 'New Computer Modern Math'"
FIGURE = b"""
#set page(width: auto, height: auto, margin: 4pt)
#let figure = json(bytes(sys.inputs.content))
#set document(title: figure.caption, date: none)
#image(bytes(figure.svg), format: "svg", width: 16cm, alt: figure.caption)
"""


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=[str(files(noto_cjk_sans_otc))])


def typeset(template: bytes, content: dict[str, Any], ending: Literal["pdf", "svg"]) -> bytes:
    """Content goes in as JSON and never as source, so Typst cannot take it for markup."""
    inputs = {"content": orjson.dumps(content).decode()}
    result = typst.compile(template, font_paths=_fonts(), format=ending, sys_inputs=inputs)
    assert isinstance(result, bytes)
    return result


def printed_svg(exhibit: Exhibit) -> str | None:
    drawing = exhibit.drawing
    return svg_of(drawing, printable(exhibit.table.caption), ON_PAPER, FONTS) if drawing else None


def figure_file(exhibit: Exhibit, ending: Literal["pdf", "svg"]) -> bytes:
    """A figure that needs no font where it is opened: PDF embeds them, and SVG has outlines."""
    content = {"caption": printable(exhibit.table.caption), "svg": printed_svg(exhibit)}
    return typeset(FIGURE, content, ending)
