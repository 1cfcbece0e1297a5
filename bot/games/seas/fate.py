"""The Fate Roll."""

from collections import Counter
from collections.abc import Iterable

from bot.core.actions.kind import ActionKind, Option, Resolution, World
from bot.core.prompts import Prompt
from bot.games.seas.model import FATES, Fate, Fleet, Ship, ship_label
from bot.model.base import Id
from bot.model.report import Line, Report
from bot.store import things
from bot.store.request import Request
from rules.dice import Dice
from rules.errors import Refusal
from rules.names import Names, spelling
from rules.seas.fates import LONGEST_FATE


def _ships(request: Request) -> dict[str, tuple[Fleet, str]]:
    """Every ship by name, or as `Gull of the Convoy` where fleets share a name."""
    every = [(fleet, name) for fleet in things.of_family(request, Fleet) for name in fleet.ships]
    lost = [(fleet, name) for fleet, name in every if fleet.ships[name].lost_in]
    times = Counter(spelling(name) for _, name in lost)
    found = {name: (fleet, name) for fleet, name in every if not times[spelling(name)]}
    for fleet, name in lost:
        found[f"{name} of {fleet.name}" if times[spelling(name)] > 1 else name] = fleet, name
    return found


def _read_ship(request: Request, setup: ActionKind, typed: str) -> tuple[int, str]:
    ships = _ships(request)
    fleet, name = ships[Names("ship", ships, hint="/fleet show lists them.").find(typed)]
    return fleet.id, name


def _complete_ship(request: Request, typed: str) -> list[str]:
    ships = _ships(request) if request.gm else {}
    states = ((label, fleet.ships[name]) for label, (fleet, name) in ships.items())
    return Names("ship", (it for it, ship in states if ship.lost_in and not ship.fate)).containing(
        typed
    )


def _complete_fate(request: Request, typed: str) -> list[str]:
    fates = (things.rulings(request))[FATES].by_face if request.gm else ()
    return Names("fate", fates).containing(typed)


def _read_fate(request: Request, setup: ActionKind, typed: str) -> str | None:
    if len(typed) > LONGEST_FATE:
        raise Refusal(f"A fate may have {LONGEST_FATE} characters at most. Shorten it.")
    return " ".join(typed.split()) or None


class FateRoll(ActionKind):
    """What became of a Lost ship: rolled, or told by the GM. `ship` is its fleet and its name."""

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
            Prompt("A Lost ship", _complete_ship),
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
    outcome: str | None = None

    def things(self) -> Iterable[int]:
        return self.ship[:1]

    def preview(self, world: World) -> Report:
        fleet, ship = self._lost(world)
        return Report(lines=(Line(self.ship[1], f"of {fleet.name}, {ship.state}"),))

    def resolve(self, world: World, dice: Dice) -> Resolution:
        (fleet, ship), name = self._lost(world), self.ship[1]
        face, fate = (
            (None, self.outcome)
            if self.outcome
            else world.rulings[FATES].roll(dice, ship_label(name))
        )
        how = "The GM's choice" if face is None else f"Rolls {face}"
        line = Line(text=how, small=f"Of {fleet.name}, {ship.state}")
        known = ship.updated(fate=Fate(told=fate, action=world.number))
        return Resolution(
            Report(headline=f"{name}: {fate}", lines=(line,)), [fleet.with_ships({name: known})]
        )

    def _lost(self, world: World) -> tuple[Fleet, Ship]:
        fleet, name = world.get(Fleet, self.ship[0]), self.ship[1]
        ship = fleet.ships.get(name)
        if not ship or not ship.lost_in:
            raise Refusal(f"{name} is not Lost. Name a ship that is: /fleet show lists them.")
        if ship.fate:
            when = f"in #{ship.fate.action}" if ship.fate.action else "by an import"
            raise Refusal(f"{name}'s fate was settled {when}. To roll again, undo that first.")
        return fleet, ship
