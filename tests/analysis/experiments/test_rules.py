"""The five rules on exact parses, with the real wordnets."""

import pytest

from analysis.experiments.detection.improved_rules import improved_rules
from analysis.experiments.detection.multisets import multisets
from analysis.experiments.detection.plain_rules import PHENOMENA, plain_rules
from analysis.language.conllu import ImportedParses
from analysis.language.wordnet import load_wordnet
from tests.language import resources

LEMMAS = {
    "won": "win",
    "lost": "lose",
    "bought": "buy",
    "purchased": "purchase",
    "saw": "see",
    "seen": "see",
}


def parsed(sentence, language="en"):
    """Words are written as form/UPOS/head/deprel, and go through the CoNLL-U reader."""
    words = [word.split("/") for word in sentence.split()]
    lines = (
        "\t".join([str(n), form, LEMMAS.get(form, form), upos, "_", "_", head, deprel, "_", "_"])
        for n, (form, upos, head, deprel) in enumerate(words, 1)
    )
    return ImportedParses("\n".join(lines), language).find(" ".join(word[0] for word in words))


def svo(subject, verb, thing):
    return f"{subject}/NOUN/2/nsubj {verb}/VERB/0/root {thing}/NOUN/2/obj"


def fired(rules, text, hypothesis, language="en"):
    found = rules(
        parsed(text, language), parsed(hypothesis, language), load_wordnet(language, resources())
    )
    return {name: evidence for name, evidence in zip(PHENOMENA, found, strict=True) if evidence}


@pytest.mark.parametrize("rules", [plain_rules, improved_rules])
@pytest.mark.parametrize(
    ("text", "hypothesis", "phenomenon", "evidence"),
    [
        (
            svo("cat", "saw", "dog"),
            svo("dog", "saw", "cat"),
            "Disconnected relation",
            "saw(dog, cat) but saw(cat, dog)",
        ),
        (svo("winner", "saw", "dog"), svo("loser", "saw", "dog"), "Exclusive argument", "loser"),
        (
            svo("team", "won", "game"),
            svo("team", "lost", "game"),
            "Exclusive relation",
            "lost(team, game) but won(team, game)",
        ),
        (svo("cat", "saw", "dog"), svo("cat", "saw", "piano"), "Missing argument", "piano"),
        (
            svo("cat", "saw", "dog"),
            svo("cat", "bought", "dog"),
            "Missing relation",
            "bought(cat, dog)",
        ),
    ],
)
def test_each_rule_gives_its_evidence(rules, text, hypothesis, phenomenon, evidence):
    assert evidence in fired(rules, text, hypothesis)[phenomenon][0]


@pytest.mark.parametrize("rules", [plain_rules, improved_rules])
def test_synonyms_and_a_hypothesis_without_relations_fire_nothing(rules):
    assert fired(rules, svo("man", "bought", "car"), svo("man", "purchased", "automobile")) == {}
    assert fired(rules, svo("man", "bought", "car"), "car/NOUN/0/root") == {}


def test_only_the_improved_rules_see_through_a_passive():
    passive = (
        "dog/NOUN/3/nsubj:pass was/AUX/3/aux:pass seen/VERB/0/root by/ADP/5/case cat/NOUN/3/obl"
    )
    assert list(fired(plain_rules, passive, svo("cat", "saw", "dog"))) == ["Disconnected relation"]
    assert fired(improved_rules, passive, svo("cat", "saw", "dog")) == {}
    assert list(fired(improved_rules, passive, svo("dog", "saw", "cat"))) == [
        "Disconnected relation"
    ]


def test_only_the_improved_rules_compare_numbers_and_parts_of_names():
    two, five = (f"{n}/NUM/2/nummod cats/NOUN/0/root" for n in (2, 5))
    assert fired(plain_rules, two, five) == {}
    assert fired(improved_rules, two, five)["Exclusive argument"] == ["5 but 2, both of cats"]
    rest = "saw/VERB/0/root big/ADJ/{0}/amod dog/NOUN/{1}/obj"
    short = "Zorbu/PROPN/2/nsubj " + rest.format(4, 2)
    full = "Kelvo/PROPN/3/nsubj Zorbu/PROPN/1/flat " + rest.format(5, 3)
    assert list(fired(plain_rules, short, full)) == ["Missing argument"]
    assert fired(improved_rules, short, full) == {}


def test_dutch_antonyms_and_chinese_negation():
    dutch = (svo("ploeg", verb, "wedstrijd") for verb in ("winnen", "verliezen"))
    assert "Exclusive relation" in fired(improved_rules, *dutch, "nl")
    denied = "他/PRON/3/nsubj 沒有/AUX/3/aux 買/VERB/0/root 書/NOUN/3/obj"
    found = fired(improved_rules, denied, "他/PRON/2/nsubj 买/VERB/0/root 书/NOUN/2/obj", "zh")
    assert found == {"Exclusive relation": ["买(他, 书) but not 買(他, 書)"]}


def test_the_three_multisets():
    assert multisets(parsed(svo("cat", "saw", "dog")), parsed(svo("cat", "saw", "bird"))) == {
        "H only: obj": 1,
        "same governor: obj": 1,
    }
    assert (
        multisets(parsed(svo("cat", "saw", "dog")), parsed(svo("cat", "won", "dog")))[
            "same dependent: nsubj"
        ]
        == 1
    )
