import pytest

from analysis.data.pair import Pair
from analysis.errors import InputError
from analysis.language.conllu import ImportedParses
from tests.shared import shared

FILE = """# sent_id = 1
1	Two	two	NUM	_	_	2	nummod	_	_
2	dogs	dog	NOUN	_	_	3	nsubj	_	_
3	bark	bark	VERB	_	_	0	root	_	_

1-2	Don't	_	_	_	_	_	_	_	_
1	Do	do	AUX	_	_	3	aux	_	_
2	not	not	PART	_	_	3	advmod	_	_
3	run	run	VERB	_	_	0	root	_	_
3.1	go	go	VERB	_	_	_	_	3:conj	_
"""


@pytest.mark.parametrize("content", [FILE, FILE.replace("\n", "\r\n").encode("utf-8-sig")])
def test_sentences_are_joined_into_the_texts_of_pairs(content):
    pair = Pair("1", "", "Don't run  Two dogs bark", "Two dogs bark")

    ((text, hypothesis),) = ImportedParses(content, "en").parse_pairs([pair])

    assert [word.stem for word in text.words] == ["do", "not", "run", "2", "dog", "bark"]
    assert [word.head for word in text.words] == [2, 2, -1, 4, 5, -1]
    assert [word.head for word in hypothesis.words] == [1, 2, -1]


def test_a_pair_with_no_parse_is_named():
    with pytest.raises(InputError, match=r"a\.conllu: .* hypothesis of pair dev/9"):
        ImportedParses(FILE, "en", "a.conllu").parse_pairs(
            [Pair("9", "dev", "Two dogs bark", "Two dogs")]
        )


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FILE.replace("dogs\t", "dogs "), "line 3: It has 9 tab-separated columns"),
        (FILE.replace("0\troot", "2\troot", 1), "line 1: The heads .* do not form a tree"),
        (FILE.replace("2\tnummod", "7\tnummod"), "line 1: The heads"),
        (FILE.replace("2\tnummod", "_\t_"), "line 2: The word lacks"),
        (FILE.replace("\n\n", "\n"), "line 6: Word 4 was expected"),
        (FILE.encode("utf-16"), "must be UTF-8"),
        ("# text = nothing\n", "no parsed sentence"),
    ],
)
def test_a_faulty_file_is_refused_with_its_line(content, message):
    with pytest.raises(InputError, match=message):
        ImportedParses(content, "en", "a.conllu")


@pytest.mark.parametrize(
    ("language", "path"),
    [
        ("en", "UD_English-EWT/en_ewt"),
        ("nl", "UD_Dutch-Alpino/nl_alpino"),
        ("zh-hant", "UD_Chinese-GSD/zh_gsd"),
    ],
)
def test_every_sentence_of_a_treebank_is_found(language, path):
    content = shared(f"language/treebanks/{path}-ud-test.conllu").read_text(encoding="utf-8")
    texts = [line[9:] for line in content.split("\n") if line.startswith("# text = ")]

    parses = ImportedParses(content, language)

    assert len(parses.sentences) == len(texts)
    assert all(parses.find(text) for text in texts)
