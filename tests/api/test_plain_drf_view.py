"""An ordinary DRF view gets the project's authentication, rates, errors and OpenAPI document."""

import pytest
from django.urls import path
from drf_spectacular.generators import SchemaGenerator
from rest_framework import generics, serializers
from rest_framework.permissions import BasePermission
from rest_framework.response import Response

from api.http import throttling
from config import urls
from tests.client import refusal


class Greeting(serializers.Serializer):
    times = serializers.IntegerField(min_value=1)


class Greet(generics.GenericAPIView):
    serializer_class = Greeting

    def post(self, request, id):
        serializer = self.get_serializer(data=request.data)
        serializer.is_valid(raise_exception=True)
        return Response([request.user.name] * serializer.validated_data["times"])


class IsStaff(BasePermission):
    def has_permission(self, request, view):
        return request.user.is_staff


urlpatterns = [
    path("api/v1/greetings/<id:id>", Greet.as_view()),
    path("api/v1/staff-greetings/<id:id>", Greet.as_view(permission_classes=[IsStaff])),
    *urls.urlpatterns,
]
pytestmark = pytest.mark.urls(__name__)


@pytest.fixture
def greet(client, ada):
    def post(body, token=ada.token, route="greetings"):
        headers = {"authorization": f"Bearer {token}"} if token else {}
        return client.post(f"/api/v1/{route}/{ada.id}/", body, "application/json", headers=headers)

    return post


def test_it_knows_the_caller(greet):
    assert greet({"times": 2}).json() == ["Ada", "Ada"]


def test_it_needs_a_token(greet):
    assert refusal(greet({"times": 1}, token=None)) == (401, "unauthenticated")


def test_its_permissions_apply(greet):
    assert refusal(greet({"times": 1}, route="staff-greetings")) == (403, "forbidden")


def test_a_validation_error_names_the_field(greet):
    response = greet({"times": 0})
    assert refusal(response) == (400, "invalid")
    assert [error["field"] for error in response.json()["errors"]] == ["times"]


def test_a_body_that_is_not_json_is_malformed(greet):
    assert refusal(greet("{")) == (400, "malformed")


def test_its_writes_count_towards_the_rate(greet, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setattr(throttling, "WRITES", throttling.Rate("requests", 1, 10**9))
    assert [greet({"times": 1}).status_code for _ in range(2)] == [200, 429]


def test_it_is_in_the_document():
    document = SchemaGenerator().get_schema(public=True)
    operation = document["paths"]["/api/v1/greetings/{id}"]["post"]
    assert operation["security"] == [{"token": []}]
    assert operation["parameters"][0]["schema"]["format"] == "uuid"
    assert "times" in document["components"]["schemas"]["Greeting"]["properties"]
