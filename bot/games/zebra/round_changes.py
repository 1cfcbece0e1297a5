"""What was changed on a round's card: all that the card stores, once there is a series.

Changes are kept by place, as in `mastery`, `moves/12` or `opponents/31`, where a number is a
sheet's id and None takes a value away. So they still apply when an earlier round is corrected.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import Field, JsonValue, ValidationError
from pydantic_core import to_jsonable_python

from bot.core.actions.roster import Roster
from bot.model.base import Frozen, Id, fault
from rules.errors import Refusal
from rules.language import tr

R = TypeVar("R", bound=Roster)

Changes = Mapping[str, JsonValue]


class LaterRound(Frozen):
    """The stored setup of any round but the first. It `follows` the action of that number."""

    series: Id
    round: int = Field(ge=2)
    follows: Id = 0
    changes: dict[str, JsonValue] = Field(default_factory=dict)


class Unplayed(Frozen):
    """The changes of the rounds that a correction left out by ending the series, in order.

    The correction stores them beside its setup, for when it is undone or corrected in its turn.
    """

    changes: tuple[dict[str, JsonValue], ...] = ()


def between(before: Roster, after: Roster) -> dict[str, JsonValue]:
    """The changes that make one setup into another."""
    changes: dict[str, object] = {}
    for name, value in after:
        if value == getattr(before, name):
            continue
        if name in after.lists or isinstance(value, dict):
            old, new = _parts(before, name), _parts(after, name)
            changed = (key for key in old | new if old.get(key) != new.get(key))
            changes |= {f"{name}/{key}": new.get(key) for key in changed}
        else:
            changes[name] = value
    return dict(to_jsonable_python(changes))


def applied(setup: R, changes: Changes) -> R:
    """A setup after some changes. Whoever joins a side leaves any other."""
    if not changes:
        return setup
    fields: dict[str, Any] = dict(setup)
    parts = {
        name: _parts(setup, name)
        for name, value in setup
        if name in setup.lists or isinstance(value, dict)
    }
    for place, value in changes.items():
        name, _, key = place.partition("/")
        if name not in parts:
            fields[place] = value
        elif value is None:
            parts[name].pop(key, None)
        else:
            parts[name][key] = value
            if name in setup.lists:
                for other in set(setup.lists) - {name}:
                    parts[other].pop(key, None)
    seats = {name: tuple(parts[name].values()) for name in setup.lists}
    try:
        return setup.model_validate(fields | parts | seats)
    except ValidationError as invalid:
        why = tr("I cannot store that. {fault} Try another value.", fault=fault(invalid))
        raise Refusal(why) from None


def _parts(setup: Roster, name: str) -> dict[str, object]:
    value = getattr(setup, name)
    if name in setup.lists:
        return {str(seat.sheet): seat for seat in value}
    return {str(key): part for key, part in value.items()}
