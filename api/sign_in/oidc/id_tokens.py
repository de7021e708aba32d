"""Checks an ID token. Import it only when needed, because `joserfc` is slow to import."""

from contextlib import suppress
from typing import Annotated, Any

from django.conf import settings
from django.utils import timezone
from joserfc import jwk, jws
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from api.sign_in.challenges import BadProof
from api.sign_in.oidc.discovery import Metadata
from api.sign_in.oidc.issuers import cached_issuer

LEEWAY_SECONDS = 60
MIN_RSA_BITS = 2048
# With HMAC, anyone could sign with a public key as the secret.
ALGORITHMS = [
    *(f"{family}{bits}" for family in ("RS", "PS", "ES") for bits in (256, 384, 512)),
    *("EdDSA", "Ed25519"),
]
# Google's tokens name their issuer in two ways.
ALIASES = {"accounts.google.com": "https://accounts.google.com"}

# Issuers add headers of their own.
_registry = jws.JWSRegistry(algorithms=ALGORITHMS, strict_check_header=False)


class Claims(BaseModel):
    model_config = ConfigDict(strict=True, allow_inf_nan=False)

    iss: str
    sub: Annotated[str, Field(max_length=255, pattern=r"^[^\x00-\x1f]+$")]
    aud: str | list[str]
    azp: str | None = None
    exp: float
    iat: float
    nbf: float | None = None
    nonce: str

    @property
    def issuer(self) -> str:
        """As the settings hold it."""
        return ALIASES.get(self.iss, self.iss).rstrip("/")


def verify(token: str) -> Claims:
    """The caller must check the nonce. It may wait for the issuer, so never call it inside a transaction."""
    header, claims = _read(token)
    if claims.issuer not in settings.OIDC_ISSUERS:
        raise BadProof("The ID token's issuer is not in TABLETOP_OIDC_ISSUERS.")
    if header.get("alg") not in ALGORITHMS:
        raise BadProof("The ID token must be signed with an asymmetric algorithm, such as RS256.")
    _check_audience(claims, settings.OIDC_ISSUERS[claims.issuer])
    _check_times(claims)
    issuer, key_id = cached_issuer(claims.issuer), header.get("kid")
    metadata = issuer.metadata()
    if ALIASES.get(claims.iss, claims.iss) != metadata.issuer:
        raise BadProof("The ID token's issuer is not exactly the one in that issuer's configuration.")
    if not (_is_signed(token, key_id, metadata) or _is_signed(token, key_id, issuer.newest_metadata())):
        raise BadProof("The ID token's signature fits none of its issuer's keys.")
    return claims


def _read(token: str) -> tuple[dict[str, Any], Claims]:
    try:
        signed = jws.extract_compact(token.encode())
        header = dict(signed.headers())
    except Exception:
        # On malformed input, the library raises errors of many classes.
        raise BadProof("The ID token can't be read. It must be a signed JWT.") from None
    try:
        return header, Claims.model_validate_json(signed.payload)
    except ValidationError as error:
        where = error.errors()[0]["loc"]
        claim = where[0] if where else "payload"
        raise BadProof(f"The ID token lacks a valid `{claim}`.", claim=claim) from None


def _check_audience(claims: Claims, clients: list[str]) -> None:
    audiences = {claims.aud} if isinstance(claims.aud, str) else set(claims.aud)
    if audiences.isdisjoint(clients):
        raise BadProof("The ID token's audience is not a client id in TABLETOP_OIDC_ISSUERS.")
    # If a token is also meant for others, only `azp` shows that one of our clients asked for it.
    needs_party = claims.azp is not None or not audiences.issubset(clients)
    if needs_party and claims.azp not in clients:
        raise BadProof("The ID token's `azp` is not a client id in TABLETOP_OIDC_ISSUERS.")


def _check_times(claims: Claims) -> None:
    now = timezone.now().timestamp()
    if claims.exp <= now - LEEWAY_SECONDS:
        raise BadProof("The ID token has expired.")
    if max(claims.iat, claims.nbf or 0) > now + LEEWAY_SECONDS:
        raise BadProof("The ID token is not valid yet. The issuer's clock or this server's may be wrong.")


def _is_signed(token: str, key_id: object, metadata: Metadata) -> bool:
    for published in metadata.keys:
        if key_id in (None, published.get("kid")) and published.get("use", "sig") == "sig":
            # A key of an unknown or malformed kind must not stop the others from being tried.
            with suppress(Exception):
                key = jwk.import_key(published)
                if not (isinstance(key, jwk.RSAKey) and key.public_key.key_size < MIN_RSA_BITS):
                    jws.deserialize_compact(token, key, registry=_registry)
                    return True
    return False
