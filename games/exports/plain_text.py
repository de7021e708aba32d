"""Escapes text that people wrote, so that it is safe in a terminal or a text file."""

import re

from games.engine.text import DIRECTION_CONTROL, is_contained

# Characters that move the cursor or break the line: controls and separators.
# Joiners are allowed, because Persian and emoji need them. Lone surrogates are here as they can't be encoded.
UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def printable(text: str) -> str:
    r"""The text on one line, with each unsafe character escaped, as in `\n`, `\x1b` or `\u202e`.

    Direction controls are safe only if they can't reorder the line, so pass names and cards through
    `isolated` first.
    """
    line = UNSAFE.sub(_escaped, text)
    return line if is_contained(line) else DIRECTION_CONTROL.sub(_escaped, line)


def _escaped(found: re.Match[str]) -> str:
    return found[0].encode("unicode_escape").decode()
