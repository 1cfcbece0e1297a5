"""What a kind of action must provide. The card's life knows nothing else of it."""

import random
from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar

from bot.cards.phrases import dots
from bot.core.prompts import Prompt
from bot.model.action import Action, Offers
from bot.model.base import Frozen
from bot.model.registry import Registry
from bot.model.reply import Control
from bot.model.report import Line, Report
from bot.model.rulings import RULINGS_ID, Rulings, Setting
from bot.model.scene import SHARED
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import things
from bot.store.request import Request
from rules.dice import Chance, Dice
from rules.errors import Refusal
from rules.language import tr

T = TypeVar("T", bound=Thing)


@dataclass(frozen=True)
class World:
    """Everything that one action reads, as it now stands. A kind may keep sums in `worked_out`."""

    number: int
    things: Mapping[int, Thing]
    scene: int = SHARED
    worked_out: dict[object, Any] = field(default_factory=dict, init=False, compare=False)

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
    def rulings(self) -> Rulings:
        return self.get(Rulings, RULINGS_ID)

    def simulator(self) -> Chance:
        """Randomness for simulated odds. It always starts alike, so that a preview holds still."""
        return random.Random(0)  # noqa: S311

    @cached_property
    def npcs(self) -> frozenset[str]:
        return frozenset(it.name for it in self.things.values() if it.private)

    @cached_property
    def squads(self) -> dict[str, str]:
        sheets = (each for each in self.things.values() if isinstance(each, Sheet))
        return {sheet.name: sheet.squad for sheet in sheets if sheet.squad}


@dataclass(frozen=True)
class Option:
    """One field of a kind of action, from which its slash option and its form field are made.

    Attributes:
        read: From what was typed to the field's value. Nothing typed gives the default.
        show: From the value, unless it is None, back to what would be typed.
        type: What Discord lets people type.
        form: The Manage form that it is on, if it can be adjusted.
        sheet: Its value is a sheet's id.
        term: Whether the card's small print shows it.
    """

    label: str
    prompt: Prompt
    read: Callable[[Request, Any, str], object]
    show: Callable[[World, Any], str] = lambda _, value: str(value)
    type: type = str
    required: bool = False
    gm_only: bool = False
    form: str | None = None
    term: bool = True
    sheet: bool = False


@dataclass(frozen=True)
class Resolution:
    """How an action went, what it changed, and what it `offers`."""

    report: Report
    changed: Sequence[Thing] = ()
    offers: Offers = field(default_factory=Offers)


class ActionKind(Frozen):
    """The choices that make up one action. Each subclass with a `TAG` is a kind of action.

    Attributes:
        TAG: Its name in the database and in exports. It never changes.
        TITLE: What its cards are called.
        OPTIONS: Its options, by field name. They are read in this order.
        COMMON: Which of the options of every card it takes.
        SETTINGS: The house rulings that it uses.
        AT_ONCE: It needs no GM's confirmation.
        SECRET: It is always secret until revealed.
        SAVED: Whether it makes sense as a saved action.
        NAMES_NPCS: Its card names the NPCs that it reads, and players then know of them.
    """

    TAG: ClassVar[str]
    TITLE: ClassVar[str]
    OPTIONS: ClassVar[Mapping[str, Option]] = {}
    COMMON: ClassVar[tuple[str, ...]] = ("task", "now", "rolled", "secret")
    SETTINGS: ClassVar[Sequence[Setting[Any]]] = ()
    AT_ONCE: ClassVar[bool] = False
    SECRET: ClassVar[bool] = False
    SAVED: ClassVar[bool] = True
    NAMES_NPCS: ClassVar[bool] = True

    @abstractmethod
    def things(self) -> Iterable[int | None]:
        """The ids of the things that it names."""

    @abstractmethod
    def preview(self, world: World) -> Report:
        """The open card. It must be the same whenever the world is."""

    @abstractmethod
    def resolve(self, world: World, dice: Dice) -> Resolution:
        """Roll it. This is called only when nothing is missing."""

    def stage(self) -> str:
        """Which of a series it is, for its title."""
        return ""

    def settings(self, world: World) -> Iterable[Setting[Any]]:
        """The house rulings that this very action uses."""
        return self.SETTINGS

    def counters(self) -> Iterable[str]:
        """The counters of the campaign's that it reads."""
        return ()

    def permit(self, request: Request) -> None:
        """Refuse a caller who may not open this, or open it again."""

    def missing(self, world: World) -> Iterable[str]:
        """What the card is still waiting for."""
        return ()

    def remarks(self, world: World) -> Iterable[Line]:
        """Lines to add at the end of the card, whether it is open or finished."""
        return ()

    def players(self, world: World) -> Iterable[int]:
        """The users whom the action concerns, and may ping."""
        return (it.owner for it in world.things.values() if isinstance(it, Sheet) and it.owner)

    def after_confirming(self, request: Request, action: Action, done: Resolution) -> None:
        """Do what follows a confirmation, such as opening a round. New things now have ids."""

    @classmethod
    def of(cls, request: Request, action: Action) -> Self:
        """An action's setup, from what is stored of it."""
        return cls.model_validate(action.setup)

    @classmethod
    def buttons(cls, action: Action) -> Iterable[Control]:
        """The buttons that only this kind's cards have. They come first."""
        return ()

    def again(self, world: World) -> Self | None:
        """The setup that Go again opens, if there can be one."""
        return None

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        """A newly typed setup, with its defaults filled in. It refuses who may not open it."""
        return self

    def renewed(self, request: Request) -> Self:
        """The setup as it should be when it is opened again from a saved action."""
        return self

    def with_sheets(self, others: Mapping[int, int]) -> Self:
        """The setup with other sheets in the place of some, by id."""
        named = {name: getattr(self, name) for name, it in self.OPTIONS.items() if it.sheet}
        return self.updated(**{name: others.get(it, it) for name, it in named.items()})

    def arranged(self, world: World) -> Self:
        """The setup with any choices of its own fixed, such as who faces whom."""
        return self

    def exposes(self, request: Request) -> str | None:
        """Which secret its card would give away, if it were not secret itself."""
        return None

    def world(self, request: Request, number: int, instead: Mapping[int, Thing] = {}) -> World:
        """Load what it reads: as it is today, but for the things that are given `instead`."""

        def loaded(ids: Iterable[int | None]) -> dict[int, Thing]:
            found = things.by_ids(request, [each for each in ids if each is not None])
            return {each: instead.get(each, thing) for each, thing in found.items()}

        named = loaded([RULINGS_ID, *self.things()])
        referred = loaded(each for thing in named.values() for each in thing.refers())
        return World(number, named | referred)

    def with_options(self, request: Request, typed: Mapping[str, str]) -> Self:
        """Read some of its options."""
        setup = self
        for name, option in self.OPTIONS.items():
            if name in typed:
                text = typed[name].strip()
                if text and option.gm_only:
                    request.require_gm(
                        tr("Only a GM may set the {label} here.", label=tr(option.label))
                    )
                if not text and option.required:
                    raise Refusal(
                        tr(
                            "{option} cannot be left empty. {hint}.",
                            option=tr(option.label),
                            hint=tr(option.prompt.about),
                        )
                    )
                setup = setup.updated(**{name: option.read(request, setup, text)})
        return setup

    def shown(self, world: World, name: str) -> str:
        """An option's value as it would be typed."""
        value = getattr(self, name)
        return "" if value is None else self.OPTIONS[name].show(world, value)

    def terms(self, world: World) -> str:
        """The numbers and formulas that were typed."""
        values = (
            (tr(it.label), self.shown(world, name)) for name, it in self.OPTIONS.items() if it.term
        )
        return dots(
            *(tr("{label}: {value}", label=label, value=value) for label, value in values if value)
        )

    def told(self, world: World, report: Report) -> Report:
        """A preview or a result, with what every card adds to it."""
        remarks = tuple(self.remarks(world))
        lines = tuple(line.for_storage(world.npcs) for line in report.lines)
        details = tuple(line.for_storage(world.npcs) for line in report.details)
        return report.updated(
            lines=lines + remarks, details=details and details + remarks, terms=self.terms(world)
        )


def kinds(registry: Registry) -> Mapping[str, type[ActionKind]]:
    """Every kind of action, by its tag."""
    return registry.types(ActionKind)  # type: ignore[type-abstract]


def setup_of(request: Request, action: Action) -> ActionKind:
    """An action's setup."""
    return kinds(request.registry)[action.kind].of(request, action)
