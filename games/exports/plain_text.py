"""People's words, made safe for a terminal or a text file."""

import re

# What moves the cursor, breaks the line or reorders it: controls, separators and Unicode's Bidi_Control.
# Joiners are spared, since Persian and emoji need them. A lone surrogate can't be written at all.
UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""The text on one line, with each unsafe character spelled out, as in `\n`, `\x1b` or `\u202e`."""
    return UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)
