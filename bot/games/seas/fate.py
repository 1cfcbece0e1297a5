"""The Fate Roll."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from bot.core.actions.kind import Cast, Draft, Option, Resolution
from bot.core.prompts import Ask
from bot.games.seas.model import FATES, Fate, Fleet, Ship, ship_label
from bot.model.base import Id
from bot.model.report import Line, Report
from bot.model.rulings import Setting
from bot.store import things
from bot.store.request import Scope
from rules.dice import Dice
from rules.errors import Refusal
from rules.names import Names, spelling
from rules.seas.fates import LONGEST_FATE


async def _ships(scope: Scope) -> dict[str, tuple[Fleet, str]]:
    """Every ship by name, or as `Gull of the Convoy` where fleets share a name."""
    every = [
        (fleet, name) for fleet in await things.of_family(scope, Fleet) for name in fleet.ships
    ]
    lost = [(fleet, name) for fleet, name in every if fleet.ships[name].lost_in]
    times = Counter(spelling(name) for _, name in lost)
    found = {name: (fleet, name) for fleet, name in every if not times[spelling(name)]}
    for fleet, name in lost:
        found[f"{name} of {fleet.name}" if times[spelling(name)] > 1 else name] = fleet, name
    return found


async def _read_ship(scope: Scope, draft: Draft, typed: str) -> tuple[int, str]:
    ships = await _ships(scope)
    fleet, name = ships[Names("ship", ships, hint="/fleet show lists them.").find(typed)]
    return fleet.id, name


async def _complete_ship(scope: Scope, typed: str) -> list[str]:
    ships = await _ships(scope) if scope.gm else {}
    states = ((label, fleet.ships[name]) for label, (fleet, name) in ships.items())
    return Names("ship", (it for it, ship in states if ship.lost_in and not ship.fate)).containing(
        typed
    )


async def _complete_fate(scope: Scope, typed: str) -> list[str]:
    fates = (await things.rulings(scope))[FATES].by_face if scope.gm else ()
    return Names("fate", fates).containing(typed)


async def _read_fate(scope: Scope, draft: Draft, typed: str) -> str | None:
    if len(typed) > LONGEST_FATE:
        raise Refusal(f"A fate may have {LONGEST_FATE} characters at most. Shorten it.")
    return " ".join(typed.split()) or None


class FateRoll(Draft):
    """What became of a Lost ship: rolled, or told by the GM. `ship` is its fleet and its name."""

    TAG: ClassVar[str] = "seas.fate"
    TITLE: ClassVar[str] = "Fate Roll"
    COMMON: ClassVar[tuple[str, ...]] = ("rolled",)
    SETTINGS: ClassVar[tuple[Setting[Any], ...]] = (FATES,)
    AT_ONCE: ClassVar[bool] = True
    SECRET: ClassVar[bool] = True
    SAVED: ClassVar[bool] = False
    OPTIONS: ClassVar[Mapping[str, Option]] = {
        "ship": Option(
            "ship for a Fate Roll",
            Ask("A Lost ship", _complete_ship),
            _read_ship,
            required=True,
            gm_only=True,
            term=False,
        ),
        "outcome": Option(
            "Fate",
            Ask("Its fate, in any words. Default: I roll", _complete_fate),
            _read_fate,
            form="Fate",
            term=False,
        ),
    }

    ship: tuple[Id, str] = (0, "")
    outcome: str | None = None

    def things(self) -> Iterable[int]:
        return self.ship[:1]

    def preview(self, cast: Cast) -> Report:
        fleet, ship = self._lost(cast)
        return Report(lines=(Line(self.ship[1], f"of {fleet.name}, {ship.state}"),))

    def resolve(self, cast: Cast, dice: Dice) -> Resolution:
        (fleet, ship), name = self._lost(cast), self.ship[1]
        face, fate = (
            (None, self.outcome)
            if self.outcome
            else cast.rulings[FATES].roll(dice, ship_label(name))
        )
        how = "The GM's choice" if face is None else f"Rolls {face}"
        line = Line(text=how, small=f"Of {fleet.name}, {ship.state}")
        known = ship.but(fate=Fate(told=fate, action=cast.number))
        return Resolution(
            Report(headline=f"{name}: {fate}", lines=(line,)), [fleet.with_ships({name: known})]
        )

    def _lost(self, cast: Cast) -> tuple[Fleet, Ship]:
        fleet, name = cast.get(Fleet, self.ship[0]), self.ship[1]
        ship = fleet.ships.get(name)
        if not ship or not ship.lost_in:
            raise Refusal(f"{name} is not Lost. Name a ship that is: /fleet show lists them.")
        if ship.fate:
            when = f"in #{ship.fate.action}" if ship.fate.action else "by an import"
            raise Refusal(f"{name}'s fate was settled {when}. To roll again, undo that first.")
        return fleet, ship
