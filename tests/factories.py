"""Builds rows through the product's own actions."""

import uuid
from pathlib import Path

from rest_framework.test import APIClient

from analysis.data.pair import Pair
from analysis.data.scheme import Question, Scheme
from annotation.actions.datasets import create_dataset
from annotation.actions.members import grant
from annotation.actions.projects import create_project
from annotation.actions.schemes import create_scheme
from annotation.actions.studies import start_study
from annotation.actions.uploads import begin_upload, store_part
from annotation.jobs.runner import run_job
from annotation.models.jobs import Job
from annotation.models.people import User
from annotation.models.uploads import PART_BYTES
from annotation.sessions import BACKEND

PASSWORD = "a long test password"
SCHEME = Scheme(
    name="Test scheme",
    questions=(
        Question.of("verdict", ["yes", "no"]),
        Question.of("phenomena", ["lexical", "negation", "number"], multi_label=True),
    ),
)
YES = {"verdict": ["yes"], "phenomena": ["lexical"]}
NO = {"verdict": ["no"], "phenomena": []}


def make_user(name, **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


def make_project(researcher=None, name="Project"):
    return create_project(researcher or make_user("researcher", can_create_projects=True), name)


def researcher_of(project):
    return project.memberships.filter(role="researcher").earliest("pk").user


def make_member(project, name, *roles):
    user = make_user(name)
    for role in roles or ["annotator"]:
        grant(researcher_of(project), project, user, role)
    return user


def make_pairs(count):
    return [
        Pair(
            str(number),
            "test" if number % 2 else "dev",
            f"Text {number}.",
            f"Hypothesis {number}.",
            "entailment" if number % 3 else "non-entailment",
            {"task": ["IE", "IR", "QA", "SUM"][number % 4]},
        )
        for number in range(count)
    ]


def make_dataset(project, pairs=6, name="Pairs", language="en"):
    return create_dataset(
        project, name, language, make_pairs(pairs) if isinstance(pairs, int) else pairs
    )


def make_study(dataset, annotators=(), scheme=SCHEME, name="Study", **design):
    researcher = researcher_of(dataset.project)
    stored = create_scheme(researcher, dataset.project, scheme)
    pair_ids = list(dataset.pairs.values_list("pk", flat=True))
    return start_study(
        researcher, dataset, stored, pair_ids, annotators=annotators, name=name, **design
    )


def make_upload(project, path, content=None):
    content = Path(path).read_bytes() if content is None else content
    upload = begin_upload(project, Path(path).name, len(content))
    for number in range(upload.part_count):
        store_part(upload, number, content[number * PART_BYTES : (number + 1) * PART_BYTES])
    return upload


def client_of(user):
    client = APIClient()
    if user:
        client.force_login(user, BACKEND)
    return client


def save_of(task, answer=YES, **fields):
    return {"key": str(uuid.uuid4()), "task": task["id"], "answer": answer, **fields}


class Annotator:
    """Labels through the API, as the browser does."""

    def __init__(self, user, study):
        self.user = user
        self.client = client_of(user)
        self.url = f"/api/v1/labelling/studies/{study.pk}/"

    def exchange(self, *saves, hold=1):
        response = self.client.post(f"{self.url}exchange/", {"saves": saves, "hold": hold})
        assert response.status_code == 200, response.content
        return response.json()

    def next_task(self):
        return next(iter(self.exchange()["tasks"]), None)

    def label_all(self, answer=YES, **fields):
        """`answer` may be a function of the task. Returns the tasks in the order given."""
        done = []
        tasks = self.exchange(hold=5)["tasks"]
        while tasks:
            done += tasks
            saves = [
                save_of(task, answer(task) if callable(answer) else answer, **fields)
                for task in tasks
            ]
            reply = self.exchange(*saves, hold=5)
            assert reply["refused"] == []
            tasks = reply["tasks"]
        return done


def finish(response):
    """Run the job that a response started, in this process, and return it."""
    assert response.status_code == 201, response.content
    run_job(response.json()["id"])
    return Job.objects.get(pk=response.json()["id"])
