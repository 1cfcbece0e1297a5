"""How a command's option is asked for: its description, and what autocomplete offers."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.core import stats
from bot.model.naming import is_list_word
from bot.model.party import Party
from bot.model.registry import Registry
from bot.model.reply import MOST_CHOICES
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import names
from bot.store.request import Request
from rules.names import spelling

Complete = Callable[[Request, str], Sequence[str]]
"""From what has been typed so far to the texts that could replace it."""


@dataclass(frozen=True)
class Prompt:
    """One option of a command.

    Attributes:
        about: What to type, and the default.
        choices: The only words that it takes, or what gives them from the installed games.
        longest: The most characters that it takes.
    """

    about: str
    complete: Complete | None = None
    choices: Sequence[str] | Callable[[Registry], Iterable[str]] = ()
    longest: int | None = None

    def words(self, registry: Registry) -> Iterable[str]:
        """Its choices."""
        return self.choices(registry) if callable(self.choices) else self.choices


def name_of(*families: type[Thing]) -> Complete:
    """Complete a name."""

    def complete(request: Request, typed: str) -> list[str]:
        return [
            f'"{name}"' if family.LISTED and is_list_word(name) else name
            for family in families
            for name in names.matching(request, family, typed, MOST_CHOICES)
        ]

    return complete


def list_of(one: Complete) -> Complete:
    """Complete the last entry of a list."""

    def complete(request: Request, typed: str) -> list[str]:
        *before, last = typed.split(",")
        start = "".join(f"{entry.strip()}, " for entry in before)
        there = {spelling(entry) for entry in before}
        return [start + name for name in one(request, last) if spelling(name) not in there]

    return complete


def members_of(system: type[Sheet]) -> Complete:
    """Complete a list of characters and parties."""
    return list_of(name_of(Party, system))


def stat_of(system: type[Sheet]) -> Complete:
    """Complete a stat."""

    def complete(request: Request, typed: str) -> list[str]:
        return stats.known(request, system).containing(typed)

    return complete


def formula_of(system: type[Sheet]) -> Complete:
    """Complete the last stat of a formula."""

    def complete(request: Request, typed: str) -> list[str]:
        last = re.split(r"[+−]| -", typed)[-1].lstrip()
        return [typed.removesuffix(last) + stat for stat in stat_of(system)(request, last)]

    return complete
