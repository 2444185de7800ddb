"""Background work. The Job table is the truth; Celery only delivers ids."""
