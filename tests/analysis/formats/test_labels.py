"""Reading labels: every layout gives the same answers, however the file was saved."""

import json

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import blindpair
from analysis.agreement.measures import Design
from analysis.errors import InputError
from analysis.formats.labels.memory import labels_from
from analysis.formats.labels.options import LabelOptions
from tests.shared import shared

ANSWERS = {
    ("1", "ann"): "yes",
    ("1", "bo"): "yes",
    ("2", "ann"): "no",
    ("2", "bo"): "yes",
    ("3", "ann"): "no",
}
LONG = "item,annotator,label\n1,ann,yes\n1,bo,yes\n2,ann,no\n2,bo,yes\n3,ann,no\n"


@pytest.fixture
def read(tmp_path):
    def read(*contents, names=("ann", "bo"), **options):
        paths = [tmp_path / f"{name}.csv" for name in names[: len(contents)]]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return labels_from(paths, LabelOptions(**options))

    return read


def answers(data, question=0):
    ratings = data.ratings[question]
    return {
        (data.items[item].lower(), data.annotators[who].lower()): "|".join(
            ratings.keys_of(value)
        ).lower()
        for item, who, value in zip(ratings.item, ratings.annotator, ratings.value, strict=True)
    }


def lines(*records):
    return "\n".join(map(json.dumps, records))


@pytest.mark.parametrize(
    "content",
    [
        LONG,
        LONG.replace(",", ";"),
        LONG.replace(",", "\t").replace("\n", "\r\n"),
        "\ufeff" + LONG,
        LONG.encode("utf-16"),
        "Pilot study, May\n\n" + LONG.replace("\n2", "\n,,\n\n2"),
        LONG.replace(",", " , ").replace("item", "ITEM").replace("1 , bo , yes", "1,BO,Yes"),
        LONG + "3,bo,NA\n",
        LONG.replace("1,bo,yes", "１,bo,ｙｅｓ").replace("2,bo", "2.0,ｂｏ"),
        "id,ann,bo\n1,yes,yes\n2,no,yes\n3,no,\nTotal,3,2\n",
        "id,ann,bo\n1,yes,yes\n2,no,yes\n3,no,\n",
        json.dumps({"ann": {"1": "yes", "2": "no", "3": "no"}, "bo": {"1": "yes", "2": "yes"}}),
    ],
)
def test_layouts_and_ways_of_saving(read, content):
    assert answers(read(content)) == ANSWERS


def test_numbered_labels_stand_in_the_order_of_their_numbers(read):
    data = read(LONG.replace(",yes", ",type 10").replace(",no", ",type 2"))
    assert [label.name for label in data.ratings[0].question.labels] == ["type 2", "type 10"]


def test_a_file_for_each_annotator(read):
    assert answers(read("id,label\n1,yes\n2,no\n3,no\n", "ID;Label\n2;yes\n1;YES\n")) == ANSWERS


def test_workbooks_rows_and_frames(tmp_path):
    rows = [(int(item), who, label) for (item, who), label in ANSWERS.items()]
    frame = pd.DataFrame(rows, columns=["item", "annotator", "label"])
    book = openpyxl.Workbook()
    for row in [["A title"], [], list(frame.columns), *rows]:
        book.active.append(row)
    book.save(tmp_path / "labels.xlsx")
    wide = frame.pivot(index="item", columns="annotator", values="label")
    for source in (
        tmp_path / "labels.xlsx",
        rows,
        iter(rows),
        frame,
        wide,
        frame.to_dict("records"),
    ):
        assert answers(labels_from(source, LabelOptions())) == ANSWERS


@given(
    st.dictionaries(
        st.tuples(st.sampled_from(["a", "B", " c", "字", 7]), st.sampled_from("wxyz")),
        st.sampled_from(["yes", "no", ["no"]]),
        min_size=1,
    ),
    st.booleans(),
)
def test_rows_read_the_same_whether_or_not_an_items_rows_stand_together(given, together):
    rows = [(*key, label) for key, label in given.items()]
    if together:
        rows.sort(key=lambda row: str(row[0]))
    assert answers(labels_from(rows, LabelOptions())) == {
        (str(item).strip().lower(), who): "".join(label) for item, who, label in rows
    }


def test_ids_of_mixed_types_are_read():
    rows = [(item, who, "yes") for item in (np.int64(1), (1, 2)) for who in ("ann", "bo")]
    assert len(labels_from(rows, LabelOptions()).items) == 2


@pytest.mark.parametrize("size", [3, 600])
@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (("z", "ann"), "three parts"),
        (("", "ann", "no"), "item is empty"),
        (("z" * 1000, "ann", "no"), "item is longer"),
        (("i0", "ann", "no"), "“no” here, but “yes” in row 1"),
    ],
)
def test_a_bad_row_in_memory_is_named(size, row, cause):
    rows = [(f"i{n}", who, "yes") for n in range(size) for who in ("ann", "bo", "cy")]
    with pytest.raises(InputError, match=f"row {3 * size + 1}.*{cause}"):
        labels_from([*rows, row], LabelOptions())


def test_a_list_for_each_item_is_in_slots_and_has_no_measure_that_needs_people(read):
    data = read(lines({"pairID": 1, "annotator_labels": ["e", "n"], "gold_label": "neutral"}))
    assert answers(data) == {("1", "slot 1"): "e", ("1", "slot 2"): "n"}
    assert data.pairs[0].gold == "neutral"
    assert not {"cohen_kappa", "conger_kappa", "light_kappa"} & set(
        Design(data.ratings[0]).estimates()
    )


@pytest.mark.parametrize(
    "content",
    [
        "item,coder,label\n1,a,x|y\n1,b,y\n2,a,\n",
        'item,coder,label\n1,a,"Y, x"\n1,b,y\n2,a,\n',
        "item,coder,label\n1,a,\"['x', 'y']\"\n1,b,['y']\n2,a,[]\n2,b,\n",
        "item,coder,x,y\n1,a,1,TRUE\n1,b,0,x\n2,a,0,\n",
    ],
)
def test_sets(read, content):
    assert answers(read(content, multi_label=True)) == {
        ("1", "a"): "x|y",
        ("1", "b"): "y",
        ("2", "a"): "",
    }


def test_ids_that_differ_in_case_are_one_item_unless_someone_labelled_both(read):
    assert len(read("item,coder,label\nAb,a,x\naB,b,x\n").items) == 1
    assert len(read("item,coder,label\nAb,a,x\naB,a,y\n").items) == 2


def test_exports_of_doccano_and_prodigy(read):
    def doccano(*labels):
        return lines(
            *(
                {"id": n, "text": f"t{n}", "label": x, "Comments": []}
                for n, x in enumerate(labels, 1)
            )
        )

    assert answers(read(doccano(["yes"], ["no"], ["no"]), doccano(["yes"], ["yes"], []))) == ANSWERS
    prodigy = [
        {"_input_hash": int(item), "_annotator_id": who, "accept": [label], "answer": "accept"}
        for (item, who), label in ANSWERS.items()
    ]
    data = read(lines(*prodigy, prodigy[1] | {"_input_hash": 3, "answer": "ignore"}))
    assert answers(data) == ANSWERS
    assert "left out as ignored or rejected: 1" in data.notes[-1]


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        (
            LONG + "1,ann,no\n",
            {},
            "line 7: “ann” labels the item “1” “no” here, but “yes” in line 2",
        ),
        (LONG, {"categories": ["yes", "maybe"]}, "line 4: The label “no” is not one of"),
        (LONG + ",bo,no\n", {}, "line 7: The item is empty"),
        (LONG, {"ordered": True}, "order of the labels"),
        (LONG, {"merge": {"nope": "no"}}, "No label is called “nope”"),
        (LONG, {"label": "verdict"}, "There is no column “verdict”"),
        ("item,coder,label,answer\n1,a,x,y\n", {}, "label column is ambiguous"),
        ("item,colour,size\n1,red,big\n", {}, "not clear where the labels are"),
        ("item,coder,x,y\n1,a,1,?\n", {"flags": ["x", "y"]}, "line 2: “y” holds “\\?”"),
        (
            "item,coder,text,label\n1,a,one,x\n1,b,two,x\n",
            {},
            "line 3: The item “1” has another “text”",
        ),
        ("item,coder,label\n1,a,\n", {}, "There are no labels"),
    ],
)
def test_refusals_name_the_place_and_the_cause(read, content, options, message):
    with pytest.raises(InputError, match=message):
        read(content, **options)


@pytest.mark.parametrize(("repeats", "kept"), [("first", "yes"), ("last", "no")])
def test_a_conflict_can_be_settled_and_is_still_named(read, repeats, kept):
    data = read(LONG + "1,ann,no\n", repeats=repeats)
    assert answers(data) == ANSWERS | {("1", "ann"): kept}
    assert "“ann on 1”" in data.notes[-1]


@pytest.mark.parametrize(
    ("pattern", "key", "value", "annotators"),
    [
        ("snow2008-rte/*.csv", "fleiss_kappa", 0.2414, 164),
        ("nli-disagreement-taxonomy/*round2*", "alpha_masi", 0.6878, 2),
        ("ocnli/dev.json", "fleiss_kappa", 0.6829, 5),
    ],
)
def test_real_files_give_their_known_figures(pattern, key, value, annotators):
    (question,) = blindpair.agreement(sorted(shared("data").glob(pattern)))["questions"]
    assert (round(question["coefficients"][key]["value"], 4), question["annotators"]) == (
        value,
        annotators,
    )


@pytest.mark.parametrize(
    ("pattern", "items", "annotators", "ratings"),
    [
        ("export-label-studio/a?.json", 20, 3, 60),
        ("export-label-studio/*.csv", 20, 3, 60),
        ("export-prodigy/*.jsonl", 30, 1, 30),
    ],
)
def test_real_exports(pattern, items, annotators, ratings):
    data = labels_from(sorted(shared("data").glob(pattern)), LabelOptions())
    assert (len(data.items), len(data.annotators), len(data.ratings[0])) == (
        items,
        annotators,
        ratings,
    )


def test_a_real_mturk_batch_is_unpacked_into_its_items():
    path = shared("data/export-mturk/batch1.csv")
    frame, found = pd.read_csv(path), answers(labels_from(path, LabelOptions(label="rating")))
    expected = {
        (
            row[f"Input.pair_id_{n}"].lower(),
            row["WorkerId"].lower(),
        ): f"{row[f'Answer.rating{n}']:g}"
        for _, row in frame.iterrows()
        for n in range(20)
        if pd.notna(row[f"Answer.rating{n}"])
    }
    assert len(found) > 2000
    assert found == expected


def test_a_slider_read_as_categories_and_a_question_with_no_answer_are_pointed_out():
    told = str(blindpair.agreement(shared("data/export-mturk/batch1.csv"))._report)
    assert "The answers to “rating” are numbers, but were read as categories" in told
    assert "Questions left out, as all answers are missing: “na”." in told


def test_merging_spellings_in_anlizing_anli_raises_agreement():
    files = sorted(shared("data/anlizing-anli").glob("*.csv"))
    plain = blindpair.coefficients(files, ["alpha_masi"])["alpha_masi"]
    merged = blindpair.coefficients(files, ["alpha_masi"], merge={"quality*": "Imperfection*"})
    assert plain["items_used"] in (298, 299)
    assert merged["alpha_masi"]["value"] > plain["value"]
