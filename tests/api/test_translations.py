from dataclasses import replace

from analysis.formats.pairs import read_pairs
from annotation.queries.pairs import pairs_of
from annotation.queries.translations import aligned_pairs
from tests import factories
from tests.shared import shared


def link(owner, translation, source):
    return owner.put(f"/api/v1/datasets/{translation.pk}/translation/", {"source": source.pk})


def shown(owner, translation, group):
    url = f"/api/v1/datasets/{translation.pk}/translation/pairs/?show={group}&limit=500"
    return owner.get(url).json()["results"]


def imported(project, *files):
    return factories.make_dataset(
        project, list(read_pairs(shared(f"data/{file}") for file in files))
    )


def test_dutch_sick_lacks_87_pairs(project, owner):
    parts = (f"sick/SICK_{part}.txt" for part in ("train", "trial", "test_annotated"))
    source, dutch = imported(project, *parts), imported(project, "sick-nl/SICK_NL.txt")
    found = link(owner, dutch, source).json()
    assert (found["matched"], found["untranslated"], found["without_source"]) == (9840, 87, 0)
    missing = shown(owner, dutch, "untranslated")
    assert {row["source_id"] for row in missing} == (
        {pair.id for pair in pairs_of(source)} - {pair.id for pair in pairs_of(dutch)}
    )
    assert all(row["original"] and not row["translation"] for row in missing)


def test_italian_changes_labels_and_french_only_refines_most(project, owner):
    source = imported(project, "rte3-en/RTE3_pairs_dev-set-final.xml")
    entailed = {pair.id: pair.gold == "entailment" for pair in pairs_of(source)}
    for file in ("rte3-it/RTE3-ITA-dev-set.xml", "rte3-fr/RTE3-FR-dev-set-3class.xml"):
        translation = imported(project, file)
        changed = {
            pair.id
            for pair in pairs_of(translation)
            if (pair.gold == "entailment") != entailed[pair.id]
        }
        assert changed or "FR" in file
        assert link(owner, translation, source).json()["gold_differs"] == len(changed)
        assert {row["source_id"] for row in shown(owner, translation, "gold_differs")} == changed


def test_a_translation_without_labels_inherits_them_until_it_is_unlinked(project, owner, dataset):
    originals = list(pairs_of(dataset))
    bare = [replace(pair, text="Tekst.", gold=None, attributes={}) for pair in originals]
    translation = factories.make_dataset(project, [*bare[1:], replace(bare[0], id="extra")])
    assert link(owner, translation, dataset).json()["inherits_gold"]
    translation.refresh_from_db()
    assert [pair.gold for pair in pairs_of(translation)] == [*(p.gold for p in originals[1:]), None]
    assert translation.facets["gold"] == {"entailment": 4, "non-entailment": 1}
    assert [(both.translation, both.source) for both in aligned_pairs(translation)] == [
        (replace(pair, text="Tekst."), pair) for pair in originals[1:]
    ]
    owner.delete(f"/api/v1/datasets/{translation.pk}/translation/")
    assert {pair.gold for pair in pairs_of(translation)} == {None}


def test_links_that_make_no_sense_are_refused(project, owner, dataset):
    twin = factories.make_dataset(project)
    assert link(owner, twin, dataset).status_code == 200
    assert "of itself" in link(owner, dataset, twin).json()["detail"]
    assert "of itself" in link(owner, dataset, dataset).json()["detail"]
    renamed = factories.make_dataset(project, [replace(p, split="") for p in pairs_of(dataset)])
    assert "“0”, “1”, and “Pairs” with “dev/0”" in link(owner, renamed, dataset).json()["detail"]
    elsewhere = factories.make_project(factories.researcher_of(project), "Another")
    assert link(owner, twin, factories.make_dataset(elsewhere)).status_code == 404
