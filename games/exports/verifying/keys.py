"""The server's public keys, from a JWKS. `joserfc` is slow to import, so only `--keys` loads it."""

import json
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import msgspec
from msgspec import Struct

from events.signatures import ALGORITHM
from games.exports.verifying.statements import BadSignature, Statement

if TYPE_CHECKING:
    from joserfc.jwk import OKPKey

MAX_BYTES = 10**6
MAX_PORT = 65535
TIMEOUT_SECONDS = 10
ADVICE = "A server gives its keys at /api/v1/keys"


class BadKeys(Exception):
    """The message gives the reason, and follows "can't use the keys in SOURCE:"."""


class ListedKey(Struct, frozen=True):
    x: str
    kid: str | None = None
    # Other tools' key sets have no status. An unknown one is refused, since it might mean revoked.
    status: Literal["active", "retired", "revoked"] | None = None
    revoked_at: str | None = None


class Keys:
    def __init__(self, listed: list[ListedKey]) -> None:
        self._by_kid: dict[str, OKPKey] = {}
        self._statuses: dict[str, str | None] = {}
        for each in listed:
            key = _import(each)
            thumbprint = key.thumbprint()
            for kid in (thumbprint, each.kid or thumbprint):
                if self._by_kid.setdefault(kid, key).thumbprint() != thumbprint:
                    raise BadKeys(f"two different keys have the id {kid[:64]}")
            # Two copies of a key set may have been joined, and only one of them may know of a revocation.
            is_revoked = each.revoked_at or self._statuses.get(thumbprint) == "revoked"
            self._statuses[thumbprint] = "revoked" if is_revoked else each.status

    def signer_of(self, statement: Statement) -> str:
        """The key's thumbprint and status, for a report. Raises BadSignature."""
        key = self._by_kid.get(statement.kid)
        if key is None:
            raise BadSignature(f"names key {statement.kid[:64]}, which is not among the given keys")
        thumbprint = key.thumbprint()
        if not _is_signed_by(statement, key):
            raise BadSignature(f"names key {thumbprint}, but that key did not make it")
        status = self._statuses[thumbprint]
        if status == "revoked":
            raise BadSignature(f"is by key {thumbprint}, which was revoked")
        return f"key {thumbprint} ({status})" if status else f"key {thumbprint}"


def load(source: str) -> Keys:
    """Read a file or a URL. Raises BadKeys."""
    is_url = source.strip().lower().startswith(("http://", "https://"))
    content = _download(source.strip()) if is_url else _read(Path(source))
    if len(content) > MAX_BYTES:
        raise BadKeys(f"it is larger than {MAX_BYTES // 10**6} MB")
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        raise BadKeys(f"it is not JSON. {ADVICE}") from None
    return Keys(_listed_in(document))


def _listed_in(document: Any) -> list[ListedKey]:
    keys = document.get("keys") if isinstance(document, dict) else None
    if not isinstance(keys, list) or not all(isinstance(each, dict) for each in keys):
        raise BadKeys(f"it is not a JWKS, which is an object with a list of `keys`. {ADVICE}")
    usable = [
        each
        for each in keys
        if (each.get("kty"), each.get("crv"), each.get("use", "sig")) == ("OKP", "Ed25519", "sig")
    ]
    if not usable:
        raise BadKeys(f"it has no Ed25519 signing key. {ADVICE}")
    try:
        return [msgspec.convert(each, ListedKey) for each in usable]
    except (msgspec.ValidationError, UnicodeError) as error:
        raise BadKeys(f"a key is malformed ({str(error)[:100]})") from None


def _import(listed: ListedKey) -> "OKPKey":
    from joserfc.errors import JoseError
    from joserfc.jwk import OKPKey

    try:
        key = OKPKey.import_key({"kty": "OKP", "crv": "Ed25519", "x": listed.x})
    except (ValueError, JoseError):
        raise BadKeys("a key's `x` is not 32 bytes in base64url") from None
    return key


def _is_signed_by(statement: Statement, key: "OKPKey") -> bool:
    from joserfc import jws
    from joserfc.errors import JoseError, SecurityWarning

    try:
        # RFC 9864 renames EdDSA to Ed25519, and joserfc warns of the old name, which more libraries accept.
        with warnings.catch_warnings(action="ignore", category=SecurityWarning):
            jws.deserialize_compact(statement.jws, key, [ALGORITHM])
    except (ValueError, TypeError, JoseError):
        return False
    return True


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadKeys(error.strerror) from None


def _download(url: str) -> bytes:
    import asyncio

    import httpx

    try:
        # httpx's own timeout is for each read, so a slow server could go on for ever.
        return asyncio.run(asyncio.wait_for(_get(url), TIMEOUT_SECONDS))
    except TimeoutError:
        raise BadKeys(f"it did not answer within {TIMEOUT_SECONDS} seconds") from None
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        raise BadKeys(f"the request failed ({str(error).rstrip('.') or type(error).__name__})") from None


async def _get(url: str) -> bytes:
    import httpx

    if not 0 <= (httpx.URL(url).port or 0) <= MAX_PORT:
        raise BadKeys(f"a port is at most {MAX_PORT}")
    # Uncompressed, so that the limit on its size also limits memory.
    client = httpx.AsyncClient(timeout=None, headers={"Accept-Encoding": "identity"})
    async with client, client.stream("GET", url) as response:
        if response.has_redirect_location:
            target = response.headers["Location"][:200]
            raise BadKeys(f"it redirects to {target}. Give that address if you trust it")
        if response.status_code != 200:
            raise BadKeys(f"it answered with status {response.status_code}. {ADVICE}")
        content = bytearray()
        async for chunk in response.aiter_raw():
            content += chunk
            if len(content) > MAX_BYTES:
                break
    return bytes(content)
