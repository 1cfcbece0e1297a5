"""What the games and features provide, looked up by its sort.

`bot.app` makes one, and it is handed down to whatever needs it, on each request. A layer asks only
for the sorts that it defines or can import itself, so this module knows none of them.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Protocol, TypeVar, cast


class Tagged(Protocol):
    """A class whose values are stored under its tag."""

    TAG: ClassVar[str]


class Named(Protocol):
    """A value that is looked up by its name."""

    @property
    def name(self) -> str: ...


_Part = TypeVar("_Part")
_Tagged = TypeVar("_Tagged", bound=Tagged)
_Named = TypeVar("_Named", bound=Named)


class NeedsRegistry:
    """A stored class that holds values of other installed sorts, as a party holds sheets.

    A registry hands itself over by installing a subclass, so make one with `Registry.installed`.
    """

    registry: ClassVar["Registry"]


class Registry:
    """Classes and values, in the order in which they were given."""

    def __init__(self, parts: Iterable[object]) -> None:
        self._parts = [self._handed_itself(part) for part in parts]
        self._types: dict[type, Mapping[str, Any]] = {}
        self._named: dict[type, Mapping[str, Any]] = {}
        self._every: dict[type, Sequence[Any]] = {}

    def types(self, base: type[_Tagged]) -> Mapping[str, type[_Tagged]]:
        """The subclasses of a class, by their tags."""
        if base not in self._types:
            found = (part for part in self.every(type) if issubclass(part, base))
            self._types[base] = _unique(base, ((each.TAG, each) for each in found))
        return self._types[base]

    def installed(self, kind: type[_Tagged]) -> type[_Tagged]:
        """The class to make values of one with, if it `NeedsRegistry`."""
        return self.types(kind)[kind.TAG]

    def named(self, sort: type[_Named]) -> Mapping[str, _Named]:
        """The values of one sort, by their names."""
        if sort not in self._named:
            self._named[sort] = _unique(sort, ((part.name, part) for part in self.every(sort)))
        return self._named[sort]

    def every(self, sort: type[_Part]) -> Sequence[_Part]:
        """The values of one sort."""
        if sort not in self._every:
            self._every[sort] = [part for part in self._parts if isinstance(part, sort)]
        return cast("Sequence[_Part]", self._every[sort])

    def _handed_itself(self, part: object) -> object:
        if isinstance(part, type) and issubclass(part, NeedsRegistry):
            return type(part.__name__, (part,), {"registry": self, "__module__": part.__module__})
        return part


def _unique(sort: type, pairs: Iterable[tuple[str, _Part]]) -> dict[str, _Part]:
    found: dict[str, _Part] = {}
    for key, part in pairs:
        if key in found:
            raise ValueError(f"Two features have the {sort.__name__} {key!r}")
        found[key] = part
    return found
