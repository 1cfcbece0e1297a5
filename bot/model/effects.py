"""Effects: what a change did to a thing, as data. Undo is written once, here."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from functools import reduce
from operator import getitem
from typing import Any, cast

from pydantic import JsonValue

from bot.model.base import Frozen, Id, plain_fraction
from bot.model.thing import Thing
from rules.errors import Refusal
from rules.language import tr


class Effect(Frozen):
    """One value of one thing, before and after. None stands for a key that is not there.

    Making a thing is the effect of `gone` turning false.
    """

    thing: Id
    path: tuple[str, ...]
    before: JsonValue = None
    after: JsonValue = None
    tally: bool = False

    def builds_on(self, earlier: "Effect", thing: Thing) -> bool:
        """Whether taking back `earlier`, an effect on the same thing, would spoil this."""
        if self.path == ("gone",) and earlier.counts:
            return True  # What a holder had was settled when it went.
        paths = () if self.tally and earlier.tally else (self.path, *thing.rests_on(self.path))
        return any(all(a == b for a, b in zip(path, earlier.path, strict=False)) for path in paths)

    @property
    def inverse(self) -> "Effect":
        return self.updated(before=self.after, after=self.before)

    @property
    def counts(self) -> bool:
        """Whether it is on the value of a counter."""
        return _is_counter(self.path)

    @property
    def makes(self) -> bool:
        return self.path == ("gone",) and self.after is False


def effects_of(old: Thing | None, new: Thing, *, adds: bool) -> list[Effect]:
    """Every difference between two states of a thing. A counter adds, and a tally if it `adds`."""
    if old is None:
        return [Effect(thing=new.id, path=("gone",), before=True, after=False)]
    fields = new.fields_unlike(old)
    was, now = (thing.model_dump(mode="json", include=fields) for thing in (old, new))
    tallies = new.TALLIES.values() if adds else ()
    return [
        Effect(
            thing=new.id,
            path=path,
            before=before,
            after=after,
            tally=path[0] in tallies or _is_counter(path),
        )
        for path, before, after in _differences((), was, now)
    ]


def applied(thing: Thing, effects: Iterable[Effect]) -> Thing:
    """The thing after these effects of its own."""
    try:
        return _applied(thing, effects)
    except (AttributeError, LookupError, TypeError, ValueError):
        raise misfit(thing) from None


def inverses(effects: Sequence[Effect]) -> list[Effect]:
    """The effects that take these back."""
    return [effect.inverse for effect in reversed(effects)]


def by_thing(effects: Iterable[Effect]) -> dict[int, list[Effect]]:
    """Each thing's effects, in order."""
    found: dict[int, list[Effect]] = {}
    for effect in effects:
        found.setdefault(effect.thing, []).append(effect)
    return found


def overwrites(thing: Thing, effects: Iterable[Effect]) -> bool:
    """Whether any of these would replace another value than the one that it started from."""
    state = thing.model_dump(mode="json")
    try:
        return any(
            _holder(state, effect.path).get(effect.path[-1]) != effect.before
            for effect in effects
            if not effect.tally
        )
    except (LookupError, TypeError, AttributeError):
        return True


def misfit(thing: Thing) -> Refusal:
    """Why an effect cannot be taken back. Only an export edited by hand can bring such a one."""
    return Refusal(
        tr("That entry does not fit {name}. Make the change by hand instead.", name=thing.name)
    )


def _is_counter(path: Sequence[str]) -> bool:
    return tuple(path[-3:-1]) == ("purse", "values")


def _holder(state: dict[str, Any], path: Sequence[str]) -> dict[str, Any]:
    return reduce(getitem, path[:-1], state)


def _applied(thing: Thing, effects: Iterable[Effect]) -> Thing:
    state = thing.model_dump(mode="json")
    for effect in effects:
        holder, key = _holder(state, effect.path), effect.path[-1]
        if effect.tally and effect.counts:
            holder[key] = (
                holder.get(key, 0)
                + cast("int", effect.after or 0)
                - cast("int", effect.before or 0)
            )
            if effect.after is None and not holder[key]:
                del holder[key]
        elif effect.tally:
            gain = plain_fraction(effect.after) - plain_fraction(effect.before)
            holder[key] = str(plain_fraction(holder[key]) + gain)
        elif effect.after is None:
            holder.pop(key, None)
        else:
            holder[key] = deepcopy(effect.after)
    return thing.model_validate(state)


def in_words(old: Thing | None, new: Thing, things: Mapping[int, Thing]) -> str:
    """Tell a change, as in `Strength 5 → 7, Nerve none → 6`."""
    if old is None or old.gone != new.gone:
        return tr("removed") if new.gone else tr("added")
    nothing = tr("none")
    fields = new.fields_unlike(old)
    before, after = (
        {tr("name"): thing.name, **thing.facts_of(fields, things)} for thing in (old, new)
    )
    changes = [
        f"{label} {before.get(label, nothing)} → {after.get(label, nothing)}"
        for label in {**before, **after}
        if before.get(label) != after.get(label)
    ]
    if old.owner != new.owner:
        changes.append(tr("now an NPC") if new.owner is None else tr("given to a player"))
    return ", ".join(changes)


def _differences(
    path: tuple[str, ...], before: object, after: object
) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    if before == after:
        return
    # A condition is given, and taken back, whole.
    if isinstance(before, dict) and isinstance(after, dict) and path[:-1] != ("conditions",):
        for key in {**before, **after}:
            yield from _differences((*path, key), before.get(key), after.get(key))
    else:
        yield path, before, after
