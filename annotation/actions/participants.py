"""Who labels a study, and whose labels count."""

from django.db import transaction

from analysis.errors import InputError
from annotation.actions.audit import record
from annotation.actions.members import grant
from annotation.actions.slots import release_held
from annotation.actions.study_counts import mark_changed, recount_share
from annotation.models.people import User
from annotation.models.projects import Role
from annotation.models.studies import Participant, Study

_CHANGES = {
    ("active", True): "{name} may label “{study}” again.",
    ("active", False): "Returned the open work of {name} in “{study}” to the others.",
    ("excluded", True): "Excluded the answers of {name} from the analyses of “{study}”.",
    ("excluded", False): "Counted the answers of {name} in “{study}” again.",
    ("qualified", True): "Let {name} start “{study}” whatever their practice score.",
    ("qualified", False): "Marked {name} as not qualified for “{study}”.",
}


@transaction.atomic
def enrol(actor: User, study: Study, user: User) -> Participant:
    if study.imported:
        raise InputError("An imported study takes no annotators.", "Start a new round from it.")
    grant(actor, study.project, user, Role.ANNOTATOR)
    participant = _participant_of(study, user)
    _refuse_unblinded(participant)
    participant.active = True
    participant.sighted |= study.project.memberships.filter(
        user=user, role=Role.RESEARCHER
    ).exists()
    participant.save(update_fields=["active", "sighted"])
    recount_share(study)
    record(study.project_id, actor, "participant.added", f"{user.username} joined “{study.name}”.")
    return participant


@transaction.atomic
def change_participant(actor: User, participant: Participant, changes: dict[str, bool]) -> None:
    study = participant.study
    if changes.get("active"):
        _refuse_unblinded(participant)
    Participant.objects.filter(pk=participant.pk).update(**changes)
    participant.refresh_from_db()
    if not participant.active or participant.qualified is False:
        release_held(participant.assignments.all())
    if "excluded" in changes:
        mark_changed(study)
    recount_share(study)
    for change in changes.items():
        summary = _CHANGES[change].format(name=participant.name, study=study.name)
        record(study.project_id, actor, f"participant.{change[0]}", summary)


@transaction.atomic
def unblind(study: Study, user: User) -> None:
    """End for good a person's labelling of a study, before they see others' answers."""
    participant = _participant_of(study, user)
    if participant.unblinded:
        return
    Participant.objects.filter(pk=participant.pk).update(unblinded=True, active=False)
    release_held(participant.assignments.all())
    recount_share(study)
    summary = f"{user.username} began to adjudicate “{study.name}” and can no longer label it."
    record(study.project_id, user, "participant.unblinded", summary)


def _participant_of(study: Study, user: User) -> Participant:
    name = user.username
    if study.participants.filter(name=name, user=None).exists():
        name = f"{name} (account)"
    return study.participants.get_or_create(user=user, defaults={"name": name})[0]


def _refuse_unblinded(participant: Participant) -> None:
    if participant.unblinded:
        raise InputError(
            f"{participant.name} has seen others' answers in this study, so cannot label it blind."
        )
