"""The entry point of workers: `celery -A blindpair.celery worker`."""

from blindpair.installation import start_django

start_django()

from annotation.jobs.worker import app  # noqa: E402

__all__ = ["app"]
