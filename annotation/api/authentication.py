"""Who is asking: an API token's owner, and the address that sign-in attempts come from."""

from django.http import HttpRequest
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.throttling import BaseThrottle

from annotation.models.people import Token, User, digest_of


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Token]:
        tokens = Token.objects.usable().filter(purpose=Token.Purpose.API, digest=digest_of(key))
        token = tokens.select_related("user").first()
        if token is None or token.user is None or not token.user.is_active:
            raise AuthenticationFailed("This API token is unknown, expired or revoked.")
        return token.user, token


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = BearerAuthentication
    name = "apiToken"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


def client_address(request: HttpRequest) -> str | None:
    """Trusts X-Forwarded-For only as far as BLINDPAIR_PROXY_COUNT says."""
    return BaseThrottle().get_ident(request)  # type: ignore[arg-type]
