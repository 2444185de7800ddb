"""The data card. Its front matter tells the `datasets` library what to load."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import orjson
from pydantic import BaseModel, ConfigDict, Field

from analysis.consensus.merges import Method
from analysis.data.scheme import Scheme
from analysis.releases.final import Final, column_of
from analysis.reports.document import Paragraph, Report


class ReleaseOptions(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    name: str = Field(min_length=1, max_length=100)
    description: str = Field(default="", max_length=20_000)
    licence: str = Field(default="", max_length=200)
    merge: Method = Field(default="majority", description="For pairs that nobody adjudicated.")
    k: int = Field(default=2, ge=1, le=1000)


def plain(text: str) -> str:
    """Users' text, so that Markdown shows it as it is."""
    return re.sub(r"([\\`*_\[\]<>#|~&!])", r"\\\1", text)


def _strings(*names: str) -> list[dict[str, Any]]:
    return [{"name": name, "dtype": "string"} for name in names]


def _front_matter(scheme: Scheme, language: str, files: Mapping[str, str]) -> str:
    questions = scheme.questions
    labels = [
        {"name": column_of(q, questions), "sequence" if q.multi_label else "dtype": "string"}
        for q in questions
    ]
    final = [*_strings("id", "split", "text", "hypothesis"), *labels, *_strings("settled_by")]
    final += [{"name": "answers", "dtype": "int64"}, *_strings("original_gold")]
    offsets = [{"name": name, "dtype": "int64"} for name in ("start", "end")]
    spans = {"name": "evidence", "list": [*_strings("question", "label", "side"), *offsets]}
    each = [*_strings("id", "split", "annotator", "annotator_kind", "status"), *labels, spans]
    each.append({"name": "guideline_version", "dtype": "int64"})
    splits = [{"split": split, "path": path} for split, path in files.items()]
    answers = [{"split": "train", "path": "annotations.jsonl"}]
    matter = {
        "language": [language],
        "configs": [
            {"config_name": "final", "data_files": splits, "default": True},
            {"config_name": "annotations", "data_files": answers},
        ],
        "dataset_info": [
            {"config_name": "final", "features": final},
            {"config_name": "annotations", "features": each},
        ],
    }
    # JSON is YAML.
    return f"---\n{orjson.dumps(matter, option=orjson.OPT_INDENT_2).decode()}\n---"


def data_card(
    title: str,
    options: ReleaseOptions,
    scheme: Scheme,
    language: str,
    finals: Sequence[Final],
    files: Mapping[str, str],
    report: Report,
) -> str:
    blocks = (block for section in report.sections for block in section.blocks)
    methods = next(b.text for b in blocks if isinstance(b, Paragraph) and b.tone == "quote")
    settled = Counter(final.settled_by for final in finals).most_common()
    parts = [
        _front_matter(scheme, language, files),
        f"# {plain(title)}, {plain(options.name)}",
        plain(options.description),
        f"Licence: {plain(options.licence) or 'not stated'}.",
        "## Contents",
        f"{len(finals):,} pairs. Their final labels were settled as follows: "
        + "; ".join(f"{how} {count:,}" for how, count in settled)
        + ". A tied label is left out, and a tied choice is null.",
        '```python\nfrom datasets import load_dataset\n\nfinal = load_dataset("FOLDER")\n'
        'answers = load_dataset("FOLDER", "annotations")\n```',
        "`final.csv` and `final.xml` hold the final labels too. `annotations.jsonl` has each "
        "annotator's answers under a pseudonym, without notes; its offsets count code points. "
        "`scheme.json` and `guidelines.md` say what was asked, and `agreement.html` how it went.",
        "## Annotation and agreement",
        plain(methods),
        "## Labels",
    ]
    for question in scheme.questions:
        parts.append(f"### {plain(question.name)}")
        lines = (
            " ".join(f"{each.key}: {each.definition or each.name}".split())
            for each in question.labels
        )
        parts.append("\n".join(f"- {plain(line)}" for line in lines))
    return "\n\n".join(filter(None, parts)) + "\n"
