"""How text that people wrote looks: its direction (see Unicode's annex 9), and what is invisible in it."""

import re
import unicodedata

FSI, PDI, PDF = "\u2068", "\u2069", "\u202c"

# Each control that opens an embedding, an override or an isolate, with the control that closes it.
CLOSERS = dict.fromkeys("\u202a\u202b\u202d\u202e", PDF) | dict.fromkeys("\u2066\u2067\u2068", PDI)

DIRECTION_CONTROL = re.compile(r"[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")

# The blocks that Unicode sets aside for right-to-left scripts.
RIGHT_TO_LEFT = re.compile(
    r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefe\U00010800-\U00010fff\U0001e800-\U0001efff]"
)

LINE = re.compile(r"[^\n\r\x1c-\x1e\x85\u2028\u2029]+")

# Characters that draw nothing, although their category is not that of a space, a control or a format
# character: fillers, blanks, variation selectors, and the code points reserved for more of them.
BLANK = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2065\u2800\u3164\ufe00-\ufe0f\uffa0\ufff0-\ufffc"
    r"\U00013430-\U00013442\U00016fe4\U0001d159\U000e0000-\U000e0fff]"
)
INVISIBLE_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp", "Zs"})


def shows_something(text: str) -> bool:
    """Whether a reader would see a character. Combining marks need one to combine with."""
    return any(not unicodedata.category(each).startswith("M") for each in _visible(text))


def folded(text: str) -> str:
    """Equal for texts that differ only in case, width, normalization, spaces or invisible characters."""
    if text.isascii():
        return text.lower().replace(" ", "")
    return _visible(unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", _visible(text)).casefold()))


def _visible(text: str) -> str:
    kept = BLANK.sub("", text)
    return "".join(each for each in kept if unicodedata.category(each) not in INVISIBLE_CATEGORIES)


def isolated(text: str) -> str:
    """The text in a form that reads as typed and can't reorder the text around it.

    Text without right-to-left letters or direction controls is returned unchanged. A line break ends every
    isolate, so each line gets its own. Shorten a text before isolating it, never after.
    """
    if text.isascii():
        return text
    return LINE.sub(lambda line: _isolated_line(line[0]), text)


def is_contained(line: str) -> bool:
    """Whether all direction controls are balanced and inside isolates, as `isolated` leaves them."""
    controls, depth = "".join(DIRECTION_CONTROL.findall(line)), 0
    for control in controls:
        depth += CLOSERS.get(control) == PDI
        if depth == 0:
            return False
        depth -= control == PDI
    return _balanced(controls) == controls


def _isolated_line(line: str) -> str:
    has_direction = DIRECTION_CONTROL.search(line) or RIGHT_TO_LEFT.search(line)
    return f"{FSI}{_balanced(line)}{PDI}" if has_direction else line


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
