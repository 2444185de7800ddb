from annotation.models.detections import Finding
from tests import factories
from tests.language import resources
from tests.routes.table import Route
from tests.routes.world import MARKERS


def extend(w):
    resources()
    w.larger = factories.make_dataset(w.project, 90, "Larger")
    found = [{"parser": "p", "phenomenon": "x", "evidence": [MARKERS["attribute"]]}]
    Finding.objects.bulk_create(
        Finding(pair=p, rules="plain", found=found) for p in w.dataset.pairs
    )


ROUTES = [
    Route("POST", "datasets/{w.larger.pk}/ecnu/", status=201, body={}),
    Route("POST", "datasets/{w.dataset.pk}/detection/", status=201, body={}),
    Route("POST", "studies/{w.study.pk}/detection/", status=201, body={}),
    Route("GET", "datasets/{w.dataset.pk}/pairs/{w.pair.pk}/findings/"),
]
