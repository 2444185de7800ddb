"""Uploading labels, analysing them and exporting them again."""

import json

import pytest

import blindpair
from annotation.models.studies import Study
from tests import factories

LABELS = b"id,ann,bo\n1,yes,yes\n2,no,yes\n3,no,no\n"


def upload(owner, project, content=LABELS, **body):
    file = factories.make_upload(project, "labels.csv", content)
    body = {"uploads": [file.pk], "name": "Labels", "language": "en"} | body
    return factories.finish(owner.post(f"/api/v1/projects/{project.pk}/label-imports/", body))


def report(owner, study_id, **options):
    job = factories.finish(
        owner.post(f"/api/v1/studies/{study_id}/agreement/", {"options": options})
    )
    assert job.error == ""
    return json.loads(owner.get(f"/api/v1/jobs/{job.pk}/report/download/?format=json").getvalue())


def test_repeating_an_upload_makes_no_second_study(owner, project):
    assert upload(owner, project).outcome["study"] == upload(owner, project).outcome["study"]
    assert Study.objects.count() == 1


def test_labels_attach_to_a_data_sets_pairs_or_are_refused_whole(owner, project, dataset):
    study = Study.objects.get(pk=upload(owner, project, dataset=dataset.pk).outcome["study"])
    assert (study.dataset, study.pair_count) == (dataset, 3)
    failed = upload(owner, project, LABELS + b"77,no,no\n", dataset=dataset.pk)
    assert "No pair has the id “77”" in failed.error
    assert Study.objects.count() == 1


def test_pseudonyms_leave_no_name_in_the_report(owner, project):
    study = upload(owner, project, LABELS.replace(b"ann,bo", b"Xanthe,Yrsa")).outcome["study"]
    assert "Xanthe" in str(report(owner, study))
    assert "Xanthe" not in str(report(owner, study, pseudonymise=True))


@pytest.mark.parametrize("ending", ["csv", "jsonl"])
def test_the_export_gives_the_same_figures_as_the_study(owner, project, tmp_path, ending):
    people = [factories.make_member(project, name) for name in ("one", "two")]
    study = factories.make_study(factories.make_dataset(project, 12), people)
    for shift, person in enumerate(people):
        factories.Annotator(person, study).label_all(
            lambda task, shift=shift: (
                factories.YES if int(task["text"][5:-1]) < 4 + shift else factories.NO
            )
        )
    file = tmp_path / f"answers.{ending}"
    file.write_bytes(
        owner.get(f"/api/v1/studies/{study.pk}/export/?format={ending}&everything=true").getvalue()
    )
    ours, again = (
        [q["coefficients"]["cohen_kappa"]["value"] for q in found["questions"]]
        for found in (report(owner, study.pk), blindpair.agreement(file))
    )
    assert ours == again == pytest.approx([14 / 17] * 2)


def test_an_analysis_without_answers_is_refused_before_it_is_queued(owner, dataset):
    response = owner.post(f"/api/v1/studies/{factories.make_study(dataset).pk}/agreement/", {})
    assert "Nobody has labelled" in response.json()["detail"]
