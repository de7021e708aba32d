from base64 import b64decode
from typing import Annotated

from django.utils.http import urlsafe_base64_encode
from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError
from typing_extensions import TypedDict

from api.http.schemas import Id, Page, Time
from games.engine.shapes import Shape

POINT_BYTES, AUTH_BYTES = 65, 16


def _allowed(endpoint: str) -> str:
    from api.notices.push import endpoints

    return str(endpoints.checked(endpoint.strip()))


def _decoded(text: str, length: int) -> bytes:
    """It also reads padding and the standard alphabet, as `btoa` writes them."""
    bare = text.strip().rstrip("=")
    try:
        data = b64decode(bare + "=" * (-len(bare) % 4), altchars=b"-_", validate=True)
    except ValueError:
        data = b""
    if len(data) != length:
        raise PydanticCustomError(
            "wrong_form", "Send {min} bytes in base64url.", {"min": length, "max": length}
        )
    return data


def _point(text: str) -> str:
    from cryptography.hazmat.primitives.asymmetric import ec

    data = _decoded(text, POINT_BYTES)
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)
    except ValueError:
        raise ValueError("Send an uncompressed point on the curve P-256.") from None
    return urlsafe_base64_encode(data)


def _auth_secret(text: str) -> str:
    return urlsafe_base64_encode(_decoded(text, AUTH_BYTES))


class PushKeys(Shape):
    p256dh: Annotated[str, AfterValidator(_point)] = Field(
        description="The browser's public key, in base64url.",
        examples=["BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4"],
    )
    auth: Annotated[str, AfterValidator(_auth_secret)] = Field(
        description="16 bytes, in base64url.", examples=["BTBZMqHH6r4Tts7J_aSIgg"]
    )


class NewPushSubscription(Shape):
    """A browser's `PushSubscription.toJSON()`."""

    # The example is one that the server refuses, so that no tool that tries examples causes a real push.
    endpoint: Annotated[str, AfterValidator(_allowed)] = Field(examples=["https://push.example.com/abc"])
    keys: PushKeys
    expiration_time: float | None = Field(
        None, alias="expirationTime", description="Ignored: the push service reports the end itself."
    )


class PushSubscription(TypedDict):
    id: Id
    endpoint: str
    token: Annotated[Id, Field(description="The id of the token that made it. Deleting that ends it.")]
    created_at: Time


class PushSubscriptionPage(Page):
    results: list[PushSubscription]
