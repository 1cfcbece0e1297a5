"""The Fate Roll."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Self

from bot.cards import signs
from bot.cards.phrases import dots, rolls
from bot.core import lookup
from bot.core.actions import opening
from bot.core.actions.answers import opened
from bot.core.actions.kind import ActionKind, Resolution
from bot.core.actions.opening import Opening
from bot.core.actions.option import Option
from bot.core.actions.world import World
from bot.core.controls import Controls
from bot.core.prompts import Prompt
from bot.games.seas.holds import label
from bot.games.seas.model import FATES, Fate, Fleet, Ship, ship_label
from bot.model.base import Id
from bot.model.reply import ShowCard
from bot.model.report import Line, Report
from bot.store import entries, things
from bot.store.request import Request
from rules.dice import Dice
from rules.errors import Refusal
from rules.language import term, tr, tr_n
from rules.names import Names, spelling
from rules.seas.fates import LONGEST_FATE

CONTROLS = Controls()


def _ships(request: Request) -> dict[str, tuple[Fleet, str]]:
    """Every ship by name, or as `Gull of the Convoy` where fleets share a name."""
    every = [(fleet, name) for fleet in things.of_family(request, Fleet) for name in fleet.ships]
    lost = [(fleet, name) for fleet, name in every if fleet.ships[name].lost_in]
    times = Counter(spelling(name) for _, name in lost)
    found = {name: (fleet, name) for fleet, name in every if not times[spelling(name)]}
    for fleet, name in lost:
        found[label(fleet, name) if times[spelling(name)] > 1 else name] = fleet, name
    return found


def _awaits_fate(ship: Ship) -> bool:
    return bool(ship.lost_in) and not ship.fate


def _read_ship(request: Request, setup: ActionKind, typed: str) -> tuple[int, str]:
    ships = _ships(request)
    whole = lookup.exactly(request, Fleet, typed).get(typed)
    if whole and not Names("", ships).exact(typed):
        return whole.id, ""
    fleet, name = ships[Names(tr("ship"), ships, hint=tr("/fleet show lists them.")).find(typed)]
    return fleet.id, name


def _complete_ship(request: Request, typed: str) -> list[str]:
    ships = _ships(request) if request.gm else {}
    unknown, their_fleets = [], []
    for known_as, (fleet, name) in ships.items():
        if _awaits_fate(fleet.ships[name]):
            unknown.append(known_as)
            their_fleets.append(fleet.name)
    return Names("", [*unknown, *their_fleets]).containing(typed)


def _complete_fate(request: Request, typed: str) -> list[str]:
    fates = things.rulings(request)[FATES].by_face if request.gm else ()
    return Names(tr("fate"), fates).containing(typed)


def _read_fate(request: Request, setup: ActionKind, typed: str) -> str | None:
    if len(typed) > LONGEST_FATE:
        raise Refusal(
            tr("A fate may have {most} characters at most. Shorten it.", most=LONGEST_FATE)
        )
    return " ".join(typed.split()) or None


class FateRoll(ActionKind):
    """What became of Lost ships: rolled, or told by the GM.

    Attributes:
        ship: The fleet, and the first ship's name.
        more: The names of the others.
    """

    TAG = "seas.fate"
    TITLE = "Fate Roll"
    COMMON = ("rolled",)
    SETTINGS = (FATES,)
    AT_ONCE = True
    SECRET = True
    SAVED = False
    OPTIONS = {
        "ship": Option(
            "ship for a Fate Roll",
            Prompt("A Lost ship, or a fleet for all of its Lost ships", _complete_ship),
            _read_ship,
            required=True,
            gm_only=True,
            term=False,
        ),
        "outcome": Option(
            "Fate",
            Prompt("Its fate, in any words. Default: I roll", _complete_fate),
            _read_fate,
            form="Fate",
            term=False,
        ),
    }

    ship: tuple[Id, str] = (0, "")
    more: tuple[str, ...] = ()
    outcome: str | None = None

    @classmethod
    def of_all(cls, fleet: Fleet, among: Container[str]) -> Self:
        """A Fate Roll for the ships `among` these that are Lost and have no fate yet."""
        unknown = [
            name for name, ship in fleet.in_order.items() if name in among and _awaits_fate(ship)
        ]
        if not unknown:
            raise Refusal(
                tr("No fate is left to roll there. /fleet show lists the ships, and their fates.")
            )
        return cls(ship=(fleet.id, unknown[0]), more=tuple(unknown[1:]))

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        fleet_id, name = self.ship
        if name:
            return self
        fleet = lookup.by_id(request, Fleet, fleet_id)
        return self.of_all(fleet, fleet.ships).updated(outcome=self.outcome)

    def things(self) -> Iterable[int]:
        return self.ship[:1]

    def preview(self, world: World) -> Report:
        fleet = world.get(Fleet, self.ship[0])
        lines = (
            Line(name, ship.state, sign=signs.LOST) for name, ship in _lost(fleet, self._names)
        )
        return Report(headline=fleet.name, lines=tuple(lines))

    def resolve(self, world: World, dice: Dice) -> Resolution:
        fleet, lines, known = world.get(Fleet, self.ship[0]), [], {}
        for name, ship in _lost(fleet, self._names):
            if self.outcome:
                fate, how = self.outcome, tr("the GM's choice")
            else:
                face, fate = world.rulings[FATES].roll(dice, ship_label(name))
                how = rolls([face])
            lines.append(Line(name, term(fate), dots(how, ship.state), sign=signs.LOST))
            known[name] = ship.updated(fate=Fate(told=fate, action=world.number))
        headline = f"{lines[0].lead}: {lines[0].text}"
        if self.more:
            headline = tr_n(
                "{n} ship of {fleet}", "{n} ships of {fleet}", len(lines), fleet=fleet.name
            )
        else:
            lines = [Line(fleet.name, lines[0].small, sign=signs.LOST)]
        return Resolution(Report(headline=headline, lines=tuple(lines)), [fleet.with_ships(known)])

    @property
    def _names(self) -> tuple[str, ...]:
        return self.ship[1], *self.more


@CONTROLS.button("fates")
def fates(request: Request, number: int) -> ShowCard:
    """Roll the fate of every ship that a voyage lost."""
    request.require_gm(tr("Only a GM may roll the fates of Lost ships."))
    entry = entries.of_action(request, number)
    effects = entry.effects if entry and not entry.undone else ()
    lost = {effect.path[1]: effect.thing for effect in effects if effect.path[2:] == ("lost_in",)}
    if not lost:
        raise Refusal(
            tr("#{number} lost no ship. /seas fate takes any ship that is Lost.", number=number)
        )
    setup = FateRoll.of_all(lookup.by_id(request, Fleet, max(lost.values())), lost)
    return opened(request, opening.open_with(request, setup, Opening()))


def _lost(fleet: Fleet, names: Iterable[str]) -> Iterator[tuple[str, Ship]]:
    for name in names:
        ship = fleet.ships.get(name)
        if not ship or not ship.lost_in:
            raise Refusal(
                tr("{name} is not Lost. Name a ship that is: /fleet show lists them.", name=name)
            )
        if ship.fate and ship.fate.action:
            raise Refusal(
                tr(
                    "{name}'s fate was settled in #{action}. To roll again, undo that first.",
                    name=name,
                    action=ship.fate.action,
                )
            )
        if ship.fate:
            raise Refusal(
                tr(
                    "{name}'s fate was settled by an import. To roll again, undo that first.",
                    name=name,
                )
            )
        yield name, ship
