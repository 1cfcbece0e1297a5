"""A check: one roller's dice, read on a ladder of outcomes.

Plain dice are one (`rules.plain`), and each game gives one. Whoever rolls a check, tells its odds
or ranks several knows only what is here.
"""

from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from itertools import product
from math import lcm
from typing import ClassVar

from rules.dice import Chance, Dice, GivenDice, RandomDice, Unrolled
from rules.errors import Refusal
from rules.formula import Formula
from rules.language import marked, tr
from rules.notation.expression import Amount, Node, Pool
from rules.notation.odds import FEWEST_RUNS, MOST_RUNS, WORK, Exact, Odds, TooCostly
from rules.notation.rolling import THE_ROLLER, Budget
from rules.sums import Sum

MOST_WORK = 100_000
"""The largest budget that a check has for its odds."""
MOST_FALLS = 2000
"""In how many ways a check is rolled for its odds, if it has no quicker way to them."""


class Sign(StrEnum):
    """What an outcome is worth in any game, from best to worst."""

    CRITICAL_SUCCESS = "critical success"
    SUCCESS = "success"
    MIXED = "mixed"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical failure"


@dataclass(frozen=True)
class Outcome:
    """One rung of a ladder.

    Attributes:
        name: In English, as the catalogue has it.
        undecided: It is mixed and yet no success, since the rules leave it to the table.
    """

    name: str
    sign: Sign
    undecided: bool = field(default=False, kw_only=True)

    @property
    def succeeded(self) -> bool:
        return not self.undecided and self.sign not in {Sign.FAILURE, Sign.CRITICAL_FAILURE}

    def worded(self) -> str:
        """Its name in the language that is spoken."""
        return tr(self.name)


Ladder = tuple[Outcome, ...]
"""The outcomes that a check can have, from best to worst. Every success is above every other."""

SUCCESS = Outcome(marked("Success"), Sign.SUCCESS)
FAILURE = Outcome(marked("Failure"), Sign.FAILURE)
UNJUDGED = Outcome("", Sign.MIXED, undecided=True)
"""The only outcome of a roll that is held against nothing, and so has just its total."""


@dataclass(frozen=True, slots=True)
class Rolled:
    """A check as it fell. Its texts are in the language that was spoken.

    Attributes:
        total: The number that is shown, if the check has one.
        margin: What ranks two rolls of one outcome: the higher, the better.
        tags: What is told beside any outcome, such as a glitch.
        natural: A 1 or the top face on the die that matters.
        dice: The faces, with whatever was added to them: `2d6 (3, 4) + 2 = 9`.
        against: What they were held against, if that is to be told: `TN 7`.
        remarks: Whatever else belongs beside the dice: `+2 carried`.
        score: The sum that came from the roller's sheet.
        working: Any more small print.
    """

    outcome: Outcome
    total: Amount | None = None
    margin: Amount = 0
    tags: tuple[str, ...] = ()
    natural: int | None = None
    dice: str = ""
    against: str = ""
    remarks: tuple[str, ...] = ()
    score: Sum | None = None
    working: tuple[str, ...] = ()


@dataclass(frozen=True)
class Chances:
    """The odds of a check.

    Attributes:
        outcomes: The chance of each rung of its ladder, in order, even of one that cannot come.
        totals: The odds of its total, if it has one.
        runs: In how many simulated rolls they were counted. With none, they are exact.
    """

    outcomes: Mapping[Outcome, Fraction]
    totals: Odds | None = None
    runs: int = 0

    @classmethod
    def counted(
        cls, ladder: Ladder, falls: Iterable[tuple[Rolled, int]], runs: int = 0
    ) -> "Chances":
        """The odds of some rolls, each with the number of equally likely ways that it comes."""
        outcomes: Counter[Outcome] = Counter()
        totals: Counter[Amount] = Counter()
        for rolled, ways in falls:
            outcomes[rolled.outcome] += ways
            if rolled.total is not None:
                totals[int(rolled.total)] += ways
        shares = {outcome: Fraction(outcomes[outcome], outcomes.total()) for outcome in ladder}
        return cls(shares, Odds(totals, runs) if totals else None, runs)

    @classmethod
    def blended(cls, cases: Sequence[tuple["Chances", int]]) -> "Chances":
        """The odds of a check that is one of several, each in so many equally likely ways."""
        all_ways = sum(ways for _, ways in cases)
        outcomes: dict[Outcome, Fraction] = defaultdict(Fraction)
        for chances, ways in cases:
            for outcome, chance in chances.outcomes.items():
                outcomes[outcome] += chance * ways / all_ways
        summed = [(chances.totals.ways, ways) for chances, ways in cases if chances.totals]
        size = lcm(*(sum(own.values()) for own, _ in summed))
        totals: Counter[Amount] = Counter()
        for own, ways in summed:
            weight = ways * size // sum(own.values())
            totals.update({total: count * weight for total, count in own.items()})
        runs = max(chances.runs for chances, _ in cases)
        return cls(dict(outcomes), Odds(totals, runs) if totals else None, runs)

    @property
    def success(self) -> Fraction:
        """The chance of any outcome that succeeds."""
        won = (chance for outcome, chance in self.outcomes.items() if outcome.succeeded)
        return sum(won, Fraction())


class Check(ABC):
    """One roller's check, with all its numbers put in.

    A check must give `roll`. It holds no name and no state, and is a frozen dataclass: checks that
    are equal have the same odds, which are then worked out once for a whole squad.

    The rest are hooks. `ladder` is for a check that has other outcomes than success and failure,
    `has_total` and `low_is_good` for one whose rolls have a total, and `odds` for one that can fall
    in more than some hundreds of ways.

    Attributes:
        WORK: About how many multiplications its exact odds may take.
    """

    WORK: ClassVar[int] = WORK

    @abstractmethod
    def roll(self, dice: Dice, who: str, budget: Budget) -> Rolled:
        """Roll it, with nothing but `dice` for luck.

        The same faces must give the same result, and be asked for in the same order and under the
        same labels in every release: typed dice and Correct rest on that.

        Args:
            dice: Where the faces come from. Whatever they raise must pass.
            who: The roller's label.
            budget: What a check spends, if the number of its dice depends on what was typed.
        """

    @property
    def ladder(self) -> Ladder:
        """Every outcome that `roll` can give."""
        return SUCCESS, FAILURE

    @property
    def has_total(self) -> bool:
        """Whether its rolls have a total, which can be added up or put in order."""
        return False

    @property
    def low_is_good(self) -> bool:
        """Whether the lower total is the better."""
        return False

    def odds(self, exact: Exact) -> Chances:
        """Its exact odds, or `TooCostly` if they would take more than is left of `exact`.

        By default it is rolled in every way that its dice can fall.
        """
        falls = list(_every_fall(self))
        size = lcm(*(one_in for _, one_in in falls))
        return Chances.counted(self.ladder, ((rolled, size // one_in) for rolled, one_in in falls))

    def simulated(self, chance: Chance, work: int) -> Chances | None:
        """Its odds from as many rolls as `work` allows, if those are enough to tell anything."""
        budget = Budget(dice=work, work=work // 8)
        falls: list[tuple[Rolled, int]] = []
        try:
            while len(falls) < MOST_RUNS:
                falls.append((self.roll(RandomDice(chance), THE_ROLLER, budget), 1))
        except Refusal:
            # Whatever is wrong with one roll is still refused.
            self.roll(RandomDice(chance), THE_ROLLER, Budget())
        if len(falls) < FEWEST_RUNS:
            return None
        return Chances.counted(self.ladder, falls, len(falls))


@dataclass(frozen=True, slots=True)
class Asked:
    """What a game is asked to make a check of, for one roller.

    Attributes:
        formula: The stats and whole numbers that were typed.
        target: What was typed, or the number of a named one. Without it, the game's usual one.
        bonus: A player's Roll with…, and any help.
        bonus_dice: Any dice in the formula or in the bonus.
        edge: Advantages less disadvantages.
    """

    formula: Formula
    target: int | None = None
    bonus: int = 0
    bonus_dice: Node | None = None
    edge: int = 0


@dataclass(frozen=True)
class Usage:
    """What may be asked of a game's check, as forms and parsers must know before there is one.

    Attributes:
        dice: What players know as its dice. Typed after a stat, they are not taken for a bonus.
        needs_target: The game has no usual target.
        targets: Names for targets. If there are any, they are the only ones.
        most_edge: How many advantages or disadvantages Roll with… offers. With 0, any is refused.
    """

    dice: Pool | None = None
    needs_target: bool = False
    targets: Mapping[str, int] = field(default_factory=dict)
    most_edge: int = 0


def judges(ladder: Ladder) -> bool:
    """Whether a ladder tells success from failure, as bands and a bare total do not."""
    return not all(outcome.undecided for outcome in ladder)


def chances(check: Check, chance: Chance, work: int | None = None) -> Chances | None:
    """A check's odds: exact within its budget, or else simulated, or else None."""
    work = work or check.WORK
    try:
        return check.odds(Exact(work))
    except TooCostly:
        return check.simulated(chance, work)


def _every_fall(check: Check) -> Iterator[tuple[Rolled, int]]:
    """Each way that a check can fall, with the N of its chance of one in N."""
    waiting: list[tuple[tuple[int, ...], int]] = [((), 1)]
    falls = 1
    while waiting:
        faces, one_in = waiting.pop()
        try:
            yield check.roll(GivenDice(faces), THE_ROLLER, Budget()), one_in
        except Unrolled as short:
            ways = short.die.sides**short.count
            falls += ways
            if falls > MOST_FALLS:
                raise TooCostly from None
            next_faces = product(short.die.faces, repeat=short.count)
            waiting += ((faces + more, one_in * ways) for more in next_faces)
