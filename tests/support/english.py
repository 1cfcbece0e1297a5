"""Finds our English in what a French campaign is shown. It runs none of the bot's code."""

import ast
import re
import tomllib
from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po

from tests.support.gamefiles import FILES

ROOT = Path(__file__).parents[2]
_GAMES_TITLES = {tomllib.loads(text)["name"] for text in FILES.values()}
"""They are their owners', and not ours."""
_BLANK = re.compile(r"\{[^{}]*\}")
_ADDRESS = re.compile(r"https://\S+|\.(?:csv|txt|md|json|zip)\b")
_WORD = re.compile(r"[^\W\d_]{2,}")


def _forms(text):
    return [text] if isinstance(text, str) else list(text)


@cache
def _names():
    """A pattern for the names of commands, options and settings, where they stand as names."""
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    commands = re.findall(r"(?m)^### (/.+)$", manual)
    commands += {command.split()[0] for command in commands}
    keys = set(re.findall(r"(?m)^\| \**`([\w.]+)`", manual))
    either = "|".join(map(re.escape, sorted(keys, key=len, reverse=True)))
    patterns = [
        rf"(?:{'|'.join(sorted(commands, key=len, reverse=True))})\b",
        r"\bsetting:[\w.]+",
        rf"\b(?:{either}):",
        r"\b(?:zebra|bind|synergy|seas)\.\w+",
    ]
    return re.compile("|".join(patterns))


def words(text):
    """A text's words in lower case, without the names of commands, options and settings."""
    return set(_WORD.findall(_names().sub(" ", _ADDRESS.sub(" ", text)).lower()))


def _literals(path):
    """The words that a module could show unmarked: its strings, but for docstrings."""
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
        if is_text and node not in docstrings and node.value.isascii():
            yield node.value


@cache
def _catalogue():
    with (ROOT / "bot/locales/fr.po").open("rb") as file:
        return [message for message in read_po(file) if message.id]


@cache
def french_words():
    """Every word of the French catalogue."""
    texts = (form for message in _catalogue() for form in _forms(message.string))
    return words(_BLANK.sub(" ", "\n".join(texts)))


@cache
def english_words():
    """The words that are in our English texts or our code's strings, and in no French text."""
    texts = [form for message in _catalogue() for form in _forms(message.id)]
    for package in ("bot", "rules"):
        for path in (ROOT / package).rglob("*.py"):
            if path.name != "vocabulary.py":  # It has French words, which people type.
                texts += _literals(path)
    found = set(_WORD.findall(_BLANK.sub(" ", "\n".join(texts)).lower()))
    return found - french_words() - {"fr"}


@cache
def _translated():
    """The English texts that French words otherwise. Some are made of words that French has."""
    french = {form for message in _catalogue() for form in _forms(message.string)}
    return {form for message in _catalogue() for form in _forms(message.id)} - french


def english_in(text):
    """The English words in a text, and any line of it that is a whole English text of ours."""
    text = "\n".join(line for line in text.splitlines() if line not in _GAMES_TITLES)
    return (words(text) & english_words()) | (set(text.splitlines()) & _translated())
