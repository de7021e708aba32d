"""Prepares text that people wrote for a place inside other text. See Unicode's annex 9 for the controls."""

import re

FSI, PDI, PDF = "\u2068", "\u2069", "\u202c"

# Each control that opens an embedding, an override or an isolate, with the control that closes it.
CLOSERS = dict.fromkeys("\u202a\u202b\u202d\u202e", PDF) | dict.fromkeys("\u2066\u2067\u2068", PDI)

# The direction controls, and the blocks that Unicode sets aside for right-to-left scripts.
DIRECTIONAL = re.compile(
    r"[\u200e\u200f\u202a-\u202e\u2066-\u2069"
    r"\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe\U00010800-\U00010fff\U0001e800-\U0001efff]"
)

LINE = re.compile(r"[^\n\r\x1c-\x1e\x85\u2028\u2029]+")


def isolated(text: str) -> str:
    """The text in a form that reads as typed and can't reorder the text around it.

    Text without right-to-left letters or direction controls is returned unchanged. A line break ends every
    isolate, so each line gets its own. Shorten a text before isolating it, never after.
    """
    if text.isascii():
        return text
    return LINE.sub(lambda line: _isolated_line(line[0]), text)


def _isolated_line(line: str) -> str:
    return f"{FSI}{_balanced(line)}{PDI}" if DIRECTIONAL.search(line) else line


def _balanced(line: str) -> str:
    """Drops each control that closes nothing, and closes each that is left open."""
    kept: list[str] = []
    unclosed: list[str] = []
    for character in line:
        if character in CLOSERS:
            unclosed.append(CLOSERS[character])
        if character == PDI and PDI in unclosed:
            # The end of an isolate also ends the embeddings and overrides inside it.
            while unclosed[-1] == PDF:
                kept.append(unclosed.pop())
        if character not in (PDF, PDI):
            kept.append(character)
        elif unclosed[-1:] == [character]:
            kept.append(unclosed.pop())
    return "".join([*kept, *reversed(unclosed)])
