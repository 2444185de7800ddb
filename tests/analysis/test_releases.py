from analysis.formats.labels.memory import labels_from
from analysis.formats.labels.options import LabelOptions
from analysis.releases.final import final_labels


def test_a_tie_is_not_released_under_the_sources_gold():
    rows = [
        {"item": item, "annotator": who, "label": label, "text": "t", "gold": "entailment"}
        for item, labels in enumerate([("neutral", "neutral"), ("neutral", "entailment")])
        for who, label in enumerate(labels)
    ]
    finals = final_labels(labels_from(rows, LabelOptions()), "majority", 2)
    pairs = [final.as_pair() for final in finals]
    assert [pair.gold for pair in pairs] == ["neutral", None]
    assert [pair.attributes["original_gold"] for pair in pairs] == ["entailment"] * 2
