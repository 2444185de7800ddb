import io
import tarfile
from dataclasses import replace

import pytest
import wn

from analysis.errors import InputError
from analysis.language.download import download_wordnets
from analysis.language.wordnet import load_wordnet
from tests.language import parse_of, resources

SMALL = b"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="small" label="Small" language="en" email="" license="" version="1">
<LexicalEntry id="a"><Lemma writtenForm="sofa" partOfSpeech="n"/><Sense id="a1" synset="s"/>
</LexicalEntry>
<LexicalEntry id="b"><Lemma writtenForm="couch" partOfSpeech="n"/><Sense id="b1" synset="s"/>
</LexicalEntry>
<Synset id="s" ili="" partOfSpeech="n"/>
</Lexicon></LexicalResource>
"""


@pytest.fixture
def empty(tmp_path):
    (tmp_path / "wordnets").mkdir()
    return replace(resources(), wordnet_dir=tmp_path / "wordnets", cache_dir=tmp_path / "cache")


@pytest.mark.parametrize(
    ("language", "synonyms", "antonyms", "kinds"),
    [
        ("en", ("bought", "purchases"), ("won", "losing"), ("poodles", "animal")),
        ("nl", ("fietsen", "rijwiel"), ("wint", "verliezen"), ("honden", "dier")),
        ("zh-hant", ("購買", "買"), ("買", "賣"), ("狗", "動物")),
        ("zh-hans", ("购买", "买"), ("买", "卖"), ("狗", "动物")),
    ],
)
def test_relations_hold_for_inflected_words_in_every_language(language, synonyms, antonyms, kinds):
    wordnet = load_wordnet(language, resources())
    tests = (wordnet.are_synonyms, wordnet.are_antonyms, wordnet.is_kind_of)

    assert [[test(*words) for test in tests] for words in (synonyms, antonyms, kinds)] == [
        [True, False, False],
        [False, True, False],
        [False, False, True],
    ]


def test_distance_counts_hypernym_links():
    wordnet = load_wordnet("en", resources())
    others = ["poodles", "dog", "corgi", "xyzzy"]

    assert [wordnet.distance("poodle", other) for other in others] == [0, 1, 2, None]
    assert wordnet.are_derived("acquired", "acquisition")


def test_a_parsed_word_keeps_to_its_part_of_speech():
    wordnet = load_wordnet("en", resources())
    noun, verb = parse_of("book/book/NOUN/2/nsubj book/book/VERB/0/root").words

    assert [wordnet.are_synonyms(word, "reserve") for word in (noun, verb)] == [False, True]


def test_a_file_is_found_by_its_content_and_read_again_when_it_changes(empty):
    path = empty.wordnet_dir / "anything.xml"
    path.write_bytes(SMALL)
    assert load_wordnet("en", empty).are_synonyms("sofas", "couch")

    path.write_bytes(SMALL.replace(b"couch", b"settee"))

    assert not load_wordnet("en", empty).are_synonyms("sofas", "couch")


@pytest.mark.parametrize(("name", "content"), [("cut.xml", SMALL[:-60]), ("bad.xml.gz", SMALL)])
def test_a_damaged_file_is_named(empty, name, content):
    (empty.wordnet_dir / name).write_bytes(content)

    with pytest.raises(InputError, match=f"{name}: This is not a readable WN-LMF wordnet"):
        load_wordnet("en", empty)


def test_a_release_archive_that_wn_has_fetched_is_installed(empty, monkeypatch):
    for setting in ("_data_directory", "_dbpath"):
        monkeypatch.setattr(wn.config, setting, getattr(wn.config, setting))
    # With the archive already among wn's downloads, its real call needs no network.
    empty.cache_dir.mkdir()
    wn.config.data_directory = empty.cache_dir / "wn"
    (url,) = wn.config.index["omw-en"]["versions"]["2.0"]["resource_urls"]
    with tarfile.open(wn.config.get_cache_path(url), "w:xz") as archive:
        member = tarfile.TarInfo("omw-en/omw-en.xml")
        member.size = len(SMALL)
        archive.addfile(member, io.BytesIO(SMALL))

    download_wordnets("en", empty)

    assert [path.name for path in empty.wordnet_dir.iterdir()] == ["omw-en-2.0.tar.xz"]
    assert load_wordnet("en", empty).are_synonyms("sofa", "couch")
