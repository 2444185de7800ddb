"""Sheets hold more than labels, and what stands beside them must not count."""

import random

import pandas as pd
import pytest

import blindpair
from analysis.errors import InputError
from analysis.formats.labels.memory import labels_from
from analysis.formats.labels.options import LabelOptions


@pytest.fixture
def sheet():
    chance = random.Random(0)
    return pd.DataFrame({name: chance.choices(range(3), k=60) for name in ("Anna", "Bob")})


@pytest.fixture
def read(tmp_path):
    def read(*sheets, **options):
        paths = [tmp_path / f"{number}.csv" for number in range(len(sheets))]
        for path, sheet in zip(paths, sheets, strict=True):
            sheet.to_csv(path)
        return labels_from(paths, LabelOptions(**options))

    return read


def warnings_of(source):
    blocks = blindpair.agreement(source)._report.sections[0].blocks
    return " ".join(block.text for block in blocks if getattr(block, "tone", "") == "warning")


@pytest.mark.parametrize(
    "name", ["final", "Adjudicated", "agree?", "Anna confidence", "majority_vote", "FinalLabel"]
)
def test_a_pandas_index_and_a_derived_column_are_no_annotators(read, sheet, name):
    sheet[name] = sheet.Anna
    data = read(sheet)
    assert list(data.annotators) == ["Anna", "Bob"]
    assert f"not read as labels: “column 1”, “{name}”" in data.notes[0]


def test_a_column_that_may_or_may_not_be_an_annotator_is_asked_about(read, sheet):
    with pytest.raises(InputError, match="“length” has far more different values than “Anna”"):
        read(sheet.assign(length=sheet.index % 30))


@pytest.mark.parametrize("names", [["anna_final", "ben_final"], ["rater1_match", "rater2_match"]])
def test_a_word_in_every_name_leaves_nobody_out(read, sheet, names):
    assert list(read(sheet.set_axis(names, axis=1)).annotators) == names


def test_a_stray_zero_or_some_twos_among_ticks_lose_nothing(read):
    ticks = pd.DataFrame({"x": ["1", "", "", "1"], "y": ["0", "2", "", ""], "z": ["", "", "", "1"]})
    (ratings,) = read(*[ticks.rename_axis("id")] * 2).ratings
    assert (len(ratings), ratings.question.label_keys) == (8, ("x", "y", "z"))


def test_an_annotator_whose_column_has_a_name_added_counts(read, sheet):
    sheet.columns = ["annotator1", "annotator2"]
    sheet["annotator 3 (Maria)"] = sheet.annotator1
    assert len(read(sheet).annotators) == 3


def test_three_way_codes_beside_a_pair_are_not_flags(read, sheet):
    data = read(
        sheet.assign(
            Cas=sheet.Anna, premise=sheet.index.map("Text {}".format), hypothesis="A claim."
        )
    )
    assert list(data.annotators) == ["Anna", "Bob", "Cas"]


@pytest.mark.parametrize(
    ("no", "blank", "answers"),
    [("0", None, 5), ("0", "none", 6), ("", None, 6), ("", "missing", 5)],
)
def test_a_row_without_flags_is_undone_where_zeros_are_written(read, no, blank, answers):
    done = pd.DataFrame({"x": ["1", no, "1"], "y": [no, "1", "1"]}).rename_axis("id")
    stopped = done.copy()
    stopped.loc[2] = ""
    data = read(done, stopped, blank=blank)
    assert len(data.ratings[0]) == answers
    assert "Rows of 1.csv with no flag filled in" in " ".join(data.notes)


def test_one_hedged_cell_does_not_turn_missing_answers_into_empty_sets(read, sheet):
    words = sheet.map(["yes", "no", "maybe"].__getitem__)
    words.loc[0, "Anna"], words.loc[40:, "Bob"] = "yes, maybe", ""
    with pytest.raises(InputError, match="line 2: “yes, maybe” holds several labels, but few"):
        read(words)
    assert len(read(words, multi_label=True).ratings[0]) == 120


def test_a_model_among_the_people_is_pointed_out(sheet):
    assert warnings_of(sheet) == ""
    assert "count as people: “gpt-4”" in warnings_of(sheet.assign(**{"gpt-4": sheet.Anna}))


def test_many_even_labels_are_not_called_skewed():
    chance = random.Random(0)
    rows = [(item, who, chance.choice("abcdefg")) for item in range(300) for who in "xy"]
    assert warnings_of(rows) == ""
