"""/counter."""

import re
from collections.abc import Iterable, Sequence, Sized
from fractions import Fraction
from typing import Annotated

from discord.ext import commands

from bot.core import holders, lists, members, prompts
from bot.core.prompts import Prompt
from bot.discord_io.commands import command
from bot.features.counters import amounts as typed_amounts
from bot.features.counters import boards
from bot.features.counters.ledger import Ledger
from bot.model.reply import Message, Reply
from bot.model.sheet import Sheet
from bot.store import stat_counts, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr
from rules.names import Names
from rules.numbers import fraction

_MOST_CHANGES = 2000


def _counter(request: Request, typed: str) -> list[str]:
    used = stat_counts.used(request, Sheet, counters=True)
    return Names("", (name for name, public in used.items() if public or request.gm)).containing(
        typed
    )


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
            str, Prompt("Like: HP -2d6, Gold +30, or HP 12/20, or Rope none", _COUNTERS)
        ],
        on: On = None,
    ) -> Reply:
        """Add to counters, take from them, or set them."""
        ledger, named = Ledger(request), holders.find(request, on)
        read = typed_amounts.read(request, amounts)
        _within_reason(read, named)
        for amount in read:
            ledger.change(named, amount)
        return ledger.saved(tr("Counters"))

    @command()
    def give(
        self,
        request: Request,
        amounts: Handed,
        to: Annotated[str, Prompt("One holder", holders.complete)],
        from_: From = None,
    ) -> Reply:
        """Move an amount from one holder to another, whole or not at all."""
        return _moved(request, tr("Gift"), amounts, from_, [(_one(request, to), Fraction(1))])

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
        entries = [
            re.fullmatch(r"(.*?)(?::\s*([\d.½/ ]+))?", it, re.DOTALL) for it in lists.entries(to)
        ]
        shares = [fraction(it[2] or "1", tr("A share")) for it in entries if it]
        if not (shares and all(shares)):
            raise Refusal(tr("List members, each with any share above 0, like: Ann: 2, Bo."))
        seats: dict[int, Fraction] = {}
        for entry, share in zip(filter(None, entries), shares, strict=True):
            seats |= dict.fromkeys(
                (it.sheet for it in members.seats(request, Sheet, entry[1], seats)), share
            )
            members.within_limit(len(seats))
        takers = [(holders.of(request.unit.things[it]), share) for it, share in seats.items()]
        return _moved(request, tr("Split"), amounts, from_, takers)

    @command()
    def show(self, request: Request, on: On = None) -> Reply:
        """See counters and their latest changes, or post a board that stays current."""
        return boards.shown(request, holders.find(request, on))

    @command()
    def refill(
        self,
        request: Request,
        on: On = None,
        names: Annotated[
            str | None, Prompt("Which counters. Default: all that have a maximum", _COUNTERS)
        ] = None,
    ) -> Reply:
        """Take counters back to their maximum."""
        ledger = Ledger(request)
        ledger.refill(holders.find(request, on), lists.entries(names or ""))
        return ledger.saved(tr("Refilled"))


def _one(request: Request, typed: str | None) -> holders.Holders:
    if len(found := holders.find(request, typed)) != 1:
        raise Refusal(tr("Name one holder. /counter split shares an amount among several."))
    return found[0]


def _within_reason(amounts: Sized, named: Iterable[holders.Holders]) -> None:
    if len(amounts) * sum(len(it.each) for it in named) > _MOST_CHANGES:
        raise Refusal(
            tr(
                "One command may change {most:,} counters at most. Do it in parts.",
                most=_MOST_CHANGES,
            )
        )


def _moved(
    request: Request,
    title: str,
    typed: str,
    giver: str | None,
    to: Sequence[tuple[holders.Holders, Fraction]],
) -> Message:
    if not (giver or things.owned(request, Sheet, request.caller.user)):
        raise Refusal(
            tr(
                "Say whom it is from. New loot goes into a party or the campaign first, with "
                "/counter change."
            )
        )
    ledger, source, read = Ledger(request), _one(request, giver), typed_amounts.read(request, typed)
    if not to:
        raise Refusal(tr("There is nobody to add."))
    _within_reason(read, [source, *(it for it, _ in to)])
    for amount in read:
        ledger.move(source, to, amount)
    return ledger.saved(title)
