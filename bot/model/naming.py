"""What may be a name, and the words that have a meaning of their own in a list."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, Field

from rules.errors import Refusal, quote
from rules.language import term, tr
from rules.names import fits_in_a_formula, fold, spelling

LONGEST_NAME = 64

EVERYONE = frozenset({"everyone", "@everyone", "all"})
ME = frozenset({"me"})


def proper_name(typed: str) -> str:
    """Tidy a name's spacing, and refuse one that could not be typed in a list."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not fold(name):
        raise Refusal(tr("A name cannot be empty. Type one."))
    if len(name) > LONGEST_NAME:
        raise Refusal(
            tr(
                "A name may have {most} characters at most, and {name} has {count}. Shorten it.",
                most=LONGEST_NAME,
                name=quote(name),
                count=len(name),
            )
        )
    if "," in name:
        raise Refusal(
            tr(
                "Commas separate names in a list, so take the comma out of {name}.",
                name=quote(name),
            )
        )
    if not name.isprintable() and any(unicodedata.category(char) in {"Cc", "Cs"} for char in name):
        raise Refusal(tr("That name has a control character in it. Type it again."))
    return name


def is_list_word(typed: str) -> bool:
    """Whether it is `everyone`, `me` or the like."""
    return spelling(typed) in EVERYONE | ME


def means_everyone(typed: str) -> bool:
    """Whether a word means `everyone`. One in another language gives way to anyone's name."""
    return spelling(typed) in {*EVERYONE, "tous", "toutes", spelling(term("everyone"))}


def means_me(typed: str) -> bool:
    """Whether a word means the caller's own character, in English or in another language."""
    return spelling(typed) in {*ME, "moi", spelling(term("me"))}


def unquoted(typed: str) -> str:
    """Text without the quotes that insist on it as it is."""
    return typed.strip().strip('"“”„')


@lru_cache(maxsize=1024)
def proper_stat(typed: str) -> str:
    """Tidy a stat's name, and refuse one that could not be told apart in a formula."""
    name = proper_name(typed)
    if not fits_in_a_formula(name):
        raise Refusal(
            tr(
                "{name} cannot be a stat. Begin with a letter, and leave out signs, and any "
                "number at the end.",
                name=quote(name),
            )
        )
    return name


MOST_MACROS = 200


def _macros(macros: dict[str, str]) -> dict[str, str]:
    if any(proper_stat(name) != name for name in macros):
        raise ValueError(tr("A macro's name must be like a stat's."))
    return macros


Macros = Annotated[
    dict[str, Annotated[str, Field(max_length=2000)]],
    Field(max_length=MOST_MACROS),
    AfterValidator(_macros),
]
"""Dice as they were typed, each saved under a name."""


def macro_facts(macros: Mapping[str, str]) -> dict[str, str]:
    """Macros, as a change to them is told."""
    return {tr("macro {name}", name=name): quote(dice) for name, dice in macros.items()}
