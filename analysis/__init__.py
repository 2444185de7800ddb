"""Readers, statistics and reports. Pure: no Django, Celery, environment or database."""
