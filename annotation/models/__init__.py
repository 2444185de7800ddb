"""Tables and constraints."""

from annotation.discovery import modules_of

modules_of(__name__)
