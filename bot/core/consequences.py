"""What /counter change takes, read once and then applied without a request.

`read` asks whatever is in doubt, and gives steps that can be stored with an action. A `Landing`
applies them to a ledger with the dice that it is handed, so it may be part of a pure `resolve`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from bot.cards.phrases import dots, rolls
from bot.core import amounts, conditions, counter_meanings
from bot.core.amounts import Amount
from bot.core.dice import Expression
from bot.core.dice import read as read_dice
from bot.core.holders import Holders
from bot.core.ledger import Ledger
from bot.model.base import Frozen
from bot.model.condition import MOST_ROUNDS, Condition
from bot.model.naming import proper_stat
from bot.model.purse import LARGEST_COUNT
from bot.model.rulings import Rulings
from bot.model.scene import SHARED
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.dice import PLAIN_ROLL, THE_GROUP, Dice, Die, Label
from rules.errors import Refusal, listing, quote
from rules.formula import value_of
from rules.language import term, tr
from rules.notation import wording
from rules.notation.expression import Chain, Node, pools, stats_in, walk
from rules.notation.rolling import Budget, roll
from rules.numbers import within


class Step(Frozen):
    """What is to be done to one counter or condition, under its full name.

    Attributes:
        sign: 1 adds, −1 takes away and 0 sets.
        size: The number or dice. With none, a condition lasts, and any other step removes.
        maximum: A new one. 0 takes it off.
        condition: It gives a condition, for `size` rounds.
        each: Its dice are rolled anew for each holder.
        was_stat: If some have a stat of that name, whether the counter that it becomes has a
            maximum.
    """

    name: Annotated[str, AfterValidator(proper_stat)]
    sign: Literal[-1, 0, 1] = 0
    size: Expression | None = None
    maximum: int | None = Field(default=None, ge=0, le=LARGEST_COUNT)
    condition: bool = False
    each: bool = False
    was_stat: bool | None = None

    def worded(self) -> str:
        """The step much as it was typed: `HP −8d6`, `Blessed 3 rounds`."""
        if self.size is None:
            return self.name if self.condition else f"{term(self.name)} {tr('none')}"
        if self.condition:
            told = tr("{name}, rounds: {rounds}", name=self.name, rounds=self.size.text)
            if self.size.text.isdecimal():
                told = f"{self.name} {Condition(rounds=int(self.size.text)).duration}"
        else:
            sign = {1: "+", -1: "−", 0: ""}[self.sign]
            told = f"{term(self.name)} {sign}{self.size.text}"
            told += f"/{self.maximum}" if self.maximum else ""
        return tr("{amount} each", amount=told) if self.each else told


class Size(NamedTuple):
    """An amount for one holder, and how it came about if that is the holder's own."""

    value: Fraction
    working: str = ""


def read(request: Request, typed: str, among: Sequence[Holders]) -> tuple[Step, ...]:
    """The steps of a list of amounts. It reads these holders, so the caller must be allowed to."""
    meant = (conditions.as_meant(request, each, among) for each in amounts.read(request, typed))
    return tuple(step_of(request, amount, among) for amount in meant)


def step_of(
    request: Request, amount: Amount, among: Sequence[Holders], roller: Sheet | None = None
) -> Step:
    """The step of an amount whose name is settled. Its dice may name the `roller`'s macros."""
    if amount.value is None:
        return Step(name=amount.name, condition=amount.rounds)
    size = size_of(request, amount.value, roller)
    if amount.rounds:
        if size.text.isdecimal():
            _rounds(int(size.text), least=1)
        return Step(name=amount.name, size=size, condition=True, each=amount.each)
    has_maximum = amount.maximum is not None
    return Step.model_validate(
        {
            "name": amount.name,
            "sign": amount.sign,
            "size": size,
            "maximum": amount.maximum,
            "each": amount.each,
            "was_stat": counter_meanings.from_stat(
                request, among, amount.name, has_maximum=has_maximum
            ),
        }
    )


def size_of(request: Request, typed: str, roller: Sheet | None) -> Expression:
    """Read the number or the dice of one amount."""
    [expression] = read_dice(request, typed, roller, amount=True)
    if any(pools(divisor) for divisor in _divisors(expression.node)):
        raise _pair(typed)
    return expression


class Rolled:
    """An amount's value. Its dice are rolled once for all, and each holder adds their own stats.

    Attributes:
        shared: The dice in words, if they are the same for everyone.
    """

    def __init__(
        self,
        size: Expression,
        dice: Dice,
        budget: Budget,
        who: str = THE_GROUP,
        what: str = PLAIN_ROLL,
    ) -> None:
        self._node, self._budget = size.node, budget
        self._dice = _SameForAll(dice, who, what)
        self._stats = stats_in(self._node)
        self._sizes: dict[tuple[int | None, ...], Size] = {}
        self.shared = ""

    def size(self, numbers: Mapping[str, int], *, exact: bool) -> Size:
        """The amount for one holder. Unless it is to be `exact`, a division rounds down."""
        own = tuple(value_of(stat, numbers) for stat in self._stats)
        if own not in self._sizes:
            self._sizes[own] = self._rolled(numbers)
        value, working = self._sizes[own]
        if not exact and _divisors(self._node):
            if value < 1 and not (pools(self._node) or self._stats):
                raise _pair(str(self._node).replace(" ", ""))
            value = Fraction(int(value))
        return Size(value, working)

    def _rolled(self, numbers: Mapping[str, int]) -> Size:
        self._dice.rewind()
        result = roll(self._node, self._dice, numbers, budget=self._budget)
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


class Landing:
    """One step, as it lands on holder after holder. Dice are rolled when they are first needed.

    Args:
        step: What lands.
        dice: What rolls. Dice for all are the group's, and with `each` the holder's.
        key: What tells its dice from the action's others, such as `("on_failure", 0)`.
        rulings: The campaign's.
        budget: What all the dice of the action share.
        scene: The scene with which a condition for some rounds ends.
    """

    def __init__(
        self,
        step: Step,
        dice: Dice,
        key: Iterable[str | int],
        rulings: Rulings,
        budget: Budget,
        scene: int = SHARED,
    ) -> None:
        self.step = step
        self._dice, self._rulings, self._budget, self._scene = dice, rulings, budget, scene
        self._what = Label(term(step.name), *key)
        self._for_all = step.size and Rolled(step.size, dice, budget, THE_GROUP, self._what)

    @property
    def shared(self) -> str:
        """The dice that have been rolled for all, in words: `HP 🎲 2d6 (3, 4)`."""
        rolled = self._for_all.shared if self._for_all else ""
        return rolled and f"{term(self.step.name)} {rolled}"

    def on(self, ledger: Ledger, group: Holders, times: Fraction = Fraction(1)) -> Fraction:
        """Apply it to a holder, and give the signed amount that it came to, before any limit.

        `times` scales what is added or taken, rounding towards 0. Under 1, nothing else is done.
        """
        step = self.step
        if not times or (times < 1 and not step.sign):
            return Fraction()
        if step.size is None and not step.condition:
            ledger.remove(group, step.name)
        elif step.condition:
            self._give(ledger, group)
        else:
            if step.was_stat is not None:
                ledger.make_counter(group, step.name, self._rulings, maximum=step.was_stat)
            value, working = self._size(ledger, group)
            if step.sign:
                change = self._scaled(value, times)
                ledger.add(group, step.name, change, working)
                return change
            ledger.set(group, step.name, value, step.maximum, working)
        return Fraction()

    def change(self, ledger: Ledger, group: Holders, times: Fraction = Fraction(1)) -> Fraction:
        """The signed amount that `on` would give, with nothing applied."""
        return self._scaled(self._size(ledger, group).value, times)

    def _scaled(self, value: Fraction, times: Fraction) -> Fraction:
        return self.step.sign * (value if times == 1 else Fraction(int(value * times)))

    def _give(self, ledger: Ledger, group: Holders) -> None:
        if self.step.size is None:
            ledger.give_condition(group, self.step.name, Condition())
            return
        value, working = self._size(ledger, group)
        # Dice that come to no rounds at all give nothing.
        if rounds := _rounds(int(value), least=0):
            condition = Condition(rounds=rounds, scene=self._scene)
            ledger.give_condition(group, self.step.name, condition, working)

    def _size(self, ledger: Ledger, group: Holders) -> Size:
        assert self.step.size
        assert self._for_all
        numbers = ledger.worths(group, self.step.size.node, self._rulings)
        exact = self.step.name in ledger.thing(group).TALLIES
        if not self.step.each:
            return self._for_all.size(numbers, exact=exact)
        part = group.each[0].part
        who = Label(group.name, group.thing, part) if part else Label(group.name, group.thing)
        own = Rolled(self.step.size, self._dice, self._budget, who, self._what)
        value, working = own.size(numbers, exact=exact)
        return Size(value, working or own.shared)


class _SameForAll(Dice):
    """Gives every holder the same faces, and rolls only those that nobody has needed before."""

    def __init__(self, dice: Dice, who: str, what: str) -> None:
        super().__init__()
        self._dice, self._who, self._what = dice, who, what
        self._fallen: dict[Die, list[int]] = defaultdict(list)
        self._used: dict[Die, int] = defaultdict(int)

    def rewind(self) -> None:
        self._used.clear()

    def _faces(self, die: Die, count: int, who: str, what: str) -> Sequence[int]:
        fallen, start = self._fallen[die], self._used[die]
        if (short := start + count - len(fallen)) > 0:
            fallen += self._dice.pool(die, short, self._who, self._what)
        self._used[die] += count
        return fallen[start : start + count]


def _rounds(number: int, *, least: int) -> int:
    return within(number, tr("A number of rounds"), least, MOST_ROUNDS)


def _pair(typed: str) -> Refusal:
    return Refusal(
        tr(
            "{amount} could be a division, or two amounts, such as one for a success and one "
            "for a failure. Type just the one that applies.",
            amount=quote(typed),
        )
    )


def _divisors(node: Node) -> list[Node]:
    chains = (part for part in walk(node) if isinstance(part, Chain))
    steps = (step for chain in chains for step in zip(chain.signs, chain.terms[1:], strict=True))
    return [operand for sign, operand in steps if "/" in sign]
