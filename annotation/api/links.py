from django.conf import settings
from rest_framework.request import Request


def public_link(request: Request, path: str) -> str:
    """An address to hand to other people."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
