"""Effects: what a change did to a thing, as data. Undo is written once, here."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from pydantic import JsonValue

from bot.model.base import Frozen, Id, plain_fraction
from bot.model.thing import Thing
from rules.errors import Refusal


class Effect(Frozen):
    """One value of one thing, before and after. None stands for a key that is not there.

    Making a thing is the effect of `gone` turning false.
    """

    thing: Id
    path: tuple[str, ...]
    before: JsonValue = None
    after: JsonValue = None
    tally: bool = False

    def builds_on(self, earlier: "Effect") -> bool:
        """Whether `earlier` can no longer be taken back without spoiling this."""
        if self.thing != earlier.thing or (self.tally and earlier.tally):
            return False
        return all(a == b for a, b in zip(self.path, earlier.path, strict=False))

    @property
    def makes(self) -> bool:
        return self.path == ("gone",) and self.after is False


def effects_of(old: Thing | None, new: Thing, *, played: bool) -> list[Effect]:
    """Every difference between two states of a thing. Only play adds to a tally: a GM sets it."""
    if old is None:
        return [Effect(thing=new.id, path=("gone",), before=True, after=False)]
    found = _differences((), old.model_dump(mode="json"), new.model_dump(mode="json"))
    tallies = new.TALLIES if played else frozenset()
    return [
        Effect(thing=new.id, path=path, before=before, after=after, tally=path[0] in tallies)
        for path, before, after in found
    ]


def reverted(thing: Thing, effects: Iterable[Effect]) -> Thing:
    """The thing with these effects of its own taken back."""
    try:
        return _reverted(thing, effects)
    except (LookupError, TypeError, ValueError):
        raise misfit(thing) from None


def misfit(thing: Thing) -> Refusal:
    """Why an effect cannot be taken back. Only an export edited by hand can bring such a one."""
    return Refusal(f"That entry does not fit {thing.name}. Make the change by hand instead.")


def _reverted(thing: Thing, effects: Iterable[Effect]) -> Thing:
    state = thing.model_dump(mode="json")
    for effect in effects:
        *way, key = effect.path
        holder = state
        for step in way:
            holder = holder[step]
        if effect.tally:
            gain = plain_fraction(effect.after) - plain_fraction(effect.before)
            holder[key] = str(plain_fraction(holder[key]) - gain)
        elif effect.before is None:
            del holder[key]
        else:
            holder[key] = effect.before
    return thing.model_validate(state)


def in_words(old: Thing | None, new: Thing, things: Mapping[int, Thing]) -> str:
    """Tell a change, as in `Strength 5 → 7, Nerve none → 6`."""
    if old is None or old.gone != new.gone:
        return "removed" if new.gone else "added"
    before, after = ({"name": each.name, **each.facts(things)} for each in (old, new))
    changes = [
        f"{label} {before.get(label, 'none')} → {after.get(label, 'none')}"
        for label in {**before, **after}
        if before.get(label) != after.get(label)
    ]
    if old.owner != new.owner:
        changes.append("now an NPC" if new.owner is None else "given to a player")
    return ", ".join(changes)


def _differences(
    path: tuple[str, ...], before: object, after: object
) -> Iterator[tuple[tuple[str, ...], Any, Any]]:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            yield from _differences((*path, key), before.get(key), after.get(key))
    else:
        yield path, before, after
