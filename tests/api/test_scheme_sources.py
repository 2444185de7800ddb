from django.core.files.uploadedfile import SimpleUploadedFile


def upload(client, content):
    file = SimpleUploadedFile("標籤.csv", content)
    return client.post("/api/v1/scheme-file/", {"file": file}, format="multipart")


def test_every_builtin_scheme_and_a_file_can_be_added_to_a_project(owner, project):
    found = [*owner.get("/api/v1/builtin-schemes/").json(), upload(owner, b"label\na\nb").json()]
    for scheme in found:
        added = owner.post(f"/api/v1/projects/{project.pk}/schemes/", {"definition": scheme})
        assert added.json()["definition"] == scheme
    assert (len(found), found[-1]["name"]) == (5, "標籤")


def test_a_repeated_label_is_refused_in_the_editors_words(owner, project):
    question = {"key": "q", "name": "Cues", "labels": [{"key": "Not", "name": "Not"}] * 2}
    body = {"definition": {"name": "Mine", "questions": [question]}}
    refusal = owner.post(f"/api/v1/projects/{project.pk}/schemes/", body)
    assert refusal.json() == {"detail": "Two labels of “Cues” are called “Not”."}


def test_a_refusal_names_the_file(owner):
    assert upload(owner, b"").json() == {"detail": "標籤.csv: The file is empty. Choose another."}
    assert "larger than 2 MB" in upload(owner, b"a" * 3_000_000).json()["detail"]
