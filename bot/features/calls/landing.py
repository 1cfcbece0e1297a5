"""A call's consequences, as they land on its members."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from bot.cards import counters
from bot.cards.phrases import dots
from bot.core import holders
from bot.core.actions.kind import Resolution
from bot.core.actions.world import World
from bot.core.consequences import Landing, Step
from bot.core.ledger import Ledger
from bot.core.outcomes import Aftermath
from bot.features.calls.stakes import Stakes
from bot.model import health
from bot.model.purse import Purse
from bot.model.report import Report
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from rules.check import FAILURE, SUCCESS, Outcome
from rules.dice import Dice, RandomDice
from rules.language import term, tr
from rules.names import fold
from rules.notation.expression import stats_in
from rules.notation.rolling import Budget

_MOST_DICE = 100
"""In one amount, for each member."""


@dataclass
class Fate:
    """What has come of one member.

    Attributes:
        sheet: As it now is.
        damage: What came off their health, before any limit, if players may know that.
        health: The health counter that was added to or taken from, if any was.
        told: Everything else, as players may know it.
        working: Their own dice and sums. An NPC's has their counters too, and is for a GM only.
    """

    sheet: Sheet
    damage: int | None = None
    health: str = ""
    told: list[str] = field(default_factory=list)
    working: list[str] = field(default_factory=list)


class Landed(NamedTuple):
    """All the consequences of a call.

    Attributes:
        fates: Each member's, in card order.
        shared: The dice that were rolled once for all, in words.
        damage: What a failure takes off health, if that is the same for all and anyone took any.
    """

    fates: list[Fate]
    changed: list[Thing]
    shared: list[str]
    damage: int | None
    stopped: list[tuple[int, str]]


def land(
    stakes: Stakes, world: World, dice: Dice, sheets: Sequence[Sheet], outcomes: Sequence[Outcome]
) -> Landed:
    """Apply the stakes to each member by their outcome: step by step, and each in card order."""
    fallout = _Fallout(world, dice, sheets)
    shares = [stakes.share(outcome) for outcome in outcomes]
    damages = fallout.of_list("on_failure", stakes.failure, shares)
    fallout.of_list("on_success", stakes.success, [Fraction(won.succeeded) for won in outcomes])
    changed = fallout.ledger.changed()
    now = {sheet.id: sheet for sheet in changed if isinstance(sheet, Sheet)}
    for fate in fallout.fates:
        fate.sheet = now.get(fate.sheet.id, fate.sheet)
    same_for_all = damages and None not in damages
    damage = sum(filter(None, damages)) if same_for_all else None
    return Landed(fallout.fates, changed, fallout.shared, damage, fallout.ledger.stopped)


def try_out(stakes: Stakes, world: World, sheet: Sheet) -> None:
    """Refuse now what could not be rolled later."""
    for outcome in (FAILURE, SUCCESS):
        land(stakes, world, RandomDice(world.simulator()), [sheet], [outcome])


def after(world: World, landed: Landed | None) -> World:
    """The world once any consequences have landed, for a game file's outcomes to change further."""
    if not landed:
        return world
    return replace(world, things={**world.things, **{sheet.id: sheet for sheet in landed.changed}})


def resolution(report: Report, landed: Landed | None, aftermath: Aftermath) -> Resolution:
    """A result with any consequences, and then the changes that were made `after` them."""
    changed, stopped = (landed.changed, landed.stopped) if landed else ([], [])
    done = aftermath.added_to(Resolution(report, changed, stopped=stopped))
    latest = {thing.id: thing for thing in done.changed}
    return replace(done, changed=list(latest.values()))


class _Fallout:
    """The members' counters and fates, while the steps land."""

    def __init__(self, world: World, dice: Dice, sheets: Sequence[Sheet]) -> None:
        self._world, self._dice = world, dice
        self.ledger = Ledger({sheet.id: sheet for sheet in sheets})
        self.fates = [Fate(sheet) for sheet in sheets]
        self.shared: list[str] = []

    def of_list(
        self, option: str, steps: Sequence[Step], shares: Sequence[Fraction]
    ) -> list[int | None]:
        """Land one list. Give each damage in it, or None for one that differs between members."""
        hit = [
            (fate, share)
            for fate, share in zip(self.fates, shares, strict=True)
            if share and not fate.sheet.gone
        ]
        damages: list[int | None] = []
        seen = Counter[str]()
        for step in steps if hit else ():
            # Keyed by name and not by place, so that a correction may add a step before it.
            seen[step.name] += 1
            key = (option, fold(step.name), seen[step.name])
            budget = Budget(_MOST_DICE * len(hit), 3 * _MOST_DICE * len(hit))
            landing = Landing(step, self._dice, key, self._world.rulings, budget, self._world.scene)
            first = hit[0][0].sheet
            is_health = self._is_health(first, step)
            for fate, share in hit:
                if step.sign or share >= 1:
                    self._on(fate, landing, share, is_health=is_health)
            if landing.shared:
                self.shared.append(landing.shared)
            if is_health and step.sign < 0:
                varies = step.each or _reads_stats(step)
                whole = None if varies else landing.change(self.ledger, holders.of(first))
                damages.append(None if whole is None else -int(whole))
        return damages

    def _on(self, fate: Fate, landing: Landing, share: Fraction, *, is_health: bool) -> None:
        step, sheet, ledger = landing.step, fate.sheet, self.ledger
        group = holders.of(sheet)
        if lacking := self._ready(sheet, step, is_health=is_health):
            change = landing.change(ledger, group, share)
            fate.working.append(lacking)
            rows = []
        else:
            before = len(ledger.rows)
            change = landing.on(ledger, group, share)
            rows = [row.line for row in ledger.rows[before:]]
        if is_health:
            fate.health = step.name
        is_veiled = sheet.private and _reads_stats(step)
        if is_health and step.sign < 0 and not is_veiled:
            fate.damage = (fate.damage or 0) - int(change)
        elif step.condition and not is_veiled:
            fate.told += (row.text for row in rows)
        elif sheet.private or lacking:
            fate.told.append(_without_numbers(step, change, is_veiled=is_veiled))
        else:
            fate.told += (row.text for row in rows)
        fate.working += (dots(sheet.private and row.text, row.small) for row in rows)

    def _ready(self, sheet: Sheet, step: Step, *, is_health: bool) -> str:
        """Give a member the counter that a step needs, or else say why it cannot land on them."""
        group, rulings, name = holders.of(sheet), self._world.rulings, step.name
        if step.condition or step.size is None or name in sheet.TALLIES:
            return ""
        if not sheet.may_count(name):
            return tr("{stat} is a stat, and stays as it is", stat=term(name))
        # Whoever joined after the GM was asked may have it as a stat too.
        maximum = is_health if step.was_stat is None else step.was_stat
        self.ledger.make_counter(group, name, rulings, maximum=maximum)
        if self.ledger.has(group, name) or not step.sign:
            return ""
        counter = rulings.game.counter(name) if rulings.game else None
        if counter and counter.start is not None:
            self.ledger.set(group, name, Fraction(counter.start), counter.maximum)
        elif is_health or (counter and step.sign < 0):
            # Taken for 0, hit points that were never written down would leave them down.
            return tr("no {counter} on the sheet, so none is changed", counter=term(name))
        return ""

    def _is_health(self, sheet: Sheet, step: Step) -> bool:
        """Whether a step is to a counter that is health on any sheet that has it."""
        having = sheet.updated(purse=Purse(values={step.name: 0}))
        return not step.condition and health.counter(having, self._world.rulings) is not None


def _reads_stats(step: Step) -> bool:
    return bool(step.size and stats_in(step.size.node))


def _without_numbers(step: Step, change: Fraction, *, is_veiled: bool) -> str:
    """A step that has landed, told without what the member had or has."""
    if not step.sign:
        return step.updated(each=False).worded()
    if is_veiled:
        return f"{term(step.name)} {'+' if step.sign > 0 else '−'}?"
    return f"{term(step.name)} {counters.difference(change) or 0}"
