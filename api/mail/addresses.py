"""Mail addresses, in the one form in which they are stored and compared."""

import re
import unicodedata
from urllib.parse import unquote

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac
from pydantic_core import PydanticCustomError

from api.models import SignInMethod

METHOD = "email"
MAX_LENGTH, MAX_LOCAL_LENGTH = 254, 64
# Quotes, %, ! and ? are left out, since mail software reads another address out of them.
LOCAL_PART = re.compile(r"[a-z0-9#$&'*+/=^_`{|}~-]+(\.[a-z0-9#$&'*+/=^_`{|}~-]+)*")
GMAIL = ("gmail.com", "googlemail.com")


def normalize(typed: str) -> str:
    """In lower case, with the domain in ASCII. Raises ValueError with a sentence for the player."""
    parts = [part.strip() for part in _unwrap(typed).lower().split("@")]
    if len(parts) != 2 or not all(parts):
        raise ValueError("Give one mail address, like ada@example.com.")
    local, domain = parts
    if not local.isascii():
        raise ValueError("The part before the @ can only have ASCII letters, with no accents.")
    if not LOCAL_PART.fullmatch(local):
        raise ValueError("The part before the @ has a space, a dot or a sign that can't be there.")
    address = f"{local}@{_ascii_domain(domain)}"
    if len(local) > MAX_LOCAL_LENGTH or len(address) > MAX_LENGTH:
        message = f"Use at most {MAX_LOCAL_LENGTH} characters before the @, and {MAX_LENGTH} in all."
        raise PydanticCustomError("too_long", message, {"max": MAX_LENGTH, "max_local": MAX_LOCAL_LENGTH})
    return address


def _unwrap(typed: str) -> str:
    """Drop what is pasted with an address: a name, brackets, `mailto:` and invisible characters."""
    text = "".join(c for c in unicodedata.normalize("NFKC", typed) if unicodedata.category(c) != "Cf")
    text = text.strip().rstrip(".,;")
    if bracketed := re.fullmatch(r"[^<>]*<([^<>]*)>", text):
        text = bracketed[1].strip()
    if text.lower().startswith("mailto:"):
        text = unquote(text[len("mailto:") :].partition("?")[0])
    return text


def _ascii_domain(domain: str) -> str:
    # Python's own codec follows IDNA 2003, which turns straße.example into another domain.
    import idna

    try:
        encoded = idna.encode(domain, uts46=True).decode().removesuffix(".")
    except UnicodeError:
        encoded = ""
    if not re.fullmatch(r".+\.[a-z][a-z0-9-]+", encoded):
        raise ValueError("The part after the @ must be a domain, like example.com.")
    return encoded


def readable(address: str) -> str:
    """A normalized address, with its domain in its own script."""
    import idna

    local, domain = address.split("@")
    return f"{local}@{idna.decode(domain)}"


def mailbox(address: str) -> str:
    """The same for the addresses that usually reach one inbox."""
    local, domain = address.split("@")
    local = local.partition("+")[0]
    return f"{local.replace('.', '')}@{GMAIL[0]}" if domain in GMAIL else f"{local}@{domain}"


def digest(purpose: str, *parts: str) -> str:
    """Keyed with SECRET_KEY, so that a copy of the store can't be searched for an address."""
    return salted_hmac(f"api.mail.{purpose}", "\n".join(parts), algorithm="sha256").hexdigest()


def confirmed() -> QuerySet[SignInMethod]:
    """A player has at most one. Its `identifier` is the address."""
    return SignInMethod.objects.filter(method=METHOD)
