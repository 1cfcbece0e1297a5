"""What a kind of action must provide. The card's life knows nothing else of it."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from bot.core.actions.option import Option
from bot.core.actions.world import World
from bot.model.action import Action, Offers
from bot.model.base import Frozen
from bot.model.registry import Registry
from bot.model.reply import Control
from bot.model.report import Line, Report
from bot.model.rulings import Setting
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store.request import Request
from rules.dice import Dice
from rules.errors import Refusal, listing
from rules.language import tr


@dataclass(frozen=True)
class Resolution:
    """How an action went, what it changed, and what it `offers`.

    Attributes:
        stopped: Each holder and counter whose change was cut short by 0 or its maximum.
    """

    report: Report
    changed: Sequence[Thing] = ()
    offers: Offers = field(default_factory=Offers)
    stopped: Sequence[tuple[int, str]] = ()


class MustBeSecret(Refusal):
    """From `permit`: the card would give a secret away, and so opens in secret itself."""


class ActionKind(Frozen):
    """The choices that make up one action. Each subclass with a `TAG` is a kind of action.

    A kind must give `things`, `preview` and `resolve`. They see nothing but a `World`, change
    nothing, and raise `Refusal` for what cannot be played. The core does the rest, in this order:

    | When | It calls |
    |---|---|
    | It is typed | `with_options`, and then `completed` |
    | It is opened from a saved action | `with_sheets`, and then `renewed` |
    | It is opened by any way, or adjusted | `permit` |
    | It is open, and what it reads changes | `missing`; with no `blanks`, `arranged`, `preview` |
    | It is confirmed | `missing`, `resolve`, `again`, and once that is stored `after_confirming` |

    The other hooks only add to the card.

    Attributes:
        TAG: Its name in the database and in exports. It never changes.
        TITLE: What its cards are called.
        OPTIONS: Its options, by field name. They are read in this order.
        COMMON: Which of the options of every card it takes.
        SETTINGS: The house rulings that it uses.
        AT_ONCE: It needs no GM's confirmation.
        SECRET: It is always secret until revealed.
        TRADE_FOLLOWS: People change counters on the strength of it, so its undo names those.
        SAVED: Whether it makes sense as a saved action.
        NAMES_NPCS: Its card names the NPCs that it reads, and players then know of them.
        UNREAD: Fields of things that its open card never reads, so that it need not follow them.
    """

    TAG: ClassVar[str]
    TITLE: ClassVar[str]
    OPTIONS: ClassVar[Mapping[str, Option]] = {}
    COMMON: ClassVar[tuple[str, ...]] = ("task", "now", "rolled", "secret")
    SETTINGS: ClassVar[Sequence[Setting[Any]]] = ()
    AT_ONCE: ClassVar[bool] = False
    SECRET: ClassVar[bool] = False
    TRADE_FOLLOWS: ClassVar[bool] = False
    SAVED: ClassVar[bool] = True
    NAMES_NPCS: ClassVar[bool] = True
    UNREAD: ClassVar[frozenset[str]] = frozenset({"notes"})

    @abstractmethod
    def things(self) -> Iterable[int | None]:
        """The ids of the things that it names."""

    @abstractmethod
    def preview(self, world: World) -> Report:
        """The open card. It must be the same whenever the world is."""

    @abstractmethod
    def resolve(self, world: World, dice: Dice) -> Resolution:
        """Roll it. This is called only when nothing is missing."""

    def missing(self, world: World) -> Iterable[str]:
        """All that the card is still waiting for. A kind adds to this, even if it has `blanks`."""
        labels = [tr(self.OPTIONS[name].label) for name in self.blanks]
        return [tr("Still to be set up: {choices}.", choices=listing(labels))] if labels else []

    @property
    def blanks(self) -> list[str]:
        """The required options that have yet to be chosen."""
        required = (name for name, option in self.OPTIONS.items() if option.required)
        return [name for name in required if getattr(self, name) in (None, "", ())]

    @property
    def adjustable(self) -> list[str]:
        """The options that can be changed on its card. One that has no form is chosen only once."""
        return [name for name, option in self.OPTIONS.items() if option.form or name in self.blanks]

    def permit(self, request: Request) -> None:
        """Refuse a caller who may not open this, or open it again."""

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        """A newly typed setup, with its defaults filled in."""
        return self

    def renewed(self, request: Request) -> Self:
        """The setup as it should be when it is opened again from a saved action."""
        return self

    def arranged(self, world: World) -> Self:
        """The setup with any choices of its own fixed, such as who faces whom."""
        return self

    def again(self, world: World) -> Self | None:
        """The setup that Go again opens, if there can be one."""
        return None

    def after_confirming(self, request: Request, action: Action, done: Resolution) -> None:
        """Do what follows a confirmation, such as opening a round. New things now have ids."""

    def stage(self) -> str:
        """Which of a series it is, for its title."""
        return ""

    def subject(self, world: World) -> str:
        """What is to be rolled, for the open card's title. Players read it, whoever is on it."""
        return ""

    def holds(self, world: World, option: str) -> bool:
        """Whether an option is still true of everyone, and so belongs in the footer."""
        return True

    def remarks(self, world: World) -> Iterable[Line]:
        """Lines to add at the end of the card, whether it is open or finished."""
        return ()

    def settings(self, world: World) -> Iterable[Setting[Any]]:
        """The house rulings that this very action uses."""
        return self.SETTINGS

    def players(self, world: World) -> Iterable[int]:
        """The users whom the action concerns, and may ping."""
        sheets = (thing for thing in world.things.values() if isinstance(thing, Sheet))
        return (sheet.owner for sheet in sheets if sheet.owner)

    @classmethod
    def buttons(cls, action: Action) -> Iterable[Control]:
        """The buttons that only this kind's cards have, the likeliest to be pressed first."""
        return ()

    @classmethod
    def under_manage(cls, action: Action) -> Iterable[Control]:
        """Those that so few will press that they are never on the card itself."""
        return ()

    @classmethod
    def has_menus(cls) -> bool:
        """Whether its card can be set up from menus."""
        return not cls.AT_ONCE and any(option.picks for option in cls.OPTIONS.values())

    @classmethod
    def of(cls, request: Request, action: Action) -> Self:
        """An action's setup, from what is stored of it."""
        return cls.model_validate(action.setup)

    def with_sheets(self, others: Mapping[int, int]) -> Self:
        """The setup with other sheets in the place of some, by id."""
        named = {name: getattr(self, name) for name, option in self.OPTIONS.items() if option.sheet}
        return self.updated(**{name: others.get(sheet, sheet) for name, sheet in named.items()})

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
                if not text and option.required and self.AT_ONCE:
                    raise Refusal(
                        tr(
                            "{option} cannot be left empty. {hint}.",
                            option=tr(option.label),
                            hint=tr(option.prompt.about),
                        )
                    )
                setup = setup.updated(**{name: option.read(request, setup, text)})
        return setup


def kinds(registry: Registry) -> Mapping[str, type[ActionKind]]:
    """Every kind of action, by its tag."""
    return registry.types(ActionKind)  # type: ignore[type-abstract]


def setup_of(request: Request, action: Action) -> ActionKind:
    """An action's setup."""
    return kinds(request.registry)[action.kind].of(request, action)
