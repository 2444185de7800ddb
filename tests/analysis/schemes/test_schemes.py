import json

import pytest
import xlsxwriter

from analysis.data.pair import GOLD_LABELS
from analysis.data.scheme import Label, Question
from analysis.errors import InputError
from analysis.schemes import builtin
from analysis.schemes.reading import MOST_SCHEME_BYTES, read_scheme
from tests.shared import ROOT

ROWS = [
    ["Question", "Label", "Definition", "Type"],
    ["Relation", "entailment", "It follows, surely.", "single"],
    ["", "neutral", "", ""],
    ["Cues", "否定", "A negation.", ""],
]
QUESTIONS = (
    Question(
        key="Relation",
        name="Relation",
        labels=(
            Label(key="entailment", name="entailment", definition="It follows, surely."),
            Label(key="neutral", name="neutral"),
        ),
    ),
    Question(
        key="Cues",
        name="Cues",
        multi_label=True,
        labels=(Label(key="否定", name="否定", definition="A negation."),),
    ),
)


@pytest.fixture
def read(tmp_path):
    def read(content, name="mine.csv"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return read_scheme(tmp_path / name)

    return read


def test_the_phenomena_are_39_in_five_aspects_and_hold_the_nine_negative_ones():
    aspects = builtin.PHENOMENA.questions
    assert [len(aspect.labels) for aspect in aspects] == [10, 6, 8, 9, 6]
    assert len({key for aspect in aspects for key in aspect.label_keys}) == 39
    assert builtin.NEGATIVE_PHENOMENA.questions == (aspects[3],)


def test_entailment_labels_are_spelt_as_gold_labels():
    keys = [scheme.questions[0].label_keys for scheme in (builtin.TWO_WAY, builtin.THREE_WAY)]
    assert keys == [("entailment", "non-entailment"), GOLD_LABELS[:3]]


@pytest.mark.parametrize("scheme", builtin.BUILTIN_SCHEMES, ids=lambda scheme: scheme.name)
def test_a_builtin_scheme_explains_every_label_and_survives_a_file(scheme, read):
    for question in scheme.questions:
        for label in question.labels:
            assert label.definition.endswith(".")
            assert [line[:3] for line in label.example.splitlines()] == ["T: ", "H: "]
    assert read(scheme.model_dump_json(indent=2), "scheme.json") == scheme


@pytest.mark.parametrize("language", ["nl", "zh-Hant"])
def test_a_language_translates_every_text_of_the_builtin_schemes(language):
    file = ROOT / f"frontend/src/i18n/languages/{language}.json"
    texts = set()
    for scheme in builtin.BUILTIN_SCHEMES:
        for question in scheme.questions:
            texts |= {question.name, question.description}
            texts |= {text for label in question.labels for text in (label.name, label.definition)}
    assert json.loads(file.read_bytes())["schemes"].keys() == texts


@pytest.mark.parametrize("separator", [";", "\t"])
@pytest.mark.parametrize("above", ["", "\ufeffOur labels\n\n"])
def test_a_table_has_a_row_for_each_label(read, separator, above):
    scheme = read(above + "\r\n".join(separator.join(row) for row in ROWS))
    assert (scheme.name, scheme.questions) == ("mine", QUESTIONS)


def test_a_workbook_and_json_records_are_tables_too(tmp_path, read):
    with xlsxwriter.Workbook(tmp_path / "mine.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(ROWS):
            sheet.write_row(number, 0, row)
    assert read_scheme(tmp_path / "mine.xlsx").questions == QUESTIONS
    records = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
    assert read(json.dumps(records), "mine.json").questions == QUESTIONS


def test_json_may_give_labels_as_plain_names(read):
    scheme = read('{"questions": [{"name": "Fit", "ordered": true, "labels": ["low", "high"]}]}')
    assert scheme.questions == (Question.of("Fit", ["low", "high"], ordered=True),)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\n1,2", "mine.csv: No column is called “label”: there are “a”, “b”."),
        ("label,name\na,b", "mine.csv: The label could be any of “label”, “name”."),
        ("label,definition\n", "mine.csv: The file lists no label."),
        ("label,definition\n,Means much", "mine.csv, line 2: The label is empty."),
        ("label\nyes\nYes", "mine.csv, line 3: “mine” has the label “Yes” twice."),
        ("label,type\na,tick", "mine.csv, line 2: “tick” is not a type."),
        ("label,type\na,multi\nb,single", "mine.csv, line 3: “mine” is multi above."),
        ("question,label\nq,a\nr,", "mine.csv: “r” has no label."),
        ("label\n" + "a" * 201, "mine.csv, line 2: The name is too long."),
        ('{"questions": [{"name": "q"}]}', "mine.csv, question 1 labels: Field required."),
        ('{"questions": [{"name": "q", "labels": ["a", "a"]}]}', "mine.csv, question 1: Two"),
        ('{"questions": [', "mine.csv, line 1: The JSON is malformed"),
        ("[]", "mine.csv: "),
        ("a" * (MOST_SCHEME_BYTES + 1), "mine.csv: The file is larger than 2 MB."),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused_with_its_place_and_cause(read, content, message):
    with pytest.raises(InputError) as refusal:
        read(content)
    assert str(refusal.value).startswith(message)
