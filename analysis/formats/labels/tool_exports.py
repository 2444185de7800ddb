"""Turns the exports of other tools, and Blindpair's own, into a record for each judgement."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import orjson

from analysis.formats import columns
from analysis.formats.columns import fold
from analysis.formats.labels.options import LabelOptions
from analysis.formats.labels.rows import named_by_content
from analysis.formats.labels.spellings import listed
from analysis.formats.records import record_table
from analysis.formats.table import Table, cell_text

Fields = dict[str, Any]
Reader = Callable[[Fields, LabelOptions], Iterator[Fields]]

# Label Studio renames each uploaded file, differently in every project.
_UPLOADED = re.compile(r"^/data/upload/\d+/[0-9a-f]{8}-")
_STUDIO_COLUMNS = {"annotation_id", "annotator", "created_at", "updated_at", "lead_time", "id"}
_NUMBERED = re.compile(r"(.*?)_?(\d*)")
_IDS = set(" ".join(columns.ITEM.usual[:-2]).split())
_SIDES = set(" ".join(columns.TEXT.usual + columns.HYPOTHESIS.usual).split())


@dataclass
class Export:
    """`table` has the columns item, annotator, question and label, and then the pair's own."""

    tool: str
    table: Table
    left_out: Counter[str] = field(default_factory=Counter)

    def only_annotator(self) -> str | None:
        names = {cells[1] for _, cells in self.table.rows()}
        return names.pop() if len(names) == 1 else None


class _LeftOutError(Exception):
    """A record that is no judgement, such as a cancelled one."""


def recognise(table: Table, options: LabelOptions) -> Export | None:
    names = set(table.columns)
    readers: list[tuple[str, set[str], Reader]] = [
        ("Blindpair", {"annotator_kind", "status", "item"}, _blindpair),
        ("Label Studio", {"annotations", "data"}, _label_studio),
        ("Label Studio", {"annotation_id", "annotator", "lead_time"}, _label_studio_flat),
        ("Prodigy", {"_input_hash", "answer"}, _prodigy),
        ("MTurk", {"HITId", "WorkerId"}, _mturk),
        ("doccano", {"annotations", "annotation_approver"}, _doccano),
        ("doccano", {"Comments", "text"}, _doccano),
    ]
    for tool, signature, reader in readers:
        if signature <= names:
            return _export(tool, table, reader, options)
    return None


def _export(tool: str, table: Table, read: Reader, options: LabelOptions) -> Export:
    left_out: Counter[str] = Counter()

    def records() -> Iterator[tuple[int, Fields]]:
        left_out.clear()
        for line, cells in table.rows():
            try:
                record = dict(zip(table.columns, cells, strict=False))
                yield from ((line, each) for each in read(record, options))
            except _LeftOutError as reason:
                left_out[str(reason)] += 1
            except (ValueError, KeyError, TypeError, AttributeError) as error:
                cause = f"This record is not as {tool} writes it, or lacks the chosen field."
                raise table.error(cause, "Export the file again.", line) from error

    return Export(tool, record_table(table.name, tool, records, table.unit), left_out)


def _judgement(item: Any, annotator: Any, question: str, label: Any, about: Fields) -> Fields:
    own = {"item": item, "annotator": annotator, "question": question, "label": label}
    return own | {f"{name} (data)" if fold(name) in own else name: v for name, v in about.items()}


def _item_in(data: Fields, options: LabelOptions) -> str:
    """An id among the task's own fields, or else their content: tools' ids differ by project."""
    if options.item:
        return data[options.item]
    ids = [value for name, value in data.items() if fold(name) in _IDS]
    content = (_UPLOADED.sub("", cell_text(value)) for value in data.values())
    return cell_text(ids[0]) if ids else named_by_content(" → ".join(content))


def _blindpair(record: Fields, options: LabelOptions) -> Iterator[Fields]:
    if record["status"] != "counted":
        raise _LeftOutError(record["status"])
    about = {name: record[name] for name in ("split", "text", "hypothesis", "gold")}
    label = record["answer" if "answer" in record else "label"]
    yield _judgement(record["id"], record["annotator"], record.get("question", ""), label, about)


def _label_studio(record: Fields, options: LabelOptions) -> Iterator[Fields]:
    data = orjson.loads(record["data"])
    done = [each for each in orjson.loads(record["annotations"]) if not each.get("was_cancelled")]
    if not done:
        raise _LeftOutError("skipped or not labelled")
    for annotation in done:
        who = annotation["completed_by"]
        who = who.get("email") or who["id"] if isinstance(who, dict) else who
        answers = {
            result["from_name"]: result["value"][result["type"]]
            for result in annotation["result"]
            if result["type"] in ("choices", "rating", "number", "taxonomy")
            and options.label in (None, result["from_name"])
        }
        yield _judgement(_item_in(data, options), who, "", answers, data)


def _label_studio_flat(record: Fields, options: LabelOptions) -> Iterator[Fields]:
    own = {name: value for name, value in record.items() if name not in _STUDIO_COLUMNS}
    usual = {"choice", "choices", "sentiment", *columns.LABEL.usual[0].split()}
    name = options.label or next((name for name in own if fold(name) in usual), None)
    if name is None or not record["annotation_id"]:
        raise _LeftOutError("not labelled" if name else "with no known label column; name it")
    label = own.pop(name)
    label = (
        orjson.loads(label)["choices"] if label.startswith('{"choices"') else [label] * bool(label)
    )
    yield _judgement(_item_in(own, options), record["annotator"], "", {name: label}, own)


def _prodigy(record: Fields, options: LabelOptions) -> Iterator[Fields]:
    chosen = record.get("accept")
    if record["answer"] == "ignore" or (chosen and record["answer"] != "accept"):
        raise _LeftOutError("ignored or rejected")
    who = record.get("_annotator_id") or record.get("_session_id") or "1"
    about = {name: value for name, value in record.items() if fold(name) in _SIDES}
    question = "" if chosen else record.get("label", "")
    item = record[options.item or "_input_hash"]
    yield _judgement(item, who, question, chosen or record["answer"], about)


def _doccano(record: Fields, options: LabelOptions) -> Iterator[Fields]:
    about = {name: value for name, value in record.items() if fold(name) in _SIDES}
    item = record[options.item or "id"]
    given: dict[str, Any] = {}
    if "annotations" in record:
        for annotation in orjson.loads(record["annotations"]):
            given.setdefault(annotation["user"], []).append(annotation["label"])
    elif cell := record[options.label or ("cats" if "cats" in record else "label")]:
        given[record.get("user", "1")] = cell.split("#") if listed(cell) is None else listed(cell)
    if not any(given.values()):
        raise _LeftOutError("not labelled")
    for who, labels in given.items():
        yield _judgement(item, who, "", labels, about)


def _mturk(record: Fields, options: LabelOptions) -> Iterator[Fields]:
    """A HIT may hold several items, whose columns end in their number."""
    if record.get("AssignmentStatus") == "Rejected":
        raise _LeftOutError("rejected")
    inputs, answers = (_by_number(record, prefix) for prefix in ("Input.", "Answer."))
    numbers = [number for number in inputs if number and number in answers]
    for number in numbers if len(numbers) > 1 else [""]:
        data, given = (
            side[number] if number else _unnumbered(record, prefix)
            for side, prefix in ((inputs, "Input."), (answers, "Answer."))
        )
        if options.label:
            name = options.label.removeprefix("Answer.")
            given = {name: given[name]}
        about = {"gold" if fold(name) == "label" else name: value for name, value in data.items()}
        yield _judgement(_item_in(data, options), record["WorkerId"], "", given, about)


def _by_number(record: Fields, prefix: str) -> dict[str, Fields]:
    found: dict[str, Fields] = {}
    for column, value in _unnumbered(record, prefix).items():
        name, number = _NUMBERED.fullmatch(column).groups()  # type: ignore[union-attr]
        found.setdefault(number, {})[name] = value
    return found


def _unnumbered(record: Fields, prefix: str) -> Fields:
    return {name.removeprefix(prefix): v for name, v in record.items() if name.startswith(prefix)}
