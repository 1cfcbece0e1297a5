"""Reading typed dice with a campaign's stats and macros, and the form in which they are stored."""

import random
import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator

from bot.core import sheets, stats
from bot.model.base import Frozen
from bot.model.own_check import OwnCheck
from bot.model.registry import REGISTRY
from bot.model.rulings import Rulings, Setting
from bot.model.sheet import Sheet
from bot.store import stat_counts, things
from bot.store.request import Request
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.language import marked, term, tr
from rules.names import Names, fold
from rules.notation.expression import Comparison, Edge, Node, plus, pools, stats_in
from rules.notation.parsing import Labelled, Words, parse, restored
from rules.notation.rolling import roll

LONGEST = 200


def _usual_dice(typed: str) -> str:
    [first, *more] = parse(typed[:LONGEST])
    node = first.ready()
    if more or first.label or not pools(node) or isinstance(node, Comparison):
        raise Refusal(tr("Type just some dice, such as 1d20, 2d6 or 4dF."))
    roll(node, RandomDice(random.Random(0)))  # noqa: S311
    return str(node)


def _readable(text: str) -> str:
    restored(text)
    return text


DICE = Setting("dice", marked("What a formula with no dice is added to"), "1d20", _usual_dice)


class Expression(Frozen):
    """One roll, with its macros written out and its stats under their full names."""

    text: Annotated[str, AfterValidator(_readable)]
    label: str = ""
    edge: Edge | None = None

    @property
    def node(self) -> Node:
        return restored(self.text)

    def ready(self, rulings: Rulings, *, always: bool = False) -> Node:
        """What is rolled, unless that is a game's own check. A bare number `always` gets dice."""
        node, dice = self.node, restored(rulings[DICE])
        node = plus(dice, node) if always and not pools(node) else node
        return Labelled(node, edge=self.edge).ready(dice)

    def own_check(self, sheet: Sheet | None) -> type[OwnCheck] | None:
        """The check of the sheet's game, if it has one and this is a formula with no dice."""
        check = REGISTRY.checks.get(sheet.TAG) if sheet else None
        if not (sheet and check and stats_in(self.node)) or pools(self.node):
            return None
        if self.edge:
            raise Refusal(
                tr(
                    "{game} has no advantage or disadvantage. Add a number instead.",
                    game=tr(sheet.GAME),
                )
            )
        return check


def macros(request: Request, sheet: Sheet | None) -> dict[str, str]:
    """A character's macros, and those of the campaign that have other names."""
    own = sheet.macros if sheet else {}
    shared = things.rulings(request).macros.items()
    return own | {name: it for name, it in shared if fold(name) not in map(fold, own)}


def readable(request: Request, sheet: Sheet | None) -> Names:
    """What dice may read: every stat and counter in the campaign, and the stats of the game."""
    used = stat_counts.used(request, Sheet) | stat_counts.used(request, Sheet, counters=True)
    return stats.among(request, type(sheet) if sheet else sheets.system_of(request, None), used)


def read(
    request: Request, typed: str, sheet: Sheet | None, more: Mapping[str, str] = {}
) -> tuple[Expression, ...]:
    """Read one roll or several, with this character's macros and any `more`."""
    if len(typed) > LONGEST:
        raise Refusal(
            tr(
                "Dice may have {most} characters at most. Shorten them, or save parts with /macro.",
                most=LONGEST,
            )
        )
    worded = re.search(r"[^\W\dd]|d(?!\d)", typed)
    words = Words(readable(request, sheet), macros(request, sheet) | dict(more)) if worded else None
    found = parse(" ".join(typed.split()), words)
    return tuple(Expression(text=str(it.node), label=it.label, edge=it.edge) for it in found)


def complete(request: Request, typed: str) -> list[str]:
    """Complete the last word of some dice: the caller's macros, their stats, and then any other."""
    sheet = next(iter(things.owned(request, Sheet, request.caller.user)), None)
    last = re.split(r"[+−*/(;<>=]| -", typed)[-1].lstrip()
    groups = macros(request, sheet), sheet.numbers if sheet else ()
    found = [it for names in groups for it in Names("", map(term, names)).containing(last)]
    found += map(term, readable(request, sheet).containing(last) if last or not sheet else ())
    return [typed.removesuffix(last) + name for name in found]
