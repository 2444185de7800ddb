"""The Celery app, below both the actions that send jobs and the workers that run them."""

from celery import Celery

RUN_JOB = "blindpair.run_job"

app = Celery("blindpair")
app.config_from_object("django.conf:settings", namespace="CELERY")
