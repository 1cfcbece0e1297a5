"""Reading and checking a game file."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial

from rules.check import Sign
from rules.errors import Refusal, listing, quote
from rules.gamefile.changes import Change, read_changes
from rules.gamefile.declared import Declared, repeated, shown_name, typed_name
from rules.gamefile.document import Faulty, Table, opened, text_of
from rules.gamefile.game import OUTCOME, Deals, FileOutcome, Game, Help, Tag, Takes
from rules.gamefile.steps import Let, Planner, ReadBonus, Throw, name_key
from rules.gamefile.syntax import KEYWORDS, Literal, SomeDice, Syntax, one_die, parse
from rules.gamefile.values import ONE, ZERO, Choice, Constant, Operation, Value, Variable, reads
from rules.language import tr
from rules.names import fold
from rules.notation.expression import Number, Pool
from rules.numbers import whole

MOST_LINES = 30
MOST_OUTCOMES = 12
MOST_TAGS = 12
MOST_TARGETS = 25
GIVEN = ("score", "skill", "bonus", "edge", "target", "attack")
"""What a check may read, besides its earlier lines and the roller's sheet."""

_LINE_NAME = re.compile(r"(?![dD][\dfF]?$|[dD]\d)[^\W\d_][\w ]{0,63}")
_STAND_IN = SomeDice(Literal(1), Literal(6), "")
"""It takes the place of a faulty line, so that those which read the line are not faulted too."""


@lru_cache(maxsize=64)
def read(text: str) -> Game:
    """The game that a file holds. A faulty one raises `Faulty`, with every fault."""
    file = opened(text)
    game = _Reader(file).game(text)
    if not file.faults:
        _check_whole(game, file)
    if file.faults:
        raise Faulty(file.faults)
    return game


class _Reader:
    def __init__(self, file: Table) -> None:
        file.allow(
            *("name", "credit", "dice", "target", "low_is_good", "health", "targets", "stats"),
            *("counters", "check", "outcome", "tag", "help", "attack"),
        )
        self._file = file
        self._declared = Declared(file)
        self._check = file.table("check", "[check]")
        self._line_names = list(self._check.entries)[: 2 * MOST_LINES]
        self._planner = Planner(partial(self._declared.key_of, given=GIVEN, lines=self._line_names))
        self._targets = self._named_targets()

    def game(self, text: str) -> Game:
        file, planner = self._file, self._planner
        file.require("name", 'name = "…"')
        self._lines()
        outcomes, place = self._outcomes()
        tags = self._tags()
        help_rule = self._help(outcomes) if "help" in file.entries else None
        afterwards = [place, *(tag.when for tag in tags)]
        if help_rule and help_rule.rolls:
            afterwards.append(help_rule.gives)
        if "bonus" in reads(*afterwards):
            planner.steps.append(ReadBonus(ONE))
        return Game(
            text=text,
            name=file.read("name", shown_name) or "",
            credit=file.read("credit", str) or "",
            dice=file.read("dice", _typed_dice),
            target=file.read("target", self._target),
            targets=self._targets,
            low_is_good=file.flag("low_is_good", default=False),
            stats=self._declared.stats,
            counters=self._declared.counters,
            lines=tuple(planner.lines.values()),
            steps=(*planner.steps, Let(OUTCOME, place)),
            outcomes=tuple(outcomes),
            tags=tuple(tags),
            help=help_rule,
            health=file.read("health", self._declared.counter),
            against=self._attack() if "attack" in file.entries else None,
        )

    def _named_targets(self) -> dict[str, int]:
        table = self._file.table("targets", "[targets]")
        self._file.limit("targets", len(table.entries), MOST_TARGETS)
        found: dict[str, int] = {}
        for key in list(table.entries)[: 2 * MOST_TARGETS]:
            number = table.read(key, lambda text: whole(text, tr("The target")))
            with table.at(key):
                if fold(key) in map(fold, found):
                    raise Refusal(repeated(key))
                found[typed_name(key)] = number or 0
        return found

    def _target(self, text: str) -> int:
        if not self._targets:
            return whole(text, tr("The target"))
        for name, number in self._targets.items():
            if fold(text) in {fold(name), str(number)}:
                return number
        names = listing(list(self._targets), "or")
        raise Refusal(tr("Write {words}, not {typed}.", words=names, typed=quote(text)))

    def _lines(self) -> None:
        check, planner = self._check, self._planner
        self._file.require("check", "[check]")
        self._file.limit("check", len(check.entries), MOST_LINES)
        for name in self._line_names:
            key = name_key(name)
            if key in (*GIVEN, *KEYWORDS, *planner.lines):
                check.fault(name, repeated(name))
                continue
            if not _LINE_NAME.fullmatch(name):
                check.fault(name, tr("Name a line with a word that cannot be taken for dice."))
            with check.at(name):
                planner.add_line(name, parse(text_of(check.entries[name])))
            if key not in planner.lines:
                planner.add_line(name or "_", _STAND_IN)

    def _value(self, text: str) -> Value:
        return self._planner.value(parse(text))

    def _outcomes(self) -> tuple[list[FileOutcome], Value]:
        """The ladder, and the expression for the place on it."""
        tables = self._file.tables("outcome", MOST_OUTCOMES)
        if self._file.entries.get("outcome", []) == []:
            self._file.fault("outcome", tr("Add an [[outcome]] for each result, the best first."))
        outcomes: list[FileOutcome] = []
        conditions: list[Value] = []
        for table in tables:
            outcomes.append(self._outcome(table, outcomes))
            if table is not tables[-1]:
                table.require("when", 'when = "total >= 10"')
                conditions.append(table.read("when", self._value) or ZERO)
            elif "when" in table.entries:
                table.fault("when", tr("The last outcome is whatever is left. Remove its when."))
        place: Value = Constant(len(conditions))
        for index, condition in reversed(list(enumerate(conditions))):
            place = Choice(condition, Constant(index), place)
        return outcomes, place

    def _outcome(self, table: Table, better: Sequence[FileOutcome]) -> FileOutcome:
        table.allow("name", "sign", "when", "roller", "campaign", "leader", "deals", "takes")
        table.require("name", 'name = "…"')
        table.require("sign", 'sign = "success"')
        sign = table.word("sign", list(Sign))
        deals, takes = table.word("deals", list(Deals)), table.word("takes", list(Takes))
        outcome = FileOutcome(
            table.read("name", shown_name) or "",
            Sign(sign or (better[-1].sign if better else Sign.SUCCESS)),
            roller=table.read("roller", self._declared.changes) or (),
            campaign=table.read("campaign", _campaign_changes) or (),
            leader=table.read("leader", self._declared.changes) or (),
            deals=Deals(deals) if deals else None,
            takes=Takes(takes) if takes else None,
        )
        if outcome.name and any(fold(other.name) == fold(outcome.name) for other in better):
            table.fault("name", repeated(outcome.name))
        if sign and outcome.succeeded and better and not better[-1].succeeded:
            table.fault("sign", tr("Outcomes go from best to worst. Move this above the failures."))
        if sign and deals and not outcome.succeeded:
            table.fault("deals", tr("A failure deals no damage. Remove this."))
        return outcome

    def _tags(self) -> list[Tag]:
        tags: list[Tag] = []
        for table in self._file.tables("tag", MOST_TAGS):
            table.allow("name", "when")
            table.require("name", 'name = "…"')
            table.require("when", 'when = "total >= 10"')
            name = table.read("name", shown_name) or ""
            if name and any(fold(tag.name) == fold(name) for tag in tags):
                table.fault("name", repeated(name))
            tags.append(Tag(name, table.read("when", self._value) or ZERO))
        return tags

    def _help(self, outcomes: Sequence[FileOutcome]) -> Help:
        table = self._file.table("help", "[help]")
        table.allow("gives", "target", "as", "stacks", "most", "costs")
        table.require("gives", 'gives = "1"')
        if isinstance(table.entries.get("gives"), dict):
            gives, rolls = _gifts(table.table("gives", ""), outcomes), True
        else:
            gives = table.read("gives", self._value) or ZERO
            steps = {step.key for step in self._planner.steps if isinstance(step, Let)}
            rolls = any(not isinstance(key, str) or key in steps for key in reads(gives))
        of_leader = partial(self._declared.value, given=GIVEN, lines=self._line_names)
        return Help(
            gives,
            rolls,
            target=table.read("target", self._target),
            as_edge=table.word("as", ("bonus", "edge")) == "edge",
            stacks=table.flag("stacks", default=True),
            most=table.read("most", of_leader),
            costs=table.read("costs", self._costs) or (),
        )

    def _costs(self, text: str) -> tuple[Change, ...]:
        costs = self._declared.changes(text)
        if any(cost.fixed is None for cost in costs):
            raise Refusal(tr("A cost is known beforehand. Write a plain number, as in Stress +1."))
        return costs

    def _attack(self) -> Value | None:
        table = self._file.table("attack", "[attack]")
        table.allow("against")
        table.require("against", 'against = "AC"')
        self._file.require("health", 'health = "HP"')
        return table.read("against", self._declared.value)


def _gifts(table: Table, outcomes: Sequence[FileOutcome]) -> Value:
    """A table of gifts as an expression. An outcome that it leaves out gives nothing."""
    places = {fold(outcome.name): place for place, outcome in enumerate(outcomes)}
    gives: Value = ZERO
    seen: set[str] = set()
    for name in list(table.entries)[: 2 * MOST_OUTCOMES]:
        gift = table.read(name, lambda text: whole(text, tr("An amount")))
        if fold(name) in seen:
            table.fault(name, repeated(name))
        elif fold(name) in places:
            has_it = Operation("==", Variable(OUTCOME), Constant(places[fold(name)]))
            gives = Choice(has_it, Constant(gift or 0), gives)
        else:
            names = listing([outcome.name for outcome in outcomes], "or", MOST_OUTCOMES)
            table.fault(name, tr("Write {words}, not {typed}.", words=names, typed=quote(name)))
        seen.add(fold(name))
    return gives


def _campaign_changes(text: str) -> tuple[Change, ...]:
    changes = read_changes(text)
    return tuple(replace(change, counter=typed_name(change.counter)) for change in changes)


def _typed_dice(text: str) -> Pool:
    dice: Syntax = parse(text)
    match dice:
        case SomeDice(count=Literal(number=int(count)), sides=None) if count > 0:
            return replace(one_die(None, dice.steps), count=Number(str(count)))
        case SomeDice(count=Literal(number=int(count)), sides=Literal(number=int(sides))) if (
            count > 0
        ):
            return replace(one_die(sides, dice.steps), count=Number(str(count)))
    raise Refusal(tr('Write just the dice that players type, such as "2d6".'))


def _check_whole(game: Game, file: Table) -> None:
    """Note the keys that could have no effect, which shows only once the rest is sound."""

    def needs(name: str, key: str) -> None:
        if name not in game.reads:
            advice = tr("The check never reads {name}. Use it there, or remove this.", name=name)
            file.fault(key, advice)

    if not any(isinstance(step, Throw) for step in game.steps):
        file.fault("check", tr('No line rolls dice. Add one, such as total = "2d6 + score".'))
    for key in ("target", "targets", "attack"):
        if key in file.entries:
            needs("target", key)
    if game.help:
        needs("edge" if game.help.as_edge else "bonus", "help")
    if game.help and game.help.target is not None:
        needs("target", "help.target")
        if not game.help.rolls:
            advice = tr("Helpers do not roll. Make gives a table of outcomes, or remove this.")
            file.fault("help.target", advice)
