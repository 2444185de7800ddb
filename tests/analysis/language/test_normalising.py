import pytest
from hypothesis import given
from hypothesis import strategies as st
from nltk.stem.snowball import SnowballStemmer

from analysis.errors import InputError
from analysis.language.codes import LANGUAGE_NAMES, supported_language
from analysis.language.negation import is_negation
from analysis.language.parser import normalise
from analysis.language.stemming import stem
from tests.language import parse_of


@pytest.mark.parametrize(
    ("language", "spellings", "expected"),
    [
        ("en", ["25%", "25 percent", "Twenty-five per cent", "1/4", "¼", "one quarter"], "0.25"),
        ("en", ["3.5 million", "3,500,000", "3.5mln", "3500000.00"], "3500000"),
        ("en", ["a hundred", "one hundred", "１００"], "100"),
        ("en", ["2 1/2", "2½", "two point five", "2.50"], "2.5"),
        ("en", ["two thirds", "two-thirds", "2/3", "⅔"], "0.6667"),
        ("en", ["half of it", "50% of it"], "0.5 of it"),
        ("nl", ["25%", "vijfentwintig procent", "1/4", "0,25"], "0.25"),
        ("nl", ["3,5 miljoen", "3.500.000"], "3500000"),
        ("nl", ["tweederde", "twee derde"], "0.6667"),
        ("nl", ["één man", "1 man"], "1 man"),
        ("zh-hant", ["百分之二十五", "25％", "四分之一", "百分之25"], "0.25"),
        ("zh-hant", ["三百五十萬", "350萬", "3,500,000"], "3500000"),
        ("zh-hans", ["三点五亿", "3.5亿"], "350000000"),
        ("zh-hans", ["二〇〇八年", "２００８年"], "2008年"),
        ("zh-hans", ["两个人", "2个人"], "2个人"),
    ],
)
def test_a_number_has_one_spelling(language, spellings, expected):
    assert {normalise(spelling, language) for spelling in spellings} == {expected}


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "No one saw a third man help one another in the first half of 9/11"),
        ("en", "Open 24/7 since 3/4/2007, with version 1.2.30 and John's agent 007"),
        ("nl", "Een man ziet een derde auto"),
        ("zh-hans", "千万不要一起去，十分危险，有三四个人"),
    ],
)
def test_what_only_looks_like_a_number_or_contraction_is_kept(language, text):
    assert normalise(text, language) == text


def test_contractions_are_written_out_unless_switched_off():
    text = "She’s been told we CAN'T go, and they'll say it's late."

    assert normalise(text, "en") == "She has been told we Can not go, and they will say it is late."
    assert normalise(text, "en", contractions=False) == text


FRAGMENTS = [
    *"0129.,/%½ -'一两十万点分之成年٣",
    "one ",
    "third",
    "million",
    "n't",
    "een ",
    "ſ",
    "İ",
]


@given(
    st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=3)).map("".join),
    st.sampled_from(list(LANGUAGE_NAMES)),
)
def test_no_text_is_lost_or_refused(text, language):
    assert bool(normalise(text, language)) == bool(text.split())


@pytest.mark.parametrize(
    ("language", "name", "words"),
    [
        ("en", "english", "running acquired companies generously"),
        ("nl", "dutch", "katten verkocht mogelijkheden lopende"),
    ],
)
def test_stems_are_those_that_the_thesis_got_from_nltk(language, name, words):
    oracle = SnowballStemmer(name)

    assert [stem(word, language) for word in words.split()] == list(map(oracle.stem, words.split()))


def test_chinese_negation_survives_its_lemma():
    parse = parse_of("不過/不過/ADV/2/advmod 沒有/有/VERB/0/root 有/有/VERB/2/conj", "zh-hant")

    assert [is_negation(word, "zh-hant") for word in parse.words] == [False, True, False]


def test_language_tags():
    tags = ["EN", "nl_BE", "zh", "zh-Hant", "zh-TW"]

    assert list(map(supported_language, tags)) == ["en", "nl", "zh-hans", "zh-hant", "zh-hant"]
    with pytest.raises(InputError, match="no parser or wordnet for the language “fr”"):
        supported_language("fr")
