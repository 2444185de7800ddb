from annotation.models.people import User
from annotation.models.projects import AuditEvent


def record(project_id: int, actor: User | None, action: str, summary: str) -> None:
    """`action` is a stable code such as `study.closed`; `summary` is a sentence for people."""
    AuditEvent.objects.create(project_id=project_id, actor=actor, action=action, summary=summary)
