"""A game, as its file has it once it has been read and checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from math import floor

from rules.check import Outcome, Usage
from rules.errors import Refusal, listing, quote
from rules.gamefile.changes import Change
from rules.gamefile.stats import Counter, Stat, Worths, sheet_names
from rules.gamefile.steps import Line, Step, Throw, depending, leaving_out, origin
from rules.gamefile.values import ZERO, Feature, Key, Operation, Value, reads
from rules.language import marked, term, tr
from rules.names import Names, fold
from rules.notation.expression import Pool
from rules.numbers import whole

MOST_EDGE = 2
TOTAL = "line:total"
OUTCOME = "outcome"
"""The key of the outcome's place on the ladder, from 0."""


class Deals(StrEnum):
    """What a hit does to its damage, if not deal it once."""

    DOUBLE_DICE = marked("double dice")
    DOUBLE = "double"


class Takes(StrEnum):
    """What an outcome takes of `on_failure`, where a success takes half."""

    NONE = "none"
    DOUBLE = "double"


@dataclass(frozen=True)
class FileOutcome(Outcome):
    """An outcome, with what it does to the counters of the roller, the campaign and the leader."""

    roller: tuple[Change, ...] = ()
    campaign: tuple[Change, ...] = ()
    leader: tuple[Change, ...] = ()
    deals: Deals | None = None
    takes: Takes | None = None

    def worded(self) -> str:
        return term(self.name)


@dataclass(frozen=True)
class Tag:
    """What is told beside any outcome, if `when` holds."""

    name: str
    when: Value


@dataclass(frozen=True)
class Help:
    """The rule for helping.

    Attributes:
        gives: One helper's gift. A table by outcome is an expression of `OUTCOME`.
        rolls: Helpers make the check themselves.
        as_edge: Gifts go to the leader's edge, and not to their bonus.
    """

    gives: Value
    rolls: bool
    target: int | None = None
    as_edge: bool = False
    stacks: bool = True
    most: Value | None = None
    costs: tuple[Change, ...] = ()


@dataclass(frozen=True, eq=False)
class Game:
    """A game. Two are equal only if they are one object, as those read from one text mostly are.

    Attributes:
        text: The file. Whoever stores a result stores this with it.
        steps: The check. The last step gives `OUTCOME`.
        against: The target of an attack, from the sheet of whoever is attacked.
    """

    text: str
    name: str
    credit: str
    dice: Pool | None
    target: int | None
    targets: Mapping[str, int]
    low_is_good: bool
    stats: tuple[Stat, ...]
    counters: tuple[Counter, ...]
    lines: tuple[Line, ...]
    steps: tuple[Step, ...]
    outcomes: tuple[FileOutcome, ...]
    tags: tuple[Tag, ...]
    help: Help | None
    health: str | None
    against: Value | None

    @cached_property
    def reads(self) -> frozenset[Key]:
        """All that the check and its tags read."""
        return reads(*(tag.when for tag in self.tags)).union(*(step.reads for step in self.steps))

    @cached_property
    def reads_score(self) -> bool:
        """Whether the stats that are typed count for anything, if only for helping."""
        of_help = reads(self.help.gives, self.help.most or ZERO) if self.help else ()
        return not self.reads.union(of_help).isdisjoint(("score", "skill"))

    @cached_property
    def sheet_reads(self) -> tuple[str, ...]:
        """The stats and counters that the check reads by name."""
        return sheet_names(self.reads)

    @cached_property
    def features(self) -> dict[str, list[Feature]]:
        """What is read of each throw."""
        found: dict[str, list[Feature]] = {}
        for key in self.reads | (reads(self.help.gives) if self.help else frozenset()):
            if isinstance(key, Feature):
                found.setdefault(key.throw, []).append(key)
        return found

    @cached_property
    def has_total(self) -> bool:
        return any(line.key == TOTAL for line in self.lines)

    @cached_property
    def from_target(self) -> frozenset[str]:
        """What cannot be known without a target."""
        return depending(self.steps, ["target"])

    @cached_property
    def steps_without_target(self) -> tuple[Step, ...]:
        return leaving_out(self.steps, self.from_target)

    @cached_property
    def dice_lines(self) -> tuple[str, ...]:
        """The lines that throw dice."""
        return tuple(dict.fromkeys(step.line for step in self.steps if isinstance(step, Throw)))

    @cached_property
    def modifiers(self) -> tuple[tuple[int, Value], ...]:
        """The terms of the total that owe nothing to the check's dice, each with its sign."""
        rolled = depending(self.steps, (step.key for step in self.steps if isinstance(step, Throw)))
        rest = next(
            (getattr(step, "value", None) for step in self.steps if step.key == TOTAL), None
        )
        terms = []
        while isinstance(rest, Operation) and rest.sign in {"+", "-"}:
            terms.append((1 if rest.sign == "+" else -1, rest.right))
            rest = rest.left
        if rest:
            terms.append((1, rest))
        return tuple(
            (sign, value) for sign, value in terms if rolled.isdisjoint(map(origin, reads(value)))
        )

    @cached_property
    def usage(self) -> Usage:
        """What may be asked of the check. It needs a target if it has nothing to show without."""
        shows_nothing = not self.has_total or TOTAL in self.from_target
        needs_target = self.target is None and "target" in self.reads and shows_nothing
        return Usage(self.dice, needs_target, self.targets, MOST_EDGE * ("edge" in self.reads))

    @cached_property
    def _by_name(self) -> dict[str, Stat]:
        return {fold(name): stat for stat in self.stats for name in (stat.name, *stat.also)}

    def stat(self, name: str) -> Stat | None:
        """The stat that has this name in the file."""
        return self._by_name.get(fold(name))

    def counter(self, name: str) -> Counter | None:
        return next((own for own in self.counters if fold(own.name) == fold(name)), None)

    def worths(self, numbers: Mapping[str, int]) -> Worths:
        return Worths(self._by_name, numbers)

    def aliases(self) -> dict[str, str]:
        """Other ways to type its stats and counters: their `also`, and the spoken language's."""
        names = [*(stat.name for stat in self.stats), *(own.name for own in self.counters)]
        taken = {*self._by_name, *map(fold, names)}
        spoken = {term(name): name for name in names if fold(term(name)) not in taken}
        return spoken | {other: stat.name for stat in self.stats for other in stat.also}

    def names(self) -> Names:
        """Its stats and counters, as a formula may name them."""
        names = [*(stat.name for stat in self.stats), *(own.name for own in self.counters)]
        return Names(tr("stat"), names, aliases=self.aliases())

    def target_of(self, typed: str) -> int:
        """The number of a target that someone typed, by its name if the game has such."""
        if "target" not in self.reads:
            raise self.takes_no_target()
        if not self.targets:
            return whole(typed, tr("The target"))
        return self.targets[self.target_named(typed)]

    def target_named(self, typed: str) -> str:
        """The name of one of its `targets`, from that or its beginning in the spoken language."""
        names = Names("", self.targets, aliases={term(name): name for name in self.targets})
        found = [name] if (name := names.exact(typed)) else names.beginning(typed)
        if len(found) != 1:
            raise self.no_such_target(typed)
        return found[0]

    def takes_no_target(self) -> Refusal:
        return Refusal(tr("A check in {game} has no target. Leave it out.", game=self.name))

    def no_such_target(self, typed: str) -> Refusal:
        return Refusal(
            tr(
                "{typed} is not a target in {game}. Type {names}.",
                typed=quote(typed),
                game=self.name,
                names=listing([term(name) for name in self.targets], "or"),
            )
        )

    def defence(self, numbers: Mapping[str, int]) -> int | None:
        """The target of an attack at a sheet, or None if the sheet lacks a number for it."""
        if not self.against:
            raise Refusal(
                tr("{game} has no attacks. Use /call with on_failure instead.", game=self.name)
            )
        worths = self.worths(numbers)
        known = worths.values(sheet_names(reads(self.against)))
        return None if worths.absent else floor(self.against.value(known))

    def rollable(self, own: Sequence[str]) -> list[str]:
        """What a sheet with some stats can roll: those, and then the ones that have a default."""
        defences = sheet_names(reads(self.against)) if self.against else ()
        named = [stat.name if (stat := self.stat(name)) else name for name in own]
        usual = (stat.name for stat in self.stats if stat.default)
        passive = {*defences, *(name for name in self.sheet_reads if name not in named)}
        return [name for name in dict.fromkeys([*named, *usual]) if name not in passive]

    def misfits(self, numbers: Mapping[str, int]) -> list[Stat]:
        """The stats that a sheet has outside their ranges."""
        worths = self.worths(numbers)
        held = ((stat, worths.held(stat.name)) for stat in self.stats)
        return [
            stat for stat, value in held if value is not None and not stat.low <= value <= stat.high
        ]

    def value_worth(self, stat: Stat, worth: int) -> int | None:
        """The lowest value in a stat's range that has this worth: the score for a modifier."""
        values = range(max(stat.low, -100), min(stat.high, 1000) + 1)
        fitting = (
            value for value in values if self.worths({stat.name: value}).of(stat.name) == worth
        )
        return next(fitting, None)

    def words(self) -> list[str]:
        """Every word of the file that is shown through `term`."""
        changes = [*(self.help.costs if self.help else ())]
        for outcome in self.outcomes:
            changes += (*outcome.roller, *outcome.campaign, *outcome.leader)
        words = [
            *(outcome.name for outcome in self.outcomes),
            *(tag.name for tag in self.tags),
            *self.targets,
            *(stat.name for stat in self.stats),
            *(counter.name for counter in self.counters),
            *(change.counter for change in changes),
            *([self.health] if self.health else ()),
            *self.dice_lines[1:],
        ]
        return list(dict.fromkeys(words))
