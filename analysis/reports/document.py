"""The one document that the page and every download render, so their numbers cannot differ.

Every string is plain text. A renderer escapes it and never reads it as markup.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, computed_field

NumberStyle = Literal["coefficient", "percent", "count", "decimal", "p"]


class Part(BaseModel):
    model_config = ConfigDict(json_schema_serialization_defaults_required=True, allow_inf_nan=False)


class Number(Part):
    """A value with an optional 95% interval. A missing value says why in `undefined`."""

    kind: Literal["number"] = "number"
    value: float | None
    style: NumberStyle = "coefficient"
    ci: tuple[float, float] | None = None
    undefined: str | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def text(self) -> str:
        return "undefined" if self.value is None else format_number(self.value, self.style)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ci_text(self) -> str:
        if self.ci is None:
            return ""
        low, high = (format_number(bound, self.style) for bound in self.ci)
        return f"[{low}, {high}]"


class PairLink(Part):
    """A pair's name, which the page links to that pair in the report's data set."""

    kind: Literal["pair"] = "pair"
    text: str
    split: str
    id: str


Cell = str | int | Number | PairLink


class Chart(Part):
    """A drawing of its table. The first column names the rows, or gives x for `line`.

    `series` are the positions of the columns to draw. `reference` marks a value such as a
    baseline. A `heatmap` leaves text cells blank. In `bars` and `forest`, a value further from 0
    than `reach` is written but not drawn, so that it does not flatten the others.
    """

    kind: Literal["forest", "bars", "line", "heatmap"]
    series: list[int]
    axis: str = ""
    reference: float | None = None
    reference_name: str = ""
    reach: float | None = None


class Table(Part):
    kind: Literal["table"] = "table"
    caption: str
    columns: list[str]
    rows: list[list[Cell]]
    note: str = ""
    chart: Chart | None = None


class Paragraph(Part):
    """`quote` is text to paste into a paper; `code` keeps its line breaks and spacing."""

    kind: Literal["paragraph"] = "paragraph"
    text: str
    tone: Literal["plain", "note", "warning", "quote", "code"] = "plain"


class Headline(Part):
    """A key figure with one plain sentence of meaning."""

    kind: Literal["headline"] = "headline"
    name: str
    number: Number
    meaning: str


Block = Annotated[Paragraph | Table | Headline, Field(discriminator="kind")]


class Section(Part):
    title: str
    blocks: list[Block]


class Provenance(Part):
    """What is needed to repeat a report. Renderers print it last."""

    fingerprint: str
    seed: int | None
    versions: dict[str, str]


class Report(Part):
    """`data` holds the results for programs; the JSON download has its keys at the top level."""

    title: str
    subtitle: str = ""
    sections: list[Section]
    provenance: Provenance
    data: dict[str, Any] = {}


def format_number(value: float, style: NumberStyle) -> str:
    """
    >>> format_number(0.72816, "coefficient"), format_number(0.5095, "percent")
    ('0.7282', '50.95%')
    """
    if style == "p":
        return "< 0.001" if value < 0.001 else f"{value:.3f}"
    layout = {"coefficient": "z.4f", "percent": "z.2%", "count": "z,.0f", "decimal": "z,.2f"}
    return format(value, layout[style])
