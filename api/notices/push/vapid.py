"""VAPID (RFC 8292): the key by which push services know this server.

It is derived from SECRET_KEY, so every process has the same one and no backup holds it.
"""

from functools import lru_cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ec import EllipticCurvePrivateKey

P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
# Apple asks for a new token at most once an hour, and a token may last at most a day.
RENEW_SECONDS, LIFETIME_SECONDS = 6 * 3600, 12 * 3600


def public_key() -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

    key = _private_key(str(settings.SECRET_KEY)).public_key()
    return urlsafe_base64_encode(key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))


def contact(site_host: str) -> str:
    """Apple refuses a made-up contact, so without a setting it is the site that the browser used."""
    public_url: str = settings.PUBLIC_URL or ""
    return public_url if public_url.startswith("https://") else f"https://{site_host}"


def authorization(origin: str, site_host: str) -> str:
    """The `Authorization` header for the push service at this origin."""
    now = int(timezone.now().timestamp())
    expires = now - now % RENEW_SECONDS + LIFETIME_SECONDS
    return (
        f"vapid t={_token(str(settings.SECRET_KEY), origin, contact(site_host), expires)}, k={public_key()}"
    )


@lru_cache(maxsize=256)
def _token(secret: str, audience: str, subject: str, expires: int) -> str:
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
    from joserfc import jwt
    from joserfc.jwk import ECKey

    pem = _private_key(secret).private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    claims = {"aud": audience, "exp": expires, "sub": subject}
    return jwt.encode({"alg": "ES256"}, claims, ECKey.import_key(pem))


@lru_cache(maxsize=1)
def _private_key(secret: str) -> "EllipticCurvePrivateKey":
    from cryptography.hazmat.primitives.asymmetric import ec

    # A change here ends every subscription. With 512 bits, the remainder has no usable bias.
    digest = salted_hmac("web push", "vapid key", secret, algorithm="sha512").digest()
    return ec.derive_private_key(int.from_bytes(digest) % (P256_ORDER - 1) + 1, ec.SECP256R1())
