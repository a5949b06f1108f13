"""Escape text for pdflatex's default fonts, and estimate its width there."""

import re
import unicodedata
from collections.abc import Iterable

MAX_FRAGMENT_LENGTH = 14
FRAGMENT = re.compile(rf"[^ ][^ +/_-]{{0,{MAX_FRAGMENT_LENGTH - 2}}}[/_-]? ?")
REPLACEMENTS = {character: f"\\{character}" for character in "#%&_{}"} | {
    **{"\\": r"\ensuremath{\backslash}", "$": r"\symbol{36}", "~": r"\~{}", "^": r"\^{}", "`": r"\`{}"},
    **{"<": "$<$", ">": "$>$", "|": "$|$", "−": "$-$", "·": r"$\cdot$", "␣": r"\textvisiblespace{}"},
    **{"‘": "{`}", "’": "'", "“": "{``}", "”": "''", '"': "''", "–": "{--}", "—": "{---}"},
    **{"\N{NO-BREAK SPACE}": "~", "ß": r"\ss{}", "æ": r"\ae{}", "ø": r"\o{}", "œ": r"\oe{}"},
}
ACCENTS = {
    unicodedata.lookup(f"COMBINING {name}"): command
    for name, command in {
        **{"GRAVE ACCENT": "`", "ACUTE ACCENT": "'", "CIRCUMFLEX ACCENT": "^", "TILDE": "~"},
        **{"DIAERESIS": '"', "RING ABOVE": "r", "CARON": "v", "CEDILLA": "c"},
    }.items()
}
# Upper limits in em, for Computer Modern. Any other character is at most 1.1 em wide.
WIDTHS = (
    dict.fromkeys("ABCDEFGHIJKLNOPQRSTUVXYZ+−<>=&_w", 0.8)
    | dict.fromkeys("bdhknpquvxy", 0.56)
    | dict.fromkeys("0123456789acegosz*/", 0.51)
    | dict.fromkeys("fjrt()-", 0.4)
    | dict.fromkeys("il.,:;'[] \N{NO-BREAK SPACE}", 0.34)
)
BOLD_WIDTH_FACTOR = 1.2


def split_fragments(text: str) -> list[str]:
    """Split `text` where a line may break. A character that the fonts lack becomes its code point."""
    characters = unicodedata.normalize("NFC", re.sub(r"[ \t\r\n]+", " ", text))
    return FRAGMENT.findall(
        "".join(
            character if _escape_character(character) else f"[U+{ord(character):04X}]"
            for character in characters
        )
    )


def escape_fragments(fragments: Iterable[str]) -> str:
    """Join the result of `split_fragments` to LaTeX that allows a line break after each fragment."""
    escaped = ("".join(_escape_character(character) or "" for character in text) for text in fragments)
    return r"\allowbreak{}".join(escaped).replace(r" \allowbreak{}", " ")


def estimate_width(text: str, is_bold: bool = False) -> float:
    """An upper limit in em."""
    return sum(WIDTHS.get(character, 1.1) for character in text) * (BOLD_WIDTH_FACTOR if is_bold else 1)


def _escape_character(character: str) -> str | None:
    if character in REPLACEMENTS or " " <= character <= "~":
        return REPLACEMENTS.get(character, character)
    match list(unicodedata.normalize("NFD", character)):
        case [letter, accent] if letter.isascii() and accent in ACCENTS:
            return f"\\{ACCENTS[accent]}{{{letter}}}"
    return None
