"""/counter."""

from fractions import Fraction
from typing import Annotated

from discord.ext import commands

from bot.core import amounts as typed_amounts
from bot.core import conditions, holders, lists, prompts
from bot.core.actions.gift import Gift, Split
from bot.core.prompts import Prompt
from bot.discord_io.commands import command
from bot.features.counters import boards, changing, giving, refilling, secrecy, takers
from bot.model.reply import Reply
from bot.model.sheet import Sheet
from bot.store import stat_counts
from bot.store.request import Request
from rules.language import tr
from rules.names import Names


def _counter(request: Request, typed: str) -> list[str]:
    return Names("", stat_counts.used(request, Sheet, counters=True)).containing(typed)


def _counter_or_condition(request: Request, typed: str) -> list[str]:
    clocks = (name for kept in secrecy.kept(request).values() for name in kept.purse.values)
    others = Names("", [*clocks, *conditions.usual()]).containing(typed)
    return list(dict.fromkeys([*_counter(request, typed), *others]))


_AMOUNTS = prompts.list_of(_counter_or_condition)
_COUNTERS, _HOLDERS = prompts.list_of(_counter), prompts.list_of(holders.complete)
On = Annotated[
    str | None,
    Prompt(
        "Members, a party, a ship, a fleet or campaign. Default: your active character", _HOLDERS
    ),
]
From = Annotated[str | None, Prompt("One holder. Default: your active character", holders.complete)]
Handed = Annotated[str, Prompt("Like: Gold 30, Rope 1. A name alone means all of it", _COUNTERS)]


class Counters(commands.GroupCog, name="counter"):
    """Hit points, loot, cargo and days."""

    @command()
    def change(
        self,
        request: Request,
        amounts: Annotated[
            str,
            Prompt(
                "Like: HP -2d6, Gold +30, HP 12/20, Prone, Blessed 3 rounds, Rope none", _AMOUNTS
            ),
        ],
        on: On = None,
        secret: Annotated[
            bool | None,
            Prompt(
                "GM: True hides them from players, False shows them to all. Default: as they are"
            ),
        ] = None,
    ) -> Reply:
        """Add to counters, take from them or set them, or give conditions."""
        named = holders.find(request, on)
        wanted = typed_amounts.read(request, amounts)
        return changing.change(request, named, wanted, tr("Counters"), secret=secret)

    @command()
    def give(
        self,
        request: Request,
        amounts: Handed,
        to: Annotated[str, Prompt("One holder", holders.complete)],
        from_: From = None,
    ) -> Reply:
        """Move an amount from one holder to another, whole or not at all."""
        source, taker = giving.giver(request, from_), giving.one(request, to)
        return giving.give(request, Gift, amounts, source, [(taker, Fraction(1))])

    @command()
    def split(
        self,
        request: Request,
        amounts: Handed,
        to: Annotated[
            str,
            Prompt(
                "Members with any shares, like: Ann: 2, Bo: 1.5, Sailor x3",
                prompts.members_of(Sheet),
            ),
        ],
        from_: From = None,
    ) -> Reply:
        """Share an amount out. What cannot be shared stays where it was."""
        source = giving.giver(request, from_)
        return giving.give(request, Split, amounts, source, takers.read(request, to))

    @command()
    def show(self, request: Request, on: On = None) -> Reply:
        """See counters and their latest changes, or post a board that stays current."""
        return boards.shown(request, on)

    @command()
    def refill(
        self,
        request: Request,
        on: On = None,
        names: Annotated[
            str | None, Prompt("Which counters. Default: pick them from a menu", _COUNTERS)
        ] = None,
    ) -> Reply:
        """Take counters back to their maximum."""
        return refilling.refill(request, holders.find(request, on), lists.entries(names or ""))
