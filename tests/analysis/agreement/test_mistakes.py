"""Inputs on which other tools have given wrong answers."""

import tracemalloc

import numpy as np
import pytest

import blindpair
from analysis.agreement.label_sets import LabelSets
from analysis.agreement.set_distances import Masi


def rows_of(*annotators):
    return [
        (item, f"r{who}", label)
        for who, labels in enumerate(annotators)
        for item, label in enumerate(labels)
    ]


def values(*annotators, **options):
    found = blindpair.coefficients(rows_of(*annotators), **options)
    return {key: each["undefined"] or pytest.approx(each["value"]) for key, each in found.items()}


def test_one_category_is_undefined_and_says_why():
    found = values("yyy", "yyy")
    assert found.pop("percent_agreement") == 1
    assert all("only one category" in reason for reason in found.values())


def test_no_overlap_is_undefined_and_says_why():
    found = values(["y", "n", None, None], [None, None, "y", "n"])
    assert set(found.values()) == {"no item was labelled by two annotators"}


def test_a_blank_is_missing_and_not_a_label():
    kappa = blindpair.coefficients(rows_of("yny", ["y", "n", " "]))["cohen_kappa"]
    assert (kappa["value"], kappa["items_used"], kappa["items_left_out"]) == (1, 2, 1)


def test_rows_loaded_twice_count_once_and_are_reported():
    report = blindpair.agreement(rows_of("yny", "ynn") * 2)
    assert report["questions"][0]["coefficients"]["cohen_kappa"]["value"] == pytest.approx(0.4)
    assert report["notes"] == ["Labels that were repeated unchanged, and count once: 6."]


def test_the_order_within_a_set_does_not_matter():
    assert values(["a+b", "c"], ["b+a", "c"], multi_label=True)["alpha_nominal"] == 1


@pytest.mark.parametrize("empty", ["", "[]", (), [], "none"])
def test_two_empty_sets_agree(empty):
    some = ["a"] if empty != "" else "a"
    found = blindpair.coefficients(rows_of([empty, some], [empty, some]), multi_label=True)
    assert (found["alpha_masi"]["value"], found["alpha_masi"]["items_used"]) == (1, 2)


def test_masi_is_exact():
    masi = Masi(LabelSets(np.array([[True, False], [True, True]])))
    assert masi.between(np.array([0]), np.array([1]))[0] == pytest.approx(2 / 3, abs=1e-15)


def test_one_dissent_gives_zero_with_a_warning_and_ac1(tmp_path):
    report = blindpair.agreement(rows_of("yyyyy", "yyyyn"))
    (question,) = report["questions"]
    assert question["coefficients"]["cohen_kappa"]["value"] == pytest.approx(0)
    assert question["coefficients"]["gwet_ac1"]["value"] == pytest.approx(31 / 41)
    assert [label["prevalence"] for label in question["labels"]] == [0.1, 0.9]
    report.save(tmp_path / "report.html")
    assert "Prevalence is skewed" in (tmp_path / "report.html").read_text()


def test_systematic_disagreement_is_negative_and_not_clamped():
    assert values("ynyn", "nyny")["alpha_nominal"] == -0.75


def test_weights_run_over_the_declared_scale():
    declared = values("aabe", "abbe", ordered=True, categories=list("abcde"))["cohen_linear"]
    assert declared == values("1125", "1225", ordered=True)["cohen_linear"].expected
    assert declared == 1 - (1 / 4) / (26 / 16)
    assert (
        declared
        != values("aabe", "abbe", ordered=True, categories=list("abe"))["cohen_linear"].expected
    )


def test_the_interval_uses_the_error_at_the_estimate_and_not_at_zero():
    first, second = "y" * 1000 + "n" * 1000, "y" * 950 + "n" * 1000 + "y" * 50
    kappa = blindpair.coefficients(rows_of(first, second))["cohen_kappa"]
    se = 2 * (0.95 * 0.05 / 2000) ** 0.5
    assert kappa["se"] == pytest.approx(se)
    assert kappa["ci"][1] - kappa["ci"][0] == pytest.approx(2 * 1.96 * se, rel=0.01)


def test_distinct_numbers_need_no_table_of_all_against_all():
    truth = np.random.default_rng(0).random(4000) * 100
    rows = rows_of(truth.round(6).tolist(), (truth + 0.5).round(6).tolist())
    tracemalloc.start()
    found = blindpair.coefficients(rows, ordered=True)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found["alpha_interval"]["value"] > 0.999
    assert peak < 8000**2 * 8 / 8
