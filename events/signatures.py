"""Signed heads and signed exports: compact JWS with Ed25519. docs/export-format.md gives the format."""

from base64 import urlsafe_b64encode
from functools import lru_cache
from hashlib import sha256

from events.chain import Json, canonical, digest

ALGORITHM = "EdDSA"
# The `typ` of each kind, so that one can't pass for the other.
HEAD, EXPORT = "tabletop-head", "tabletop-export"
CACHED_HEADS = 256


def export_digest(export: Json) -> str:
    return digest({field: value for field, value in export.items() if field != "signature"})


class Signer:
    """Joins the three parts of a JWS itself, because every move is signed and the headers never change."""

    def __init__(self, private_key: bytes) -> None:
        # Imported here, because most commands and all workers never sign.
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        self._key = Ed25519PrivateKey.from_private_bytes(private_key)
        self.x = _base64url(self._key.public_key().public_bytes_raw()).decode()
        # The key's thumbprint (RFC 7638).
        self.kid = _base64url(
            sha256(canonical({"crv": "Ed25519", "kty": "OKP", "x": self.x})).digest()
        ).decode()
        self._headers = {
            kind: _base64url(canonical({"alg": ALGORITHM, "kid": self.kid, "typ": kind}))
            for kind in (HEAD, EXPORT)
        }
        # Every watcher of a match gets the same signed head.
        self._signed_head = lru_cache(CACHED_HEADS)(lambda **claims: self._sign(HEAD, claims))

    def sign_head(self, match: str, version: int, head: str) -> str:
        return self._signed_head(match=match, version=version, head=head)

    def sign_export(self, export: Json) -> str:
        last = export["events"][-1]
        claims = {"match": last["match"], "version": last["version"], "head": last["hash"]}
        return self._sign(EXPORT, claims | {"digest": export_digest(export)})

    def _sign(self, kind: str, payload: Json) -> str:
        signed = b".".join((self._headers[kind], _base64url(canonical(payload))))
        return b".".join((signed, _base64url(self._key.sign(signed)))).decode()


def _base64url(content: bytes) -> bytes:
    return urlsafe_b64encode(content).rstrip(b"=")
