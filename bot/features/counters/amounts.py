"""Reading `HP -2d6, Gold +30, HP 12/20, Rope none`, and rolling any dice in it."""

import re
from fractions import Fraction
from typing import NamedTuple

from bot.cards.phrases import rolls
from bot.core import lists
from bot.model.purse import LARGEST_COUNT, MOST_COUNTERS
from bot.store.request import Request
from rules.dice import RandomDice
from rules.errors import Refusal, quote
from rules.language import tr
from rules.notation import wording
from rules.notation.expression import pools
from rules.notation.parsing import parse
from rules.notation.rolling import Budget, roll
from rules.numbers import within

_NAME_FIRST = re.compile(
    r"(\D.*?)(?:\s*[:=]\s*|\s+|(?=[-+]))([-+]?\s*(?:[\d(]|[dw][\d%]).*|none)", re.IGNORECASE
)
_NAME_LAST = re.compile(r"([-+]?\s*\d\S*) (\D.*)")
_GAUGE = re.compile(r"(\d{1,18}) ?/ ?(\d{1,18}|none)", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=\d)[, \u202f](?=\d{3}\b)")
_LONGEST = 150


class Amount(NamedTuple):
    """What is to be done to one counter.

    Attributes:
        sign: 1 adds, −1 takes away and 0 sets.
        size: None removes the counter, or if it is `bare` means all that there is.
        maximum: A new one. 0 takes it off.
        rolled: The dice, in words.
    """

    name: str
    sign: int = 0
    size: Fraction | None = None
    maximum: int | None = None
    rolled: str = ""
    bare: bool = False


def read(request: Request, typed: str) -> list[Amount]:
    """Read a list of amounts. Any dice are rolled now, once for all who are named."""
    entries = lists.entries(_THOUSANDS.sub("", re.sub("[−–—]", "-", typed)).replace(";", ","))
    if not 0 < len(entries) <= MOST_COUNTERS or max(map(len, entries)) > _LONGEST:
        raise unreadable(typed)
    budget = Budget()
    return [_one(request, " ".join(entry.split()), budget) for entry in entries]


def unreadable(typed: str) -> Refusal:
    """The refusal of an entry."""
    return Refusal(
        tr(
            "I cannot read {amount}. Type amounts like: HP -2d6, Gold +30, HP 12/20, Rope none.",
            amount=quote(typed),
        )
    )


def _one(request: Request, entry: str, budget: Budget) -> Amount:
    if found := _NAME_FIRST.fullmatch(entry):
        name, value = found[1], found[2]
    elif found := _NAME_LAST.fullmatch(entry):
        value, name = found[1], found[2]
    else:
        return Amount(entry, bare=True)
    if value.lower() == "none":
        return Amount(name)
    if gauge := _GAUGE.fullmatch(value):
        most = 0 if gauge[2].isalpha() else within(int(gauge[2]), tr("A maximum"), 1, LARGEST_COUNT)
        return Amount(name, 0, Fraction(int(gauge[1])), most)
    # The sign is for all that follows it: -2d6+3 is a loss of 2d6+3.
    [dice] = parse(value.lstrip("+- "))
    if dice.label:
        raise unreadable(entry)
    result = roll(dice.ready(), RandomDice(request.chance), budget=budget)
    size, sign = (
        max(0, result.total if pools(dice.node) else result.value),
        {"+": 1, "-": -1}.get(value[0], 0),
    )
    within(int(min(size, 10**18)), tr("An amount"), 0, LARGEST_COUNT)
    return Amount(
        name, sign, Fraction(size), rolled=rolls([wording.working(result)]) * bool(pools(dice.node))
    )
