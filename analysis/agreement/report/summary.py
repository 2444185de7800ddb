"""The headline, the warnings and the table of all measures."""

from collections.abc import Sequence

from analysis.agreement.measures import MEASURES, Design
from analysis.agreement.report.lead import lead_of, meaning
from analysis.agreement.report.results import QuestionResult
from analysis.data.labelled import LabelledData
from analysis.data.scheme import Question
from analysis.formats.columns import listing
from analysis.formats.labels.spellings import is_number
from analysis.reports.document import (
    Block,
    Cell,
    Chart,
    Headline,
    Number,
    Paragraph,
    Section,
    Table,
)

MOST_HEADLINES = 4
FEW_ITEMS = 30
# Entailment labels are often written as 0, 1 and 2.
MOST_CODES = 3
# Kappa misleads where one answer takes this share and AC1 is this much higher.
SKEWED_SHARE, SKEWED_GAP = 0.8, 0.2


def summary(
    data: LabelledData, mains: Sequence[Design], parts: Sequence[QuestionResult]
) -> Section:
    blocks: list[Block] = []
    for design in mains[:MOST_HEADLINES]:
        lead = lead_of(design)
        estimate = design.estimate(lead.key)
        blocks.append(
            Headline(
                name=f"{design.question.name}: {lead.name}" if len(parts) > 1 else lead.name,
                number=estimate.number(),
                meaning=f"This measure leads because {lead.reason}. {meaning(estimate)}".strip(),
            )
        )
    blocks.append(Paragraph(text=_extent(mains[0])))
    blocks += [Paragraph(text=text, tone="warning") for text in _warnings(mains[0], parts)]
    if data.notes:
        blocks.append(Paragraph(text=" ".join(data.notes), tone="note"))
    if len(parts) > 1:
        blocks.append(_by_question(parts))
    return Section(title="Summary", blocks=[*blocks, _all_measures(parts)])


def _extent(design: Design) -> str:
    used, items = design.pooled.used, len(design.ratings.items)
    who = "annotators" if design.ratings.identified else "label slots, which are not people"
    text = f"There are {len(design.ratings):,} answers on {items:,} items, "
    text += f"from {design.people:,} {who}."
    if used < items:
        text += f" {items - used:,} items have fewer than two answers, and show no agreement."
    return f"{text} Brackets hold 95% intervals."


def _warnings(main: Design, parts: Sequence[QuestionResult]) -> list[str]:
    warnings = []
    if 0 < main.pooled.used < FEW_ITEMS:
        warnings.append(f"Only {main.pooled.used} items have two answers, so intervals are wide.")
    if numeric := [part.name for part in parts if _may_be_a_scale(part.design.question)]:
        warnings.append(
            f"The answers to {listing(numeric, 8)} are numbers, but were read as categories, so a "
            "near miss counts as much as a wide one. If they form a scale, read them again as "
            "ordered (--ordered)."
        )
    skewed = []
    for label in (label for part in parts for label in part.labels):
        kappa, ac1 = (label.estimates[key].value for key in ("fleiss_kappa", "gwet_ac1"))
        uneven = max(label.prevalence, 1 - label.prevalence) >= SKEWED_SHARE
        if uneven and kappa is not None and ac1 is not None and ac1 - kappa >= SKEWED_GAP:
            skewed.append(label.name)
    if skewed:
        warnings.append(
            f"Prevalence is skewed for {listing(skewed, 8)}. When one answer is far commoner than "
            "the other, a few disagreements make kappa low although raw agreement is high. Read "
            "it beside the prevalence, Gwet's AC1 and positive agreement in the table of labels."
        )
    return warnings


def _may_be_a_scale(question: Question) -> bool:
    plain = not (question.ordered or question.multi_label)
    names = [label.name for label in question.labels]
    return plain and len(names) > MOST_CODES and all(map(is_number, names))


def _by_question(parts: Sequence[QuestionResult]) -> Table:
    rows: list[list[Cell]] = []
    for part in parts:
        lead, raw = part.estimates[part.lead.key], part.estimates["percent_agreement"]
        rows.append(
            [
                part.name,
                part.lead.name,
                lead.number(),
                raw.number("percent"),
                lead.used,
                lead.left_out,
            ]
        )
    return Table(
        caption="Agreement on each aspect or question",
        columns=["Question", "Measure", "Agreement", "Identical answers", "Items", "Left out"],
        rows=rows,
        chart=Chart(kind="forest", series=[2], axis="Agreement beyond chance", reference=0),
    )


def _all_measures(parts: Sequence[QuestionResult]) -> Table:
    keys = [key for key in MEASURES if any(key in part.estimates for part in parts)]
    rows: list[list[Cell]] = [[MEASURES[key].name] for key in keys]
    for row, key in zip(rows, keys, strict=True):
        found = [part.estimates.get(key) for part in parts]
        row += [estimate.number() if estimate else "" for estimate in found]
        if len(parts) == 1 and (only := found[0]):
            row += ["" if only.se is None else Number(value=only.se), only.used, only.left_out]
    alone = ["Value", "Standard error", "Items used", "Left out"]
    sets = any(part.design.question.multi_label for part in parts)
    return Table(
        caption="Every measure that suits the design",
        columns=["Measure", *(alone if len(parts) == 1 else [part.name for part in parts])],
        rows=rows,
        note="Without MASI or Jaccard, two sets of labels agree only if they are identical." * sets,
    )
