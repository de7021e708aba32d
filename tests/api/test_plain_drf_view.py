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
    words = serializers.ListField(child=serializers.RegexField("^a+$", max_length=3), required=False)
    tone = serializers.ChoiceField(["warm", "dry"], required=False)

    def validate_times(self, times):
        if times == 13:
            raise serializers.ValidationError("That is unlucky.")
        return times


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


@pytest.mark.parametrize(
    ("body", "detail", "facts"),
    [
        ({}, "“Times” is required.", {"field": "times"}),
        ({"times": 0}, "“Times” must be 1 or more.", {"field": "times", "min": 1}),
        ({"times": "x"}, "“Times” must be a whole number.", {"field": "times", "expected": "integer"}),
        ({"times": 13}, "“Times” is not valid. That is unlucky.", {"field": "times"}),
        ({"times": 1, "words": ["b"]}, "Item 1 in “words” is not valid.", {"field": "words.0"}),
        (
            {"times": 1, "words": ["aaaa"]},
            "Item 1 in “words” can have at most 3 characters.",
            {"field": "words.0", "max": 3},
        ),
        (
            {"times": 1, "tone": "x"},
            "“Tone” must be warm or dry.",
            {"field": "tone", "allowed": ["warm", "dry"]},
        ),
        ("[]", "The request is not valid.", {"field": ""}),
    ],
)
def test_a_validation_error_is_a_sentence_with_facts(greet, body, detail, facts):
    response = greet(body)
    assert refusal(response) == (400, "invalid")
    assert (response.json()["detail"], response.json()["facts"]) == (detail, facts)


def test_a_body_that_is_not_json_is_malformed(greet):
    response = greet("{")
    assert refusal(response) == (400, "malformed")
    assert response.json()["detail"] == "The request can't be read, or its body is not JSON."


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
