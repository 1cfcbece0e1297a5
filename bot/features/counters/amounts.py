"""Reading `HP -2d6, Gold +30, HP 12/20, Rope none`, and rolling any dice in it."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from bot.cards.phrases import dots, rolls
from bot.core import dice, lists, questions
from bot.model.purse import LARGEST_COUNT, MOST_COUNTERS
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.dice import KeptDice, RandomDice
from rules.errors import Refusal, listing, quote
from rules.formula import value_of
from rules.language import term, tr
from rules.notation import wording
from rules.notation.expression import Chain, Node, pools, stats_in, walk
from rules.notation.rolling import Budget, roll
from rules.numbers import signed, within

_DIE = r"[dw][\d%]"
_BEFORE_THE_VALUE = re.compile(
    r"\s*[:=]\s*"
    rf"|\s*(?=\+|-\s*(?:[\d(]|{_DIE}))|\s+(?=-)"  # a sign, but not the hyphen of Half-life
    rf"|\s+(?=\d)(?!\d+ (?!{_DIE})[^\W\d_])"  # a number, but not that of Level 1 slots
    r"|\s+(?=\((?![^\W\d_][^()+*/\d]*\)))"  # a bracket, but not that of Fighting (Brawl)
    rf"|\s+(?={_DIE}|none$)",
    re.IGNORECASE,
)
_NAME_LAST = re.compile(r"([-+]?\s*\d\S*) (\D.*)")
_GAUGE = re.compile(r"(\d{1,18}) ?/ ?(\d{1,18}|none)", re.IGNORECASE)
_THOUSANDS = re.compile(r"(?<=\d)[, \u00a0\u202f](?=\d{3}\b)")
_POINT_OR_THOUSANDS = re.compile(r"(?<![\d.])[1-9]\d{0,2}(?:\.\d{3})+(?![\d.])")
_LONGEST = 150


class Amount(NamedTuple):
    """What is to be done to one counter.

    Attributes:
        sign: 1 adds, −1 takes away and 0 sets.
        value: A number or dice. None removes the counter, or if it is `bare` means all of it.
        maximum: A new one. 0 takes it off.
    """

    name: str
    sign: int = 0
    value: str | None = None
    maximum: int | None = None
    bare: bool = False


class Size(NamedTuple):
    """An amount for one holder, and how it came about if that holder's own numbers went in."""

    value: Fraction
    working: str = ""


def read(request: Request, typed: str) -> list[Amount]:
    """Part a list of amounts into names and values."""
    entries = lists.entries(_THOUSANDS.sub("", re.sub("[−–—]", "-", typed)).replace(";", ","))
    if not 0 < len(entries) <= MOST_COUNTERS or max(map(len, entries)) > _LONGEST:
        raise unreadable(typed)
    return [_settled(request, _one(" ".join(entry.split()))) for entry in entries]


def unreadable(typed: str) -> Refusal:
    """The refusal of an entry."""
    return Refusal(
        tr(
            "I cannot read {amount}. Type amounts like: HP -2d6, Gold +30, HP 12/20, Rope none.",
            amount=quote(typed),
        )
    )


class Rolled:
    """An amount's value. Its dice are rolled once for all, and each holder adds their own stats.

    Attributes:
        shared: The dice in words, if they are the same for everyone.
    """

    def __init__(self, request: Request, typed: str, roller: Sheet | None, budget: Budget) -> None:
        [expression] = dice.read(request, typed, roller, amount=True)
        self._typed, self._node, self._budget = typed, expression.node, budget
        self._chance, self._first = request.chance, RandomDice(request.chance)
        self._stats = stats_in(self._node)
        self._sizes: dict[tuple[int | None, ...], Size] = {}
        if any(pools(divisor) for divisor in _divisors(self._node)):
            raise self._pair()
        self.shared = ""

    def size(self, numbers: Mapping[str, int], *, exact: bool) -> Size:
        """The amount for one holder. Unless it is to be `exact`, a division rounds down."""
        own = tuple(value_of(stat, numbers) for stat in self._stats)
        if own not in self._sizes:
            self._sizes[own] = self._rolled(numbers)
        value, working = self._sizes[own]
        if not exact and _divisors(self._node):
            if value < 1 and not (pools(self._node) or self._stats):
                raise self._pair()
            value = Fraction(int(value))
        return Size(value, working)

    def _rolled(self, numbers: Mapping[str, int]) -> Size:
        faces = KeptDice(self._chance, self._first.rolls) if self._sizes else self._first
        result = roll(self._node, faces, numbers, budget=self._budget)
        has_dice = bool(pools(self._node))
        value = Fraction(max(0, result.total if has_dice else result.value))
        within(min(int(value), 10**18), tr("An amount"), 0, LARGEST_COUNT)
        working = rolls([wording.working(result)]) if has_dice else wording.working(result)
        if not self._stats:
            self.shared = working if has_dice else ""
            return Size(value)
        lacked = listing([term(stat) for stat in self._stats if value_of(stat, numbers) is None])
        absent = lacked and tr("no {stats} on the sheet, counts 0", stats=lacked)
        return Size(value, dots(working, absent))

    def _pair(self) -> Refusal:
        return Refusal(
            tr(
                "{amount} could be a division, or two amounts, such as one for a success and one "
                "for a failure. Type just the one that applies.",
                amount=quote(self._typed),
            )
        )


def _one(entry: str) -> Amount:
    if not entry[0].isalpha() and (last := _NAME_LAST.fullmatch(entry)):
        value, name = last[1], last[2]
    elif gap := _BEFORE_THE_VALUE.search(entry, 1):
        name, value = entry[: gap.start()], entry[gap.end() :]
    else:
        return Amount(entry, bare=True)
    if value.lower() == "none":
        return Amount(name)
    if number := _POINT_OR_THOUSANDS.search(value):
        raise Refusal(
            tr(
                "In {number}, the point could mark thousands or a fraction. Type {whole}, or "
                "fewer decimals.",
                number=number[0],
                whole=number[0].replace(".", ""),
            )
        )
    if gauge := _GAUGE.fullmatch(value):
        most = 0 if gauge[2].isalpha() else within(int(gauge[2]), tr("A maximum"), 1, LARGEST_COUNT)
        return Amount(name, 0, gauge[1], most)
    # The sign is for all that follows it: -2d6+3 is a loss of 2d6+3.
    sign = {"+": 1, "-": -1}.get(value[:1], 0)
    size = value[1:].lstrip() if sign else value
    if not size or size[0] in "+-":
        raise unreadable(entry)
    return Amount(name, sign, size)


def _settled(request: Request, amount: Amount) -> Amount:
    """Ask whether the minus of `HP -3 -2` is for the whole sum, or only for its first number."""
    typed = (amount.value or "").replace(" ", "")
    if amount.sign >= 0 or not re.fullmatch(r"\d{1,9}([-+]\d{1,9})+", typed):
        return amount
    first, *others = map(int, re.findall(r"[-+]?\d+", typed))
    readings = (sum(others) - first, -sum(others) - first)
    choices = {str(change): f"{amount.name} {signed(change)}" for change in readings}
    why = tr("Which do you mean by {amount}?", amount=quote(f"{amount.name} -{amount.value}"))
    change = int(questions.ask(request, why, choices))
    return amount._replace(sign=-1 if change < 0 else 1, value=str(abs(change)))


def _divisors(node: Node) -> list[Node]:
    chains = (part for part in walk(node) if isinstance(part, Chain))
    steps = (step for chain in chains for step in zip(chain.signs, chain.terms[1:], strict=True))
    return [operand for sign, operand in steps if "/" in sign]
