"""Everything that one action reads."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self, TypeVar, cast

from bot.model.rulings import RULINGS_ID, CampaignSheet, Rulings
from bot.model.scene import SHARED
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import things
from bot.store.request import Request
from rules.dice import Chance
from rules.errors import Refusal
from rules.language import tr

T = TypeVar("T", bound=Thing)
_Value = TypeVar("_Value")


@dataclass(frozen=True)
class World:
    """Everything that one action reads, as it now stands."""

    number: int
    things: Mapping[int, Thing]
    scene: int = SHARED
    _worked_out: dict[int, tuple[object, Any]] = field(
        default_factory=dict, init=False, compare=False
    )

    @classmethod
    def load(
        cls,
        request: Request,
        named: Iterable[int | None],
        number: int = 0,
        instead: Mapping[int, Thing] = {},
    ) -> Self:
        """Some things, those that they refer to and the rulings: today's, or those `instead`."""

        def loaded(ids: Iterable[int | None]) -> dict[int, Thing]:
            found = things.by_ids(request, [key for key in ids if key is not None])
            return {key: instead.get(key, thing) for key, thing in found.items()}

        first = loaded([RULINGS_ID, *named])
        referred = loaded(key for thing in first.values() for key in thing.refers())
        return cls(number, first | referred)

    def get(self, family: type[T], thing: int | None, *, even_gone: bool = False) -> T:
        """One of its things."""
        found = None if thing is None else self.things.get(thing)
        if not isinstance(found, family):
            raise Refusal(tr("This action lacks a {kind}. Open a new one.", kind=tr(family.FAMILY)))
        if found.gone and not even_gone:
            raise Refusal(
                tr(
                    "{name} has been deleted or dismissed. Name another in their place, or "
                    "have a GM bring them back with /undo.",
                    name=found.name,
                )
            )
        return found

    @property
    def campaign(self) -> CampaignSheet:
        return self.get(CampaignSheet, RULINGS_ID)

    @property
    def rulings(self) -> Rulings:
        return self.campaign

    def once(self, setup: object, work_out: Callable[[], _Value]) -> _Value:
        """The one thing that a setup works out from this world, and reads several times."""
        if id(setup) not in self._worked_out:
            # The setup is kept too, so that no other can come to have its id.
            self._worked_out[id(setup)] = setup, work_out()
        return cast("_Value", self._worked_out[id(setup)][1])

    def simulator(self) -> Chance:
        """Randomness for simulated odds. It always starts alike, so that a preview holds still."""
        return random.Random(0)  # noqa: S311

    @cached_property
    def npcs(self) -> frozenset[str]:
        return frozenset(thing.name for thing in self.things.values() if thing.private)

    @cached_property
    def squads(self) -> dict[str, str]:
        sheets = (thing for thing in self.things.values() if isinstance(thing, Sheet))
        return {sheet.name: sheet.squad for sheet in sheets if sheet.squad}
