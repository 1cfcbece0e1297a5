"""One roller's check in a game from a file."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from rules.check import UNJUDGED, Asked, Chances, Check, Ladder, Rolled
from rules.dice import Dice, Die, Label
from rules.errors import Refusal, listing
from rules.formula import Formula
from rules.gamefile.game import OUTCOME, TOTAL, Game
from rules.gamefile.odds import ways_to
from rules.gamefile.pools import Pools, Row, seen
from rules.gamefile.stats import Worths
from rules.gamefile.steps import MOST_DICE, Let, Step, Throw, name_key, origin, too_many_dice
from rules.gamefile.values import Key, Value, reads
from rules.language import term, tr
from rules.notation import wording
from rules.notation.expression import Amount, Node, stats_in
from rules.notation.odds import Exact, Odds, Ways
from rules.notation.rolling import Budget, Result, pool_size, roll
from rules.numbers import written
from rules.sums import Step as Term
from rules.sums import Sum


@dataclass(frozen=True, slots=True)
class FileRolled(Rolled):
    """A check as it fell, with the value of each line under the file's own name for it."""

    lines: tuple[tuple[str, Amount], ...] = ()


@dataclass(frozen=True)
class FileCheck(Check):
    """A game's check with one roller's numbers put in. `check_of` makes one.

    Attributes:
        given: What its lines read, but for the bonus and the edge.
        bonus_stats: The worth of each stat that the bonus's dice read.
        absent: What counted 0, since the sheet lacks it.
    """

    WORK: ClassVar[int] = 100_000

    game: Game
    given: tuple[tuple[Key, Amount], ...]
    score: Sum
    target: int | None
    edge: int
    bonus: int
    bonus_dice: Node | None
    bonus_stats: tuple[tuple[str, int], ...]
    absent: tuple[str, ...]

    @property
    def judged(self) -> bool:
        """Whether it has an outcome, and not just a total."""
        return self.target is not None or OUTCOME not in self.game.from_target

    @property
    def ladder(self) -> Ladder:
        return self.game.outcomes if self.judged else (UNJUDGED,)

    @property
    def has_total(self) -> bool:
        return self.game.has_total

    @property
    def low_is_good(self) -> bool:
        return self.game.low_is_good

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.game.steps_without_target if self.target is None else self.game.steps

    def known(self) -> dict[Key, Amount]:
        """What can be read before any die is rolled."""
        return {**dict(self.given), "edge": self.edge, "bonus": self.bonus}

    def can_read(self, value: Value) -> bool:
        """Whether an expression can be worked out, which it cannot if it lacks a target."""
        return self.target is not None or self.game.from_target.isdisjoint(
            map(origin, reads(value))
        )

    def roll(self, dice: Dice, who: str, budget: Budget) -> FileRolled:
        return self.fallen(dice, who, budget).told()

    def fallen(self, dice: Dice, who: str, budget: Budget) -> "Fall":
        """Take its steps."""
        fall = Fall(self, dice, who, budget)
        budget.spend(len(self.steps))
        for step in self.steps:
            fall.take(step)
        return fall

    def odds(self, exact: Exact) -> Chances:
        return self.odds_with(Pools(exact), {})

    def odds_with(self, pools: Pools, added: Mapping[str, Ways]) -> Chances:
        """Its odds when something uncertain is added to its `bonus` or its `edge`."""
        wanted = [OUTCOME] if self.judged else []
        if self.has_total:
            wanted.append(TOTAL)
        outcomes: Counter[int] = Counter()
        totals: Counter[Amount] = Counter()
        for row, ways in self.ways_to(wanted, pools, added).items():
            outcomes[int(row[0]) if self.judged else 0] += ways
            totals[int(row[-1])] += ways
        shares = {
            outcome: Fraction(outcomes[place], outcomes.total())
            for place, outcome in enumerate(self.ladder)
        }
        return Chances(shares, Odds(totals) if self.has_total else None)

    def ways_to(
        self,
        wanted: Sequence[str],
        pools: Pools,
        added: Mapping[str, Ways],
        further: Iterable[Let] = (),
    ) -> dict[Row, int]:
        """The ways to some values of its own steps, or of `further` ones."""
        exact = pools.exact
        uncertain: dict[str, Ways] = {"bonus": {self.bonus: 1}, "edge": {self.edge: 1}}
        if self.bonus_dice:
            rolled = exact.totals(self.bonus_dice, dict(self.bonus_stats)).ways
            uncertain["bonus"] = exact.joined(uncertain["bonus"], "+", rolled)
        for key, ways in added.items():
            uncertain[key] = exact.joined(uncertain[key], "+", ways)
        return ways_to(wanted, (*self.steps, *further), dict(self.given), uncertain, pools)


class Fall:
    """One roll of a check, step by step.

    Attributes:
        known: Every value so far.
    """

    def __init__(self, check: FileCheck, dice: Dice, who: str, budget: Budget) -> None:
        self._check, self._dice, self._who, self._budget = check, dice, who, budget
        self.known = check.known()
        self._thrown: list[tuple[str, Result]] = []
        self._bonus: Result | None = None
        self._count = 0

    def take(self, step: Step) -> None:
        check, known = self._check, self.known
        if isinstance(step, Let):
            known[step.key] = step.value.value(known)
        elif isinstance(step, Throw):
            self._throw(step)
        elif check.bonus_dice and not self._bonus and step.when.value(known):
            self._bonus = self._rolled(check.bonus_dice, "bonus")
            known["bonus"] += self._bonus.total

    def told(self) -> FileRolled:
        """The result, in words."""
        check, game, known = self._check, self._check.game, self.known
        total = known.get(TOTAL)
        margin = 0 if total is None else total - (check.target or 0)
        tags = (tag for tag in game.tags if check.can_read(tag.when) and tag.when.value(known))
        return FileRolled(
            game.outcomes[int(known[OUTCOME])] if check.judged else UNJUDGED,
            total,
            -margin if game.low_is_good else margin,
            tags=tuple(term(tag.name) for tag in tags),
            natural=wording.natural(self._thrown[0][1]) if len(self._thrown) == 1 else None,
            dice=self._faces(),
            against=self._against(),
            remarks=self._remarks(),
            score=check.score if any(step.name for step in check.score.steps) else None,
            lines=tuple((line.name, known[line.key]) for line in game.lines if line.key in known),
        )

    def _throw(self, step: Throw) -> None:
        known, features = self.known, self._check.game.features.get(step.key, [])
        count = pool_size(step.count.value(known))
        self._count += count
        if self._count > MOST_DICE:
            raise too_many_dice()
        if not count:
            known.update(dict.fromkeys(features, 0))
            return
        pool = step.pool(count, step.sides.value(known) if step.sides else 0)
        result = self._rolled(pool, name_key(step.line))
        self._thrown.append((step.line, result))
        known.update(zip(features, seen(result, features), strict=True))

    def _rolled(self, node: Node, line: str) -> Result:
        dice = _ForLine(self._dice, Label(tr("die"), "die", line))
        return roll(node, dice, dict(self._check.bonus_stats), self._who, self._budget)

    def _faces(self) -> str:
        """`2d6 (3, 4) + 2`. Dice of later lines are told apart by their line's name."""
        game = self._check.game
        text = ", ".join(
            wording.working(result)
            if line == game.dice_lines[0]
            else f"{term(line)} {wording.working(result)}"
            for line, result in self._thrown
        )
        added = sum(sign * value.value(self.known) for sign, value in game.modifiers)
        if not text:
            return tr("no dice")
        if added < 0:
            return f"{text} − {wording.amount(-added)}"
        return f"{text} + {wording.amount(added)}" if added else text

    def _against(self) -> str:
        target = self._check.target
        if target is None:
            return ""
        named = (
            term(name) for name, number in self._check.game.targets.items() if number == target
        )
        return next(named, written(target))

    def _remarks(self) -> tuple[str, ...]:
        remarks = []
        if self._bonus:
            value = wording.working(self._bonus)
            remarks.append(tr("{label}: {value}", label=term("bonus"), value=value))
        if lacked := listing([term(name) for name in self._check.absent], "or"):
            remarks.append(tr("no {stats} on the sheet, counts 0", stats=lacked))
        return tuple(remarks)


class _ForLine(Dice):
    """Keeps each line's dice under a key of its own, so that Correct moves none to another."""

    def __init__(self, dice: Dice, what: str) -> None:
        super().__init__()
        self._dice, self._what = dice, what

    def _faces(self, die: Die, count: int, who: str, what: str) -> Sequence[int]:
        return self._dice.pool(die, count, who, self._what)


def check_of(
    game: Game,
    asked: Asked,
    numbers: Mapping[str, int],
    *,
    attack: bool = False,
    also: tuple[str, ...] = (),
) -> FileCheck:
    """The check that is asked of a sheet. Whatever the game would ignore is refused.

    Args:
        game: Its rules.
        asked: What was typed.
        numbers: The roller's stats and counters.
        attack: It is an attack.
        also: Any more stats that are to be read, as the rule for helping may.
    """
    worths = game.worths(numbers)
    score, skill, rest = _parts(asked.formula, worths)
    target = game.target if asked.target is None else asked.target
    _refuse_the_unread(game, asked, rest)
    _refuse_counting_twice(game, asked.formula)
    if asked.target is not None and game.targets and not attack:
        if asked.target not in game.targets.values():
            raise game.no_such_target(written(asked.target))
    elif target is None and game.usage.needs_target:
        raise needs_target(game)
    given = worths.values((*game.sheet_reads, *also))
    given |= {"score": score.total, "skill": skill, "attack": int(attack), "target": target or 0}
    bonus_stats = stats_in(asked.bonus_dice) if asked.bonus_dice else []
    return FileCheck(
        game,
        tuple(given.items()),
        score,
        target,
        asked.edge,
        rest + asked.bonus,
        asked.bonus_dice,
        tuple((name, worths.of(name)) for name in bonus_stats),
        tuple(worths.absent),
    )


def score_of(game: Game, formula: Formula, numbers: Mapping[str, int]) -> int:
    """What a formula's stats add up to on a sheet, or else its number."""
    score, _, _ = _parts(formula, game.worths(numbers))
    return score.total


def needs_target(game: Game) -> Refusal:
    """The refusal of a roll that can tell nothing without a target."""
    return Refusal(tr("This roll in {game} needs a target. Type one.", game=game.name))


def _parts(formula: Formula, worths: Worths) -> tuple[Sum, int, int]:
    """A formula's score, its skill, and the rest, which is a bonus."""
    number = sum(part.sign * part.of for part in formula.terms if isinstance(part.of, int))
    stats = [
        Term(part.of, worths.of(part.of), part.sign, absent=part.of in worths.absent)
        for part in formula.terms
        if isinstance(part.of, str)
    ]
    if not stats:
        return Sum((Term("", abs(number), -1 if number < 0 else 1),)), number, 0
    # In Agility + Firearms - Wounds, the skill is not the wounds.
    last = ([stat for stat in stats if stat.factor > 0] or stats)[-1]
    return Sum(tuple(stats)), last.value * last.factor, number


def _refuse_the_unread(game: Game, asked: Asked, rest: int) -> None:
    if asked.target is not None and "target" not in game.reads:
        raise game.takes_no_target()
    if asked.edge and "edge" not in game.reads:
        raise Refusal(
            tr("A check in {game} has no advantage or disadvantage. Leave it out.", game=game.name)
        )
    if (asked.bonus or asked.bonus_dice or rest) and "bonus" not in game.reads:
        raise Refusal(tr("A check in {game} takes no bonus. Leave it out.", game=game.name))
    if not game.reads_score and any(part.of for part in asked.formula.terms):
        raise Refusal(tr("A check in {game} takes no stat or number. Type 0.", game=game.name))


def _refuse_counting_twice(game: Game, formula: Formula) -> None:
    added = [part.of for part in formula.terms if isinstance(part.of, str) and part.sign > 0]
    stats = [stat for name in added if (stat := game.stat(name))]
    for stat in stats:
        for other in stats:
            if other.name in stat.defaults_to:
                raise Refusal(
                    tr(
                        "In {game}, {stat} already includes {other}. Roll {stat} alone.",
                        game=game.name,
                        stat=term(stat.name),
                        other=term(other.name),
                    )
                )
