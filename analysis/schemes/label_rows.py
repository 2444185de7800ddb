"""Makes questions of a table with a row for each label."""

from dataclasses import dataclass, field

from pydantic import ValidationError

from analysis.data.scheme import Label, Question
from analysis.formats.columns import DEFINITION, QUESTION, Role, fold, listing, usual_columns
from analysis.formats.labels.spellings import spelling
from analysis.formats.table import Table

_ROLES = {
    "question": QUESTION,
    "name": Role("label", "", ("label labelname name phenomenon tag", "labels")),
    "key": Role("key", "", ("key labelkey code id",)),
    "definition": DEFINITION,
    "example": Role("example", "", ("example examples",)),
    "type": Role("type", "", ("type questiontype",)),
    "instruction": Role("instruction", "", ("instruction instructions questiondescription",)),
}
_TYPES = {
    **dict.fromkeys(["multi", "multilabel", "multiple"], "multi"),
    **dict.fromkeys(["single", "singlechoice", "singlelabel"], "single"),
    **dict.fromkeys(["ordered", "ordinal", "scale"], "ordered"),
}


@dataclass
class _Draft:
    name: str
    type: str = ""
    instruction: str = ""
    labels: dict[str, Label] = field(default_factory=dict)


def questions_of(table: Table, default_name: str) -> tuple[Question, ...]:
    """An empty question cell continues the question above, as merged cells do."""
    # Reading first, since a JSON record far down may bring a column.
    rows = list(table.rows())
    columns = _columns(table)
    drafts: dict[str, _Draft] = {}
    name = default_name
    for number, cells in rows:
        row = {role: cells[index] for role, index in columns.items() if index < len(cells)}
        name = row.get("question") or name
        try:
            _add(drafts.setdefault(spelling(name), _Draft(name)), row)
        except ValidationError as error:
            # The last, since a long name also fails as the key that is made of it.
            fault = error.errors()[-1]
            cause = f"The {fault['loc'][0]} is too long."
            raise table.error(cause, f"{fault['msg']}.", number) from error
        except ValueError as error:
            raise table.error(error.args[0], error.args[1], number) from error
    if empty := [draft.name for draft in drafts.values() if not draft.labels]:
        raise table.error(f"“{empty[0]}” has no label.", "Give each label a row.")
    if not drafts:
        raise table.error("The file lists no label.", "Give each label a row below the header.")
    return tuple(map(_question, drafts.values()))


def _columns(table: Table) -> dict[str, int]:
    columns = {}
    for field_name, role in _ROLES.items():
        found = usual_columns(table, role)
        if len(found) > 1:
            names = listing(table.columns[index] for index in found)
            raise table.error(f"The {role.noun} could be any of {names}.", "Keep one of them.")
        if found:
            columns[field_name] = found[0]
    if "name" not in columns:
        raise table.error(
            f"No column is called “label”: there are {listing(table.columns)}.",
            "Name the columns question, label, definition, example and type; only label is needed.",
        )
    return columns


def _add(draft: _Draft, row: dict[str, str]) -> None:
    if written := row.get("type"):
        kind = _TYPES.get(fold(written))
        if kind is None:
            raise ValueError(f"“{written[:60]}” is not a type.", "Write multi, single or ordered.")
        if draft.type not in ("", kind):
            raise ValueError(f"“{draft.name}” is {draft.type} above.", "Give it one type.")
        draft.type = kind
    draft.instruction = draft.instruction or row.get("instruction", "")
    # Checked on this row, so that a refusal can name it.
    Question(name=draft.name, key="any", labels=(), description=draft.instruction)
    prose = {part: row.get(part, "") for part in ("definition", "example")}
    name = row.get("name")
    if not name:
        if row.get("key") or any(prose.values()):
            raise ValueError("The label is empty.", "Fill it in, or remove the row.")
        return
    label = Label(name=name, key=row.get("key") or name, **prose)
    if draft.labels.setdefault(label.key.casefold(), label) is not label:
        raise ValueError(f"“{draft.name}” has the label “{label.key}” twice.", "Remove one.")


def _question(draft: _Draft) -> Question:
    return Question(
        key=draft.name,
        name=draft.name,
        description=draft.instruction,
        labels=tuple(draft.labels.values()),
        multi_label=draft.type in ("", "multi"),
        ordered=draft.type == "ordered",
    )
