"""Backups that any later version can load, into either database.

A backup is a ZIP file. Its manifest names the migrations that had been applied, and each table's
columns and number of rows. Each table is a JSON Lines member with one array for each row.
"""

from django.apps.registry import Apps
from django.db.models import Model

FORMAT = 1
MANIFEST = "manifest.json"


def kept_models(apps: Apps) -> list[type[Model]]:
    """Sessions, sign-in attempts and workers' heartbeats belong to the running server."""
    models = apps.get_app_config("annotation").get_models(include_auto_created=True)
    return [model for model in models if model.__name__ != "Worker"]
