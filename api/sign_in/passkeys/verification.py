"""Checks an authenticator's answers. Import it only when needed, because `webauthn` is slow to import."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import webauthn
from webauthn import helpers
from webauthn.helpers import base64url_to_bytes, bytes_to_base64url
from webauthn.helpers.cose import COSEAlgorithmIdentifier
from webauthn.helpers.exceptions import InvalidAuthenticationResponse, InvalidRegistrationResponse

from api.sign_in.challenges import BadProof
from api.sign_in.passkeys.relying_party import RelyingParty
from api.sign_in.passkeys.schemas import CreatedCredential, UsedCredential

MAX_PUBLIC_KEY_BYTES = 2048
MAX_REASON_LENGTH = 200


class Verified(NamedTuple):
    challenge: str
    public_key: str
    sign_count: int


def verify_created(credential: CreatedCredential, party: RelyingParty, algorithms: list[int]) -> Verified:
    """The caller must check the challenge."""
    with _refusing_errors():
        expected = _expectations(credential, party)
        result = webauthn.verify_registration_response(
            **expected, supported_pub_key_algs=[COSEAlgorithmIdentifier(each) for each in algorithms]
        )
        key = result.credential_public_key
        # The library would store a key that can't be loaded, and every sign-in would then fail.
        helpers.decoded_public_key_to_cryptography(helpers.decode_credential_public_key(key))
    if bytes_to_base64url(result.credential_id) != expected["credential"]["id"]:
        raise BadProof("The credential's id is not the one that the authenticator made.")
    if len(key) > MAX_PUBLIC_KEY_BYTES:
        raise BadProof("The passkey's public key is too large.")
    challenge = bytes_to_base64url(expected["expected_challenge"])
    return Verified(challenge, bytes_to_base64url(key), result.sign_count)


def verify_used(credential: UsedCredential, party: RelyingParty, public_key: str) -> Verified:
    """The caller must check the challenge, the user handle and the sign count."""
    with _refusing_errors():
        expected = _expectations(credential, party)
        result = webauthn.verify_authentication_response(
            **expected, credential_public_key=base64url_to_bytes(public_key), credential_current_sign_count=0
        )
    return Verified(bytes_to_base64url(expected["expected_challenge"]), public_key, result.new_sign_count)


def _expectations(credential: CreatedCredential | UsedCredential, party: RelyingParty) -> dict[str, Any]:
    client_data = helpers.parse_client_data_json(base64url_to_bytes(credential.response.clientDataJSON))
    if client_data.origin not in party.origins:
        raise BadProof(
            f"Passkeys work at {party.origins[0]}, and at the origins in TABLETOP_PASSKEY_ORIGINS. "
            "This one was used somewhere else.",
            origin=party.origins[0],
        )
    if client_data.cross_origin:
        raise BadProof("A passkey can't be used in a frame of another site.")
    id = credential.id.rstrip("=")
    return {
        "credential": credential.model_dump() | {"id": id, "rawId": id, "type": "public-key"},
        "expected_challenge": client_data.challenge,
        "expected_rp_id": party.id,
        "expected_origin": party.origins,
    }


@contextmanager
def _refusing_errors() -> Iterator[None]:
    try:
        yield
    except BadProof:
        raise
    except (InvalidAuthenticationResponse, InvalidRegistrationResponse) as error:
        # The message may quote the client's text, which may not be valid Unicode.
        reason = str(error).partition(". ")[0][:MAX_REASON_LENGTH].encode(errors="replace").decode()
        raise BadProof("The passkey was refused. Try again, or use another one.", reason=reason) from None
    except Exception:
        # On malformed input, the parsers of JSON, CBOR, keys and certificates raise errors of many classes.
        raise BadProof("The passkey's answer can't be read.") from None
