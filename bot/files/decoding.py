"""Turning a file's bytes into text."""

import codecs
from typing import NamedTuple


class Decoded(NamedTuple):
    """A text, and Python's name for the encoding that it was in."""

    text: str
    encoding: str


def decoded(data: bytes) -> Decoded | None:
    """The text in the likeliest encoding, if the bytes are text at all."""
    import chardet

    guess = chardet.detect(data, max_bytes=len(data) or 1, no_match_encoding=None)
    try:
        encoding = codecs.lookup(guess["encoding"] or "").name.replace("-", "_")
        return Decoded(data.decode(encoding), encoding)
    except (LookupError, UnicodeError):
        return None
