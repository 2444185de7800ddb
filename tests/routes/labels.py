from tests import factories
from tests.routes.table import Route


def extend(w):
    w.label_file = factories.make_upload(w.project, "labels.csv", b"item,a1,a2\n1,y,y\n2,y,n\n")


def label_import(w):
    return {"uploads": [w.label_file.pk], "name": "New", "language": "en"}


STUDY = "studies/{w.study.pk}/"
ROUTES = [
    Route("POST", "projects/{w.project.pk}/label-previews/", status=201, body=label_import),
    Route("POST", "projects/{w.project.pk}/label-imports/", status=201, body=label_import),
    Route("GET", STUDY + "export/?format=csv&everything=true"),
    Route("GET", STUDY + "merged/?format=jsonl&method=or"),
    Route("POST", STUDY + "agreement/", status=201, body={}),
    Route("POST", STUDY + "phenomena/", status=201, body={}),
]
