"""Every coefficient of one question and of its labels."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.agreement.estimate import Estimate
from analysis.agreement.measures import Design
from analysis.agreement.report.lead import Lead, lead_of

MOST_COUPLES = 45
MOST_SINGLE_LABELS = 100


@dataclass(frozen=True)
class LabelResult:
    name: str
    count: int
    prevalence: float
    estimates: dict[str, Estimate]
    by_couple: list[Estimate]


class QuestionResult:
    """`couples` are the annotators, two by two, for whom each label has a kappa of its own."""

    def __init__(self, design: Design, least_overlap: int) -> None:
        self.design, self.name = design, design.question.name
        self.lead: Lead = lead_of(design)
        self.estimates = design.estimates()
        ratings = design.ratings
        least = 1 if design.is_couple else least_overlap
        shown = list(design.couples.largest(least, MOST_COUPLES)) if ratings.identified else []
        self._shown = shown
        self.couples = [
            [ratings.annotators[code] for code in design.couples.annotators[couple]]
            for couple in shown
        ]
        count = len(design.question.labels)
        by_label = design.question.multi_label or count <= MOST_SINGLE_LABELS
        self.labels = [self._label(index) for index in range(count)] if by_label else []

    def _label(self, index: int) -> LabelResult:
        design = self.design.of_label(index)
        count = int(np.count_nonzero(design.ratings.value))
        return LabelResult(
            design.question.name,
            count,
            count / max(len(design.ratings), 1),
            design.estimates(),
            [design.cohen(couple=couple) for couple in self._shown],
        )

    def record(self) -> dict[str, Any]:
        whole = [self.design.cohen(couple=couple) for couple in self._shown]
        return {
            "name": self.name,
            "items": len(self.design.pooled.sizes),
            "annotators": self.design.people,
            "ratings": len(self.design.ratings),
            "lead": self.lead.key,
            **self._coefficients(self.estimates, whole),
            "labels": [
                {"name": label.name, "count": label.count, "prevalence": label.prevalence}
                | self._coefficients(label.estimates, label.by_couple)
                for label in self.labels
            ],
        }

    def _coefficients(
        self, estimates: dict[str, Estimate], by_couple: list[Estimate]
    ) -> dict[str, Any]:
        return {
            "coefficients": {key: estimate.record() for key, estimate in estimates.items()},
            "pairs": [
                {"annotators": names, "cohen_kappa": estimate.record()}
                for names, estimate in zip(self.couples, by_couple, strict=True)
            ],
        }
