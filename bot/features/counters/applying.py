"""A roll's total on someone's counter: a player's pick that waits for a GM, and who has had it."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from pydantic import Field

from bot.cards import counters
from bot.cards.phrases import roll_call
from bot.core import holders
from bot.core.actions.kind import ActionKind, Resolution
from bot.core.actions.world import World
from bot.core.ledger import Ledger, for_the_gm
from bot.model import health
from bot.model.action import Action
from bot.model.base import Id
from bot.model.purse import LARGEST_COUNT
from bot.model.report import Line, Report
from bot.model.sheet import Sheet
from bot.store import actions, entries, sight, things
from bot.store.request import Request
from rules.dice import Dice
from rules.language import marked, term, tr

_LOOKED_BACK = 200


class Applying(ActionKind):
    """A player's Apply to… for someone else. Its open card reads nothing of them.

    Attributes:
        roll: The action whose total it is.
        which: The place of that total.
    """

    TAG = "applying"
    TITLE = marked("Damage or healing")
    COMMON = ()
    SAVED = False

    roll: Id = 0
    which: int = -1
    counter: str = ""
    change: int = Field(default=0, ge=-LARGEST_COUNT, le=LARGEST_COUNT)
    to: tuple[Id, ...] = ()

    def things(self) -> Iterable[int]:
        return self.to

    def preview(self, world: World) -> Report:
        headline = tr(
            "{counter} {amount} for {names}, after #{number}",
            counter=term(self.counter),
            amount=counters.difference(Fraction(self.change)) or "0",
            names=roll_call([world.things[key].name for key in self.to], world.squads, most=4),
            number=self.roll,
        )
        return Report(headline=headline)

    def resolve(self, world: World, dice: Dice) -> Resolution:
        ledger, lines = Ledger(world.things), []
        for sheet in (world.get(Sheet, key) for key in self.to):
            group, name = holders.of(sheet), sheet.purse.spelt(self.counter)
            if not name:
                told = tr(
                    "{name} has no {counter}, so nothing changed.",
                    name=sheet.name,
                    counter=self.counter,
                )
                lines.append(Line(small=told, of=sheet.name))
                continue
            ledger.add(group, name, Fraction(self.change))
            row = ledger.rows[-1]
            if sheet.private and name == health.counter(sheet, world.rulings):
                state = counters.one(ledger.purse(group.each[0]), name, hidden=True)
                lines.append(Line(sheet.name, state))
            lines.append(for_the_gm(row, sheet.name) if sheet.private else row.line)
        report = self.preview(world).updated(lines=tuple(lines))
        return Resolution(report, ledger.changed(), stopped=ledger.stopped)

    def after_confirming(self, request: Request, action: Action, done: Resolution) -> None:
        if entry := entries.of_action(request, action.number):
            note(request, actions.get(request, self.roll), self.which, entry.id)


def note(request: Request, roll: Action, which: int, entry: int) -> None:
    """Remember that an entry has applied one of a roll's totals."""
    totals = list(roll.offers.totals)
    totals[which] = totals[which].updated(applied_in=(*totals[which].applied_in, entry))
    offers = roll.offers.updated(totals=tuple(totals), applied=True)
    _tell(request, actions.put(request, roll.updated(offers=offers)))


def keep(request: Request) -> None:
    """Take off the cards of recent rolls those for whom applying has just been undone."""
    undone = {entry.id for entry in request.unit.entries.values() if entry.undone}
    for roll in actions.latest(request, _LOOKED_BACK) if undone else ():
        if any(undone.intersection(total.applied_in) for total in roll.offers.totals):
            _tell(request, roll)


def _tell(request: Request, roll: Action) -> None:
    """Have a roll's card name those to whom it is applied, and whom its readers know of."""
    found = (
        entries.by_id(request, key) for total in roll.offers.totals for key in total.applied_in
    )
    ids = [key for entry in found if entry and not entry.undone for key in entry.names]
    anyone = replace(request, caller=request.caller.anonymous())
    named = {
        key: thing.name
        for key, thing in things.by_ids(request, ids).items()
        if isinstance(thing, Sheet) and sight.knows(anyone, thing)
    }
    if named != roll.offers.sides:
        actions.put(request, roll.revised(offers=roll.offers.updated(sides=named)))
