"""Extract the author's prose from a Reddit post, without quotations, markup or user names."""

import html
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from argframe.text import collapse_whitespace, normalise_text

# Reddit shows HTML tags as text.
PARSER = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
EXCLUDED_TOKEN_TYPES = {"blockquote_open", "table_open", "s_open"}
MODERATOR_FOOTER = "this is a footnote from your moderators"

URL = re.compile(r"(?:https?://|\bwww\.|\b(?:\w+\.)?reddit\.com/)\S*[^\s.,;:!?)\"']", re.IGNORECASE)
USER = re.compile(r"(?:/user/|/u/|\bu/)[\w-]+(?:['’]s\b)?", re.IGNORECASE)
SUPERSCRIPT = re.compile(r"(?<![\d^])\^+(?=[\w(])")


def extract_paragraphs(text: str) -> list[str]:
    """Each paragraph, heading and list item that contains words of the author, as one line."""
    # Reddit's exports escape the Markdown source, so that a quote starts with "&gt;".
    blocks = _filter_prose_tokens(PARSER.parse(html.unescape(text)))
    paragraphs = (
        _clean_paragraph("".join(map(_get_token_text, _filter_prose_tokens(block.children))))
        for block in blocks
        if block.children
    )
    return [
        paragraph
        for paragraph in paragraphs
        if (words := normalise_text(paragraph)) and MODERATOR_FOOTER not in words
    ]


def _filter_prose_tokens(tokens: list[Token]) -> Iterator[Token]:
    """The tokens outside quotes, tables, struck-out text and links to users."""
    depth = 0
    for token in tokens:
        if depth or token.type in EXCLUDED_TOKEN_TYPES or USER.search(str(token.attrs.get("href", ""))):
            depth += token.nesting
        else:
            yield token


def _get_token_text(token: Token) -> str:
    """Code, images and the tokens of markup itself have no text."""
    if token.type in ("softbreak", "hardbreak"):
        return " "
    return token.content if token.type == "text" else ""


def _clean_paragraph(paragraph: str) -> str:
    paragraph = SUPERSCRIPT.sub("", paragraph.replace("\N{ZERO WIDTH SPACE}", ""))
    paragraph = USER.sub("", URL.sub("", paragraph))
    # Remove the empty parentheses and the spaces before punctuation that the substitutions leave.
    return re.sub(r" ?(?<!\w)\( ?\)| (?=[.,;:!?](?: |$))", "", collapse_whitespace(paragraph)).strip()
