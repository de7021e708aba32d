"""Escapes text that people wrote, so that it is safe in a terminal or a text file."""

import re

# Characters that move the cursor, break the line or reorder it: controls, separators and Bidi_Control.
# Joiners are allowed, because Persian and emoji need them. Lone surrogates are here as they can't be encoded.
UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""The text on one line, with each unsafe character escaped, as in `\n`, `\x1b` or `\u202e`."""
    return UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
