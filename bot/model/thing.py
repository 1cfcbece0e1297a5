"""Whatever a campaign keeps under a name: a sheet, a weapon, a fleet."""

from collections.abc import Collection, Iterable, Mapping, Set
from typing import ClassVar, Self

from pydantic import JsonValue

from bot.model.base import Frozen, Snowflake
from bot.model.naming import is_list_word, proper_name
from bot.model.purse import Purse
from bot.model.registry import Registry
from rules.dice import Label
from rules.errors import Refusal, quote
from rules.language import tr

NEW = -1
"""The id of a thing that has not been saved yet."""


class Thing(Frozen):
    """Something with a name. All things are stored, journalled and undone in the same way.

    Attributes:
        TAG: Its type's name in the database and in exports. It never changes.
        FAMILY: What it is called. Two things of one family cannot share a name.
        HINT: How to make one.
        MOST: How many of the family a campaign may have, or a server if `PER_SERVER`.
        REFERS_TO: The family of the things that it refers to, if they are all of one.
        LISTED: Its name may stand in a list of members.
        TALLIES: Fields that add up as counters do, by the names that they are typed under.
        owner: The player it belongs to.
        secret: Players are not told that it exists.
        gone: It is deleted, and kept only so that undo can bring it back.
    """

    TAG: ClassVar[str]
    FAMILY: ClassVar[str]
    HINT: ClassVar[str] = ""
    MOST: ClassVar[int] = 500
    PER_SERVER: ClassVar[bool] = False
    REFERS_TO: ClassVar[str] = ""
    LISTED: ClassVar[bool] = False
    TALLIES: ClassVar[Mapping[str, str]] = {}

    id: int = NEW
    name: str
    owner: Snowflake | None = None
    secret: bool = False
    gone: bool = False

    @property
    def label(self) -> Label:
        """Its name as `rules` takes it, so that its dice are kept by its id."""
        return Label(self.name, self.id)

    @property
    def shown_name(self) -> str:
        return self.name

    @property
    def private(self) -> bool:
        """Whether its numbers are for GMs only."""
        return self.secret

    @property
    def in_scene(self) -> bool:
        """Whether the end of the scene would change it."""
        return False

    @property
    def scene_id(self) -> int:
        """The scene whose end would change it."""
        return 0

    def after_scene(self) -> Self:
        """What is left of it when its scene ends."""
        return self

    def needs_another_name_than(self, other: "Thing") -> bool:
        """Whether the two cannot be told apart if they have one name."""
        return True

    def purses(self) -> dict[str, Purse]:
        """Its own counters under an empty name, or those of its parts, such as ships, by name."""
        return {"": purse} if (purse := getattr(self, "purse", None)) else {}

    def with_purses(self, changed: Mapping[str, Purse]) -> Self:
        return self.updated(purse=changed[""]) if changed else self

    def bounded(self) -> Self:
        """With each counter that has a maximum between 0 and that."""
        return self.with_purses({part: purse.bounded() for part, purse in self.purses().items()})

    def refers(self) -> Iterable[int]:
        """The ids of the other things that it depends on."""
        return ()

    def facts(self, things: Mapping[int, "Thing"]) -> dict[str, str]:
        """Its state in words, by label. `things` holds those that it refers to."""
        return {}

    def facts_of(self, fields: Set[str], things: Mapping[int, "Thing"]) -> dict[str, str]:
        """At least those of its facts that a change to these fields can alter."""
        return self.facts(things)

    def rests_on(self, path: tuple[str, ...]) -> Iterable[tuple[str, ...]]:
        """The paths of its other values without which the one at this path makes no sense."""
        return ()

    def after_undo(self, was: Self, added: Collection[tuple[str, ...]]) -> Self:
        """Put right what an undo left, given what it `was` and the paths `added` meanwhile."""
        return self

    def require_free_word(self) -> None:
        """Refuse a new name that already means something in a list of members."""
        if self.LISTED and is_list_word(self.name) and not self.name.startswith("@"):
            raise Refusal(
                tr(
                    "{name} has a meaning of its own in lists. Choose another name.",
                    name=quote(self.name),
                )
            )

    def check(self) -> None:
        """Refuse a state that no command could have made."""
        for purse in self.purses().values():
            purse.check()
        if proper_name(self.name) != self.name:
            raise Refusal(
                tr("Take the stray spaces out of the name {name}.", name=quote(self.name))
            )


class Snapshot(Frozen):
    """A thing as it once stood."""

    type: str
    thing: dict[str, JsonValue]

    @classmethod
    def of(cls, thing: Thing) -> Self:
        return cls(type=thing.TAG, thing=thing.model_dump(mode="json", exclude_defaults=True))

    def restored(self, registry: Registry) -> Thing:
        if not (kind := registry.types(Thing).get(self.type)):
            raise Refusal(tr("I do not know the type {type}.", type=quote(self.type)))
        return kind.model_validate(self.thing)


def restored(registry: Registry, snapshots: Iterable[Snapshot]) -> dict[int, Thing]:
    """The things in some snapshots, by id."""
    things = (snapshot.restored(registry) for snapshot in snapshots)
    return {thing.id: thing for thing in things}
