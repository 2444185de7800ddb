"""Annotators' answers as JSON Lines, or as CSV with a row for each question."""

from collections.abc import Iterable, Iterator
from typing import Any

from analysis.data.scheme import Scheme
from analysis.formats.exports import write_csv, write_jsonl

COLUMNS = (
    *("item", "split", "id", "text", "hypothesis", "gold", "annotator", "question", "label"),
    *("annotator_kind", "status", "skip_reason", "note", "evidence", "milliseconds"),
    *("guideline_version", "saved_at"),
)


def write_answers(records: Iterable[dict[str, Any]], scheme: Scheme, ending: str) -> Iterator[str]:
    if ending != "csv":
        return write_jsonl(records)
    rows = (row for record in records for row in _by_question(record, scheme))
    return write_csv(COLUMNS, ([row.get(name) for name in COLUMNS] for row in rows))


def _by_question(record: dict[str, Any], scheme: Scheme) -> Iterator[dict[str, Any]]:
    if record["answer"] is None:
        yield record
        return
    for question in scheme.questions:
        if (labels := record["answer"].get(question.key)) is not None:
            yield record | {
                "question": question.key,
                "label": labels if question.multi_label else labels[0],
                "evidence": [s for s in record["evidence"] if s["question"] == question.key]
                or None,
            }
