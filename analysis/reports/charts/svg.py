"""A drawing as SVG."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element, SubElement, tostring

from analysis.reports.charts.drawing import Drawing

# The series stay apart for colour-blind readers.
ON_PAPER = {
    "ink": "#1c2024",
    "muted": "#59616b",
    "grid": "#dde1e6",
    "series1": "#1f66b3",
    "series2": "#c8560a",
    "series3": "#0d8467",
    "series4": "#a1479b",
    "series5": "#6b6f76",
}


def svg_of(drawing: Drawing, name: str, colours: Mapping[str, str], fonts: str) -> str:
    root = Element(
        "svg",
        {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": f"0 0 {drawing.width} {drawing.height}",
            "role": "img",
            "aria-label": name,
            "font-family": fonts,
            "font-size": str(drawing.font_size),
        },
    )
    for shape in drawing.shapes:
        colour = colours[shape.paint]
        outline = {"fill": "none", "stroke": colour, "stroke-width": f"{shape.stroke:g}"}
        path = SubElement(root, "path", outline if shape.stroke else {"fill": colour}, d=shape.path)
        if shape.dashed:
            path.set("stroke-dasharray", "4 3")
        if shape.opacity < 1:
            path.set("fill-opacity", f"{shape.opacity:g}")
        if shape.hint:
            SubElement(path, "title").text = shape.hint
    for text in drawing.texts:
        style = {"fill": colours[text.paint], "text-anchor": text.anchor}
        element = SubElement(root, "text", style, x=f"{text.x:g}", y=f"{text.y:g}")
        element.text = text.text
        if text.angle:
            element.set("transform", f"rotate({text.angle} {text.x:g} {text.y:g})")
    return tostring(root, encoding="unicode")
