"""The files of a release."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from analysis.agreement.report.building import agreement_report
from analysis.data.labelled import LabelledData
from analysis.data.scheme import Scheme
from analysis.formats.exports import write_csv, write_jsonl
from analysis.formats.pair_exports import write_pairs
from analysis.releases.card import ReleaseOptions, data_card
from analysis.releases.final import column_of, final_labels
from analysis.reports import formats
from analysis.reports.document import Report

_KEPT = ("id", "split", "annotator", "annotator_kind", "status", "evidence", "guideline_version")
_RELEASED = ("counted", "tiebreak", "model")


@dataclass(frozen=True)
class Contents:
    """`data` and `answers` must already have pseudonyms."""

    data: LabelledData
    scheme: Scheme
    language: str
    guidelines: str
    answers: Iterable[dict[str, Any]]


def release_files(contents: Contents, options: ReleaseOptions) -> tuple[Report, dict[str, bytes]]:
    data, scheme = contents.data, contents.scheme
    report, finals = agreement_report(data), list(final_labels(data, options.merge, options.k))
    by_split = defaultdict(list)
    for final in finals:
        by_split[_split_name(final.pair.split)].append(final)
    paths = {split: f"data/{split}.jsonl" for split in by_split}
    rows = (list(final.record().values()) for final in finals)
    texts: dict[str, Iterable[str]] = {
        "README.md": [
            data_card(data.name, options, scheme, contents.language, finals, paths, report)
        ],
        **{paths[split]: write_jsonl(f.record() for f in own) for split, own in by_split.items()},
        "annotations.jsonl": write_jsonl(_answers(contents)),
        "final.csv": write_csv(list(finals[0].record()), rows),
        "final.xml": write_pairs(lambda: (final.as_pair() for final in finals), "xml"),
        "scheme.json": [scheme.model_dump_json(indent=2)],
        "guidelines.md": [contents.guidelines],
    }
    files = {name: "".join(pieces).encode() for name, pieces in texts.items()}
    files |= {
        f"agreement.{ending}": formats.render(report, ending) for ending in ("html", "pdf", "json")
    }
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return report, {"release.zip": archive.getvalue()} | {
        n: files[n] for n in ("final.csv", "final.xml")
    }


def _split_name(split: str) -> str:
    """The `datasets` library takes only word characters, and keeps "all" for itself."""
    name = re.sub(r"[^a-z0-9]+", "_", split.lower()).strip("_")
    return "train" if name in ("", "all") else name


def _answers(contents: Contents) -> Iterator[dict[str, Any]]:
    questions = contents.scheme.questions
    for record in (each for each in contents.answers if each["status"] in _RELEASED):
        labels = {}
        for question in questions:
            keys = record["answer"].get(question.key)
            labels[column_of(question, questions)] = (
                keys if question.multi_label or not keys else keys[0]
            )
        yield {name: record[name] for name in _KEPT} | labels
