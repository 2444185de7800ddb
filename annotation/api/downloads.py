"""Responses that the browser saves as a file."""

from collections.abc import Iterable

from django.http import HttpResponseBase, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(
    content: bytes | Iterable[bytes] | Iterable[str], title: str, ending: str
) -> HttpResponseBase:
    """`title` may be a user's text. The type is opaque, so nothing in the file runs here."""
    name = f"{slugify(title, allow_unicode=True)[:100] or 'blindpair'}.{ending}"
    response = StreamingHttpResponse(
        [content] if isinstance(content, bytes) else content,
        content_type="application/octet-stream",
    )
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response
