"""A leader who makes the check, and helpers who add to it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import floor
from typing import ClassVar, NamedTuple

from rules.check import Asked, Chances, Check, Ladder
from rules.dice import Chance, Dice, Roll, StandingDice, Unrolled
from rules.errors import Refusal
from rules.formula import value_of
from rules.gamefile.checks import FileCheck, FileRolled, check_of, needs_target
from rules.gamefile.game import Game, Help
from rules.gamefile.pools import Pools
from rules.gamefile.stats import sheet_names
from rules.gamefile.steps import Let
from rules.gamefile.values import Value, reads
from rules.language import term, tr
from rules.notation.expression import Amount
from rules.notation.odds import Exact, Ways
from rules.notation.rolling import Budget
from rules.numbers import within

_GIFT = "gift"
_MOST_BUDGETS = 3
_MOST_SIMULATED = 10
"""With more checks than this in a run, there would be too few runs to tell anything."""


@dataclass(frozen=True)
class Helper:
    """Someone who offers to help.

    Attributes:
        who: The label of their dice.
        asked: Their formula, or else the leader's, with their own bonus and edge. Its target is
            not read.
        numbers: Their stats and counters.
        maxima: Those of their counters.
    """

    who: str
    asked: Asked
    numbers: Mapping[str, int] = field(default_factory=dict)
    maxima: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Seat:
    """A helper's part.

    Attributes:
        check: What they roll, if they do.
        gift: What they give, if that is known: they do not roll, or have rolled.
        rolled: How their own dice fell, if they have rolled.
        sits_out: Why they take no part and pay nothing, in the language that was spoken.
        idle: They sit out for having nothing to add, and not for the cost.
    """

    who: str
    check: FileCheck | None = None
    gift: int | None = None
    rolled: FileRolled | None = None
    sits_out: str = ""
    idle: bool = False


class Played(NamedTuple):
    """Every seat with its gift, what they added together, and the leader's roll."""

    seats: tuple[Seat, ...]
    net: int
    leader: FileRolled


class _Gifts(NamedTuple):
    """What some helpers give, and what they take away."""

    gain: int = 0
    loss: int = 0

    def plus(self, gift: int, *, stacks: bool) -> "_Gifts":
        if stacks:
            return _Gifts(self.gain + gift)
        return _Gifts(max(self.gain, gift), min(self.loss, gift))

    def net(self, cap: int | None) -> int:
        return self.gain + self.loss if cap is None else min(self.gain + self.loss, cap)


@dataclass(frozen=True)
class Team(Check):
    """The leader's check with the help of the seats. `team_of` makes one.

    Attributes:
        alone: The leader's check without help.
        cap: The most that help may add.
    """

    WORK: ClassVar[int] = FileCheck.WORK

    alone: FileCheck
    rule: Help
    cap: int | None
    seats: tuple[Seat, ...]

    @property
    def ladder(self) -> Ladder:
        return self.alone.ladder

    @property
    def has_total(self) -> bool:
        return self.alone.has_total

    @property
    def low_is_good(self) -> bool:
        return self.alone.low_is_good

    def net(self, gifts: Iterable[int]) -> int:
        """What some gifts add together."""
        together = _Gifts()
        for gift in gifts:
            together = together.plus(gift, stacks=self.rule.stacks)
        return together.net(self.cap)

    def helped(self, net: int) -> FileCheck:
        """The leader's check with so much help."""
        if self.rule.as_edge:
            return replace(self.alone, edge=self.alone.edge + net)
        return replace(self.alone, bonus=self.alone.bonus + net)

    def play(self, dice: Dice, who: str, budget: Budget) -> Played:
        """Roll for the helpers in order, and then for the leader. `dice` keep any that stand."""
        seats = tuple(_rolled(seat, self.rule, dice, budget) for seat in self.seats)
        net = self.net(seat.gift or 0 for seat in seats)
        return Played(seats, net, self.helped(net).roll(dice, who, budget))

    def roll(self, dice: Dice, who: str, budget: Budget) -> FileRolled:
        """The leader's roll, with the gifts that are known as they are."""
        seats = (seat if seat.gift is None else replace(seat, check=None) for seat in self.seats)
        return replace(self, seats=tuple(seats)).play(dice, who, budget).leader

    def odds(self, exact: Exact) -> Chances:
        """The leader's odds, given the rolls of those helpers who have made theirs."""
        nets = self._nets(Pools(Exact(self.WORK)))
        return self.alone.odds_with(Pools(exact), {"edge" if self.rule.as_edge else "bonus": nets})

    def simulated(self, chance: Chance, work: int) -> Chances | None:
        """Each run rolls several checks, so enough runs take more work than one check's."""
        checks = 1 + sum(bool(seat.check) and seat.gift is None for seat in self.seats)
        if checks > _MOST_SIMULATED:
            return None
        return super().simulated(chance, work * min(checks, _MOST_BUDGETS))

    def _nets(self, pools: Pools) -> Ways:
        """The ways to each net gift. The helpers share one budget, apart from the leader's."""
        known: dict[FileCheck, Counter[int]] = {}
        together = Counter({_Gifts(): 1})
        for seat in self.seats:
            gifts = Counter({seat.gift or 0: 1})
            if seat.check and seat.gift is None:
                if seat.check not in known:
                    known[seat.check] = self._gifts(seat.check, pools)
                gifts = known[seat.check]
            pools.exact.spend(2 * len(together) * len(gifts))
            before, together = together, Counter()
            for so_far, ways in before.items():
                for gift, more in gifts.items():
                    together[so_far.plus(gift, stacks=self.rule.stacks)] += ways * more
        nets: Counter[Amount] = Counter()
        for so_far, ways in together.items():
            nets[so_far.net(self.cap)] += ways
        return nets

    def _gifts(self, check: FileCheck, pools: Pools) -> Counter[int]:
        gifts: Counter[int] = Counter()
        for (gift,), ways in check.ways_to(
            [_GIFT], pools, {}, [Let(_GIFT, self.rule.gives)]
        ).items():
            gifts[_whole(gift)] += ways
        return gifts


def team_of(
    game: Game,
    asked: Asked,
    numbers: Mapping[str, int],
    helpers: Sequence[Helper],
    standing: Iterable[Roll] = (),
) -> Team:
    """The check that is asked of a leader, with helpers in the order of the card.

    The rolls that are `standing` are those that any helpers have made already.
    """
    if not (rule := game.help):
        raise Refusal(tr("{game} has no rule for helping.", game=game.name))
    alone = check_of(game, asked, numbers, also=sheet_names(reads(rule.most)) if rule.most else ())
    cap = max(0, _beforehand(rule.most, alone)) if rule.most else None
    target = asked.target if rule.target is None else rule.target
    earlier = StandingDice(standing)
    seats = [_seat(game, rule, helper, target, earlier) for helper in helpers]
    team = Team(alone, rule, cap, tuple(seats))
    return team if rule.rolls else replace(team, seats=_without_the_idle(team))


def _seat(game: Game, rule: Help, helper: Helper, target: int | None, earlier: Dice) -> Seat:
    if why := _cannot_pay(game, rule, helper):
        return Seat(helper.who, sits_out=why)
    asked = replace(helper.asked, target=target)
    check = check_of(game, asked, helper.numbers, also=sheet_names(reads(rule.gives)))
    if not rule.rolls:
        return Seat(helper.who, gift=_beforehand(rule.gives, check))
    if not check.can_read(rule.gives):
        raise needs_target(game)
    seat = Seat(helper.who, check)
    with suppress(Unrolled):
        return _rolled(seat, rule, earlier, Budget())
    return seat


def _rolled(seat: Seat, rule: Help, dice: Dice, budget: Budget) -> Seat:
    if not seat.check:
        return seat
    fall = seat.check.fallen(dice, seat.who, budget)
    return replace(seat, gift=_whole(rule.gives.value(fall.known)), rolled=fall.told())


def _beforehand(value: Value, check: FileCheck) -> int:
    if not check.can_read(value):
        raise needs_target(check.game)
    return _whole(value.value(check.known()))


def _whole(gift: Amount) -> int:
    return within(floor(gift), tr("An amount"))


def _cannot_pay(game: Game, rule: Help, helper: Helper) -> str:
    """Why a helper cannot pay, if so. A counter that they lack stands at the game's `start`."""
    changes: Counter[str] = Counter()
    for cost in rule.costs:
        changes[cost.counter] += cost.fixed or 0
    for name, change in changes.items():
        value, maximum = value_of(name, helper.numbers), value_of(name, helper.maxima)
        if value is None and (counter := game.counter(name)):
            value, maximum = counter.start, counter.maximum
        after = (value or 0) + change
        if change < 0 and after < 0:
            return tr("not enough {counter}", counter=term(name))
        if change > 0 and maximum is not None and after > maximum:
            return tr("no room for more {counter}", counter=term(name))
    return ""


def _without_the_idle(team: Team) -> tuple[Seat, ...]:
    """Sit out those who do not roll and would add nothing, the last to come first."""
    seats = list(team.seats)
    gifts = Counter(seat.gift for seat in seats if seat.gift is not None)
    net = team.net(gifts.elements())
    for place, seat in reversed(list(enumerate(seats))):
        if seat.gift is None:
            continue
        others = gifts - Counter([seat.gift])
        # Nobody escapes a penalty by the cap.
        hinders = seat.gift < 0 and team.rule.stacks
        if not hinders and _net_of(team, others) == net:
            why = tr("the others give all the help that counts") if seat.gift > 0 and net else ""
            seats[place] = Seat(seat.who, sits_out=why or tr("has nothing to add"), idle=True)
            gifts = others
    return tuple(seats)


def _net_of(team: Team, gifts: Counter[int]) -> int:
    """The net of so many of each gift, without going through them one by one."""
    if team.rule.stacks:
        return team.net(gift * times for gift, times in gifts.items())
    return team.net(gifts)
