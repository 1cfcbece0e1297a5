"""Commands to copy, made from a game's file, for /help and the demo."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.model import game_samples
from bot.model.layout import as_typed
from rules.gamefile.game import Game
from rules.language import term, tr


class Tip(NamedTuple):
    """A sentence and perhaps a command, in the language that is spoken."""

    text: str
    command: str = ""


def roll_options(game: Game) -> str:
    """What follows `roll:` or `dice:` for the sample check: `Stealth target:12`."""
    sample = game_samples.check(game)
    if sample.target is None:
        return term(sample.stat)
    return f"{term(sample.stat)} target:{game_samples.target_typed(game, sample.target)}"


def for_help(game: Game, *, gm: bool) -> Iterator[Tip]:
    """A game's page of /help, with what a table needs first at the top."""
    stats, roll = as_typed(game_samples.stats(game, 2)), roll_options(game)
    yield Tip(
        tr("Make a sheet. Leave out stats, and a form lists them all:"),
        f"/sheet create name:Kit system:any stats:{stats}",
    )
    yield Tip(tr("Everyone rolls a stat. Players press Roll:"), f"/call roll:{roll}")
    if game.help:
        yield Tip(tr("One leads, and the others press Help:"), f"/call roll:{roll} leader:Kit")
    yield Tip(tr("One character's check:"), f"/roll dice:{roll}")
    yield odds(game)
    if any(counter.rest for counter in game.counters):
        yield Tip(tr("After a rest:"), "/counter refill")
    if gm:
        yield own_file()


def odds(game: Game) -> Tip:
    """The tip on the sample check's odds."""
    return Tip(tr("The chance of each outcome:"), f"/odds dice:{roll_options(game)}")


def own_file() -> Tip:
    """The tip on changing the file."""
    return Tip(tr("These rules are one page, which a GM can change. To get it:"), "/campaign game")
