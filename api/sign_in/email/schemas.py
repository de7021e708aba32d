import re
import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError
from typing_extensions import TypedDict

from api.http.schemas import Time
from api.mail import addresses
from api.sign_in.email.codes import DIGITS
from api.sign_in.schemas import SignIn
from games.engine.shapes import Shape


def _digits(typed: str) -> str:
    code = "".join(str(unicodedata.decimal(c, c)) for c in typed if c.isalnum())
    if not re.fullmatch(f"[0-9]{{{DIGITS}}}", code):
        raise PydanticCustomError(
            "wrong_form", "A mailed code has {min} digits.", {"min": DIGITS, "max": DIGITS}
        )
    return code


Address = Annotated[
    str,
    Field(max_length=500, description="A mail address, in any letter case.", examples=["ada@example.com"]),
    AfterValidator(addresses.normalize),
]
Code = Annotated[
    str,
    Field(max_length=100, description="The digits in the mail.", examples=["04718265"]),
    AfterValidator(_digits),
]
ClientSecret = Annotated[
    str | None,
    Field(
        max_length=200,
        description="A random string, the same when asking for a code and when using it. The code then "
        "works only with it, so that a stranger's wrong guesses can't use up its tries.",
    ),
]


class AddressToLink(Shape):
    email: Address


class EmailLink(AddressToLink):
    code: Code


class AddressToSignIn(Shape):
    email: Address
    client_secret: ClientSecret = None


class EmailSignIn(SignIn):
    email: Address
    code: Code
    client_secret: ClientSecret = None


class CodeRequest(TypedDict):
    email: Annotated[str, Field(description="The address as it was understood.")]
    expires_at: Time
