"""The data folder of an embedded server. It is created on first use."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def make(folder: Path) -> None:
    try:
        # Private, because it holds the seeds and bids of running matches.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"TABLETOP_DATA_DIR: can't use {folder}: {error.strerror}.") from error
    if not os.access(folder, os.W_OK):
        raise ImproperlyConfigured(f"TABLETOP_DATA_DIR: can't write to {folder}.")


def stored_secret_key(folder: Path) -> str:
    """The folder's secret key, made on first use."""
    path = folder / "secret-key"
    if not path.exists():
        make(folder)
        try:
            _write_new_key(path)
        except OSError as error:
            raise ImproperlyConfigured(f"TABLETOP_DATA_DIR: can't write {path}: {error.strerror}.") from error
    key = path.read_text(encoding="utf-8-sig").strip()
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Put the key back, or delete the file to get a new one.")
    return key


def _write_new_key(path: Path) -> None:
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
        draft.write(secrets.token_hex(32))
        draft.flush()
        os.fsync(draft.fileno())
        # Linking is atomic, so if several processes start at once, only one key is kept.
        with suppress(FileExistsError):
            os.link(draft.name, path)
