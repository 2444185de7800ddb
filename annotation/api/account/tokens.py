"""API tokens, with which scripts act as their owner."""

from typing import Any

from django.db.models import QuerySet
from django.urls import path
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied

from annotation import access
from annotation.actions.tokens import issue, revoke
from annotation.api.endpoints import Data, View, endpoint
from annotation.models.people import Token


class ApiTokenSerializer(serializers.Serializer[Token]):
    id = serializers.IntegerField()
    name = serializers.CharField()
    created_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField()


class NewApiTokenSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=200)
    days = serializers.IntegerField(default=90, min_value=1, max_value=366)


class IssuedApiTokenSerializer(serializers.Serializer[Any]):
    token = ApiTokenSerializer()
    secret = serializers.CharField()


class ApiTokensView(View):
    @endpoint(returns=ApiTokenSerializer, many=True)
    def get(self) -> QuerySet[Token]:
        return access.api_tokens(self.user).order_by("-pk")

    @endpoint(body=NewApiTokenSerializer, returns=IssuedApiTokenSerializer, status=201)
    def post(self, body: Data) -> Data:
        """The secret is given only here. Send it as `Authorization: Bearer SECRET`."""
        if self.request.auth is not None:
            raise PermissionDenied("A token cannot make tokens, or it would never expire. Sign in.")
        token, secret = issue(Token.Purpose.API, body["days"], user=self.user, name=body["name"])
        return {"token": token, "secret": secret}


class ApiTokenView(View):
    @endpoint()
    def delete(self, token_id: int) -> None:
        revoke(self.user, access.one(access.api_tokens(self.user), pk=token_id))


urlpatterns = [
    path("account/tokens/", ApiTokensView.as_view()),
    path("account/tokens/<int:token_id>/", ApiTokenView.as_view()),
]
