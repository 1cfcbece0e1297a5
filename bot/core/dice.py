"""Reading typed dice with a campaign's stats and macros, and the form in which they are stored."""

import random
import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Annotated, Self

from pydantic import AfterValidator

from bot.core import game_checks, questions, sheets, stats
from bot.model.base import Frozen
from bot.model.rulings import Rulings, Setting
from bot.model.sheet import Sheet, without
from bot.store import stat_counts, things
from bot.store.request import Request
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.language import marked, term, tr
from rules.names import Names, fold
from rules.notation import readings
from rules.notation.expression import (
    Comparison,
    Edge,
    Node,
    Pool,
    pools,
)
from rules.notation.parsing import Labelled, Words, parse, restored
from rules.notation.roller import Roller
from rules.notation.rolling import roll

LONGEST = 200


def _usual_dice(typed: str) -> str:
    [first, *more] = parse(typed[:LONGEST])
    node = first.ready()
    if more or first.label or first.on_check or not pools(node) or isinstance(node, Comparison):
        raise Refusal(tr("Type just some dice, such as 1d20, 2d6 or 4dF."))
    roll(node, RandomDice(random.Random(0)))  # noqa: S311
    return str(node)


def _readable(text: str) -> str:
    restored(text)
    return text


DICE = Setting("dice", marked("What a formula with no dice is added to"), "1d20", _usual_dice)


class Expression(Frozen):
    """One roll, with its macros written out and its stats under their full names.

    Attributes:
        on_check: Its dice come on top of the check's own, as a blessing's d4 does.
        words: What of the label may name a target, unless all of it may.
    """

    text: Annotated[str, AfterValidator(_readable)]
    label: str = ""
    edge: Edge | None = None
    on_check: bool = False
    words: str | None = None

    @classmethod
    def of(cls, roll: Labelled) -> Self:
        return cls(
            text=str(roll.node),
            label=roll.label,
            edge=roll.edge,
            on_check=roll.on_check,
            words=None if roll.words == roll.label else roll.words,
        )

    @property
    def node(self) -> Node:
        return restored(self.text)

    @property
    def is_check(self) -> bool:
        """Whether it leaves the dice to the game, or to the setting `dice`."""
        return self.on_check or not pools(self.node)

    def ready(self, rulings: Rulings, *, always: bool = False, under: bool = False) -> Node:
        """What is rolled, unless that is a game's own check.

        Args:
            rulings: The campaign's.
            always: Even a bare number gets dice.
            under: The total is to stay under a target, so that the lower die is the better.
        """
        on_check = self.is_check if always else self.on_check
        roll = Labelled(self.node, edge=self.edge, on_check=on_check)
        return roll.ready(restored(rulings[DICE]), under=under)


def macros(request: Request, sheet: Sheet | None) -> dict[str, str]:
    """A character's macros, then those of the NPC it was counted from, then the campaign's."""
    found = dict(sheet.macros) if sheet else {}
    model = things.by_ids(request, [sheet.copy_of]).values() if sheet and sheet.copy_of else ()
    inherited = [each.macros for each in model if isinstance(each, Sheet) and not each.gone]
    for more in (*inherited, things.campaign_sheet(request).macros):
        taken = set(map(fold, found))
        found |= {name: dice for name, dice in more.items() if fold(name) not in taken}
    return found


def readable(request: Request, sheet: Sheet | None) -> Names:
    """What dice may read: every stat and counter in the campaign, and the stats of the game."""
    used = stat_counts.used(request, Sheet) | stat_counts.used(request, Sheet, counters=True)
    return stats.among(request, type(sheet) if sheet else sheets.system_of(request, None), used)


def read(
    request: Request,
    typed: str,
    sheet: Sheet | None,
    more: Mapping[str, str] = {},
    *,
    call: bool = False,
    amount: bool = False,
    stored: bool = False,
) -> tuple[Expression, ...]:
    """Read one roll or several, asking about whatever can be read in two ways.

    Args:
        request: Whose campaign, and who is asked.
        typed: The dice.
        sheet: Whose macros may be named.
        more: Further macros.
        call: It is a call's roll, in which `Perception + 1d4` is always the check plus a d4.
        amount: It is one amount, which has no label. Its `node` is what to roll.
        stored: It was stored, by any release, and keeps its meaning. Nothing is asked.
    """
    words = _words(request, typed, sheet, more)
    if not stored:
        typed = _settled(typed, _roller(request, words, sheet, call=call, amount=amount))
    rolls = parse(typed, words)
    if amount:
        [first, *others] = rolls
        if others or first.on_check or isinstance(first.node, Comparison):
            raise readings.no_amount(typed)
        rolls = [Labelled(first.ready())]
    return tuple(map(Expression.of, rolls))


def settled(
    request: Request, typed: str, sheet: Sheet | None, *, call: bool = False, amount: bool = False
) -> str:
    """Dice as they are to be stored: written so that they mean what was answered, for good."""
    words = _words(request, typed, sheet, {})
    return _settled(typed, _roller(request, words, sheet, call=call, amount=amount))


def settled_macro(request: Request, name: str, typed: str, sheet: Sheet | None) -> str:
    """The same for a macro that is being saved, for a sheet or else for everyone."""
    words = Words(readable(request, sheet), without(macros(request, sheet), name) | {name: typed})
    stats = partial(_own_stats, request, sheet, anyone=True)
    return _settled(typed, replace(_roller(request, words, sheet), stats=stats, within=(name,)))


def _settled(typed: str, roller: Roller) -> str:
    if len(typed) > LONGEST:
        raise Refusal(
            tr(
                "Dice may have {most} characters at most. Shorten them, or save parts with /macro.",
                most=LONGEST,
            )
        )
    return readings.settled(" ".join(typed.split()), roller)


def _roller(
    request: Request, words: Words, sheet: Sheet | None, *, call: bool = False, amount: bool = False
) -> Roller:
    return Roller(
        ask=partial(questions.ask, request),
        words=words,
        stats=partial(_own_stats, request, sheet, anyone=call),
        check_dice=partial(_check_dice, request, sheet),
        is_target=lambda words: bool(game_checks.target_called(things.rulings(request), words)),
        own_check=bool(sheet and game_checks.of(type(sheet), things.rulings(request))),
        call=call,
        amount=amount,
    )


def _words(request: Request, typed: str, sheet: Sheet | None, more: Mapping[str, str]) -> Words:
    if not re.search(r"[^\W\dd]|d(?!\d)", typed):
        return Words()
    return Words(readable(request, sheet), macros(request, sheet) | dict(more))


def _own_stats(request: Request, sheet: Sheet | None, *, anyone: bool) -> Collection[str]:
    """The stats that a roll could be meant to add. Counters are not: `2d6 Gold` is gold."""
    if sheet:
        return sheet.stats
    return stats.known(request, Sheet).containing("") if anyone else ()


def _check_dice(request: Request, sheet: Sheet | None) -> list[Pool]:
    """The dice that would make a formula a check: the setting's, and the game's own."""
    rulings = things.rulings(request)
    found = pools(restored(rulings[DICE]))
    system = type(sheet) if sheet else sheets.system_of(request, None)
    game = game_checks.of(system, rulings)
    if game and game.usage.dice:
        found.append(game.usage.dice)
    return found


def complete(request: Request, typed: str) -> list[str]:
    """Complete the last word of some dice: the caller's macros, their stats, and then any other."""
    sheet = next(iter(things.owned(request, Sheet, request.caller.user)), None)
    last = re.split(r"[+−*/(;<>=]| -", typed)[-1].lstrip()
    groups = macros(request, sheet), sheet.numbers if sheet else ()
    found = [name for names in groups for name in Names("", map(term, names)).containing(last)]
    found += map(term, readable(request, sheet).containing(last) if last or not sheet else ())
    return [typed.removesuffix(last) + name for name in found]
