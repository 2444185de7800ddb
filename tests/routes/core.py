from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.actions import deletion, tokens
from annotation.actions.known_answers import set_known_answer
from annotation.actions.schemes import create_scheme
from tests import factories
from tests.routes.table import ANNOTATORS, ANYONE, SIGNED_IN, Route

DEFINITION = factories.SCHEME.model_dump(mode="json") | {"name": "Edited"}


def extend(w):
    w.invitation, w.link = tokens.invite(w.researcher, w.project, "annotator", None, 1, 1, "")
    w.api_token, _ = tokens.issue("api", 1, user=w.researcher)
    w.participant = w.study.participants.get(user=w.annotator)
    w.unused_scheme = create_scheme(
        None, w.project, factories.SCHEME.model_copy(update={"name": "Unused"})
    )
    w.fresh_study = factories.make_study(w.dataset, name="Fresh")
    w.known = set_known_answer(None, w.fresh_study, w.pair, "practice", factories.YES, "")
    w.deleted_study = factories.make_study(w.dataset, name="Deleted")
    deletion.delete(w.researcher, w.deleted_study, "Deleted")


def scheme_file(w):
    return {"file": SimpleUploadedFile("scheme.json", factories.SCHEME.model_dump_json().encode())}


PROJECT = "projects/{w.project.pk}/"
STUDY = "studies/{w.study.pk}/"
PASSWORD = factories.PASSWORD

ROUTES = [
    Route("GET", "health/", ANYONE),
    Route("GET", "schema/", ANYONE),
    Route("GET", "session/", ANYONE),
    Route("POST", "session/", ANYONE, body={"username": "annotator", "password": PASSWORD}),
    Route("DELETE", "session/", ANYONE, 204),
    Route("GET", "links/{w.link}/", ANYONE),
    Route("POST", "links/{w.link}/", ANYONE, body={"username": "new", "password": PASSWORD}),
    Route("POST", "account/password/", SIGNED_IN, 204, {"current": PASSWORD, "password": PASSWORD}),
    Route("GET", "account/tokens/", SIGNED_IN),
    Route("POST", "account/tokens/", SIGNED_IN, 201, {"name": "Script"}),
    Route("DELETE", "account/tokens/{w.api_token.pk}/", status=204),
    Route("GET", "labelling/studies/", SIGNED_IN),
    Route("GET", "labelling/" + STUDY, ANNOTATORS),
    Route("POST", "labelling/" + STUDY + "exchange/", ANNOTATORS, body={"hold": 5}),
    Route("GET", "labelling/" + STUDY + "history/", ANNOTATORS),
    Route("GET", "projects/", SIGNED_IN),
    Route("POST", "projects/", frozenset({"researcher", "outsider"}), 201, {"name": "New"}, 403),
    Route("GET", PROJECT),
    Route("PATCH", PROJECT, body={"name": "Renamed"}),
    Route("GET", PROJECT + "events/"),
    Route("GET", PROJECT + "members/"),
    Route("PUT", PROJECT + "members/{w.annotator.pk}/", status=204, body={"roles": ["researcher"]}),
    Route("DELETE", PROJECT + "members/{w.annotator.pk}/", status=204),
    Route("POST", PROJECT + "members/{w.annotator.pk}/reset-link/", status=201),
    Route("GET", PROJECT + "invitations/"),
    Route("POST", PROJECT + "invitations/", status=201, body={"role": "researcher"}),
    Route("DELETE", "invitations/{w.invitation.pk}/", status=204),
    Route("GET", PROJECT + "datasets/"),
    Route("GET", "datasets/{w.dataset.pk}/"),
    Route("PATCH", "datasets/{w.dataset.pk}/", body={"language": "nl"}),
    Route("GET", "datasets/{w.dataset.pk}/pairs/"),
    Route("GET", PROJECT + "schemes/"),
    Route("POST", PROJECT + "schemes/", status=201, body={"definition": DEFINITION}),
    Route("GET", "schemes/{w.scheme.pk}/"),
    Route("PUT", "schemes/{w.scheme.pk}/", body={"definition": DEFINITION}),
    Route("DELETE", "schemes/{w.unused_scheme.pk}/", status=204),
    Route("GET", PROJECT + "studies/"),
    Route(
        "POST",
        PROJECT + "studies/",
        status=201,
        body=lambda w: {"name": "New", "dataset": w.dataset.pk, "scheme": w.scheme.pk},
    ),
    Route("GET", STUDY),
    Route("PATCH", STUDY, body={"state": "closed"}),
    Route("POST", STUDY + "rounds/", status=201, body={"name": "Round 2"}),
    Route("GET", STUDY + "progress/"),
    Route("POST", STUDY + "participants/", status=201, body=lambda w: {"user": w.colleague.pk}),
    Route("PATCH", STUDY + "participants/{w.participant.pk}/", body={"excluded": True}),
    Route("GET", STUDY + "guidelines/"),
    Route("POST", STUDY + "guidelines/", status=201, body={"markdown": "# Rules"}),
    Route("GET", STUDY + "known-answers/"),
    Route(
        "POST",
        "studies/{w.fresh_study.pk}/known-answers/",
        status=201,
        body=lambda w: {"pair": w.pair.pk, "kind": "check", "expected": factories.NO},
    ),
    Route("DELETE", "studies/{w.fresh_study.pk}/known-answers/{w.known.pk}/", status=204),
    Route("GET", STUDY + "answers/"),
    Route("GET", PROJECT + "jobs/"),
    Route("GET", "jobs/{w.job.pk}/"),
    Route("POST", "jobs/{w.job.pk}/cancel/"),
    Route("POST", "jobs/{w.job.pk}/repeat/", status=201),
    Route("GET", "trash/", SIGNED_IN),
    Route(
        "POST",
        "trash/",
        status=204,
        body=lambda w: {"kind": "study", "id": w.study.pk, "confirmation": w.study.name},
    ),
    Route(
        "POST",
        "trash/restore/",
        status=204,
        body=lambda w: {"kind": "study", "id": w.deleted_study.pk},
    ),
]
