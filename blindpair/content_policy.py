"""The content security policy. It is the same for every response, so it is written once."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)

Handler = Callable[[HttpRequest], HttpResponseBase]


def middleware(handle: Handler) -> Handler:
    def with_policy(request: HttpRequest) -> HttpResponseBase:
        response = handle(request)
        response.setdefault("Content-Security-Policy", POLICY)
        return response

    return with_policy
