from annotation.actions.uploads import begin_upload
from tests import factories
from tests.routes.table import Route


def extend(w):
    w.pair_file = factories.make_upload(w.project, "pairs.csv", b"text,hypothesis\na,b\n")
    w.announced = begin_upload(w.project, "file.csv", 3)


def pair_import(w):
    return {"uploads": [w.pair_file.pk], "name": "New", "language": "en"}


PROJECT = "projects/{w.project.pk}/"
ROUTES = [
    Route("POST", PROJECT + "uploads/", status=201, body={"name": "a.csv", "size": 3}),
    Route(
        "PUT",
        "uploads/{w.announced.pk}/parts/0/",
        status=204,
        body=b"abc",
        content_type="application/octet-stream",
    ),
    Route("POST", PROJECT + "pair-previews/", status=201, body=pair_import),
    Route("POST", PROJECT + "pair-imports/", status=201, body=pair_import),
    Route("GET", "datasets/{w.dataset.pk}/export/?format=csv"),
]
