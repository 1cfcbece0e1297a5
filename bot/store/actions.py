"""A campaign's actions."""

import json
from collections.abc import Callable, Collection, Iterable
from typing import TypeVar

from bot.model.action import Action, Location, State, Stranded
from bot.model.base import Frozen
from bot.store.database import Row
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

_Located = TypeVar("_Located", bound=Frozen)

COLUMNS = "channel, message, shown, stranded, body"


def location(row: Row) -> Location:
    """The location in a row that begins with `COLUMNS`."""
    return Location(row[0], row[1], row[2], Stranded(row[3]))


def columns(place: Location) -> Row:
    """A location, as it begins a row."""
    return place.channel, place.message, place.shown, place.stranded


def located(kind: type[_Located], row: Row) -> _Located:
    """The action or live message in such a row."""
    return kind.loaded(row[4]).updated(place=location(row))


def get(request: Request, number: int) -> Action:
    """One action of this campaign."""
    if number not in request.unit.actions and not _read(request, "number = ?", number):
        raise not_here(number)
    return request.unit.actions[number]


def not_here(number: int) -> Refusal:
    """The refusal of an action that there is not, or that the caller may not know of."""
    return Refusal(
        tr("There is no action #{number} here. /pending and /history list them.", number=number)
    )


def watching(request: Request, things: Collection[int]) -> list[Action]:
    """The open actions that read any of these things."""
    return _open(
        request,
        lambda action: any(each in things for each in action.watching),
        """EXISTS (SELECT 1 FROM json_each(body, '$.watching')
                   WHERE value IN (SELECT value FROM json_each(?)))""",
        json.dumps(list(things)),
    )


def all_open(request: Request) -> list[Action]:
    """The open actions, the oldest first."""
    return _open(request, bool, "1")


def latest(request: Request, most: int) -> list[Action]:
    """The newest actions, in any state."""
    return [
        get(request, number) for number in _read(request, "1 ORDER BY number DESC LIMIT ?", most)
    ]


def tally(request: Request) -> tuple[int, int]:
    """The number that the next action gets, and how many are open."""
    [(last, waiting)] = request.tx.read(
        """SELECT (SELECT max(number) FROM actions WHERE campaign = ?1),
                  (SELECT count(*) FROM actions WHERE campaign = ?1 AND state = 'open')""",
        request.campaign.id,
    )
    for number, old in request.unit.claimed.items():
        waiting += (request.unit.actions[number].state is State.OPEN) - bool(
            old and old.state is State.OPEN
        )
    return max([last or 0, *request.unit.claimed]) + 1, waiting


def put(request: Request, action: Action) -> Action:
    """Add an action, or change one that has been read."""
    request.unit.claimed.setdefault(action.number, request.unit.actions.get(action.number))
    request.unit.actions[action.number] = action
    return action


def flush(request: Request) -> None:
    """Queue the writes of changed actions. Each stands only if its action is as it was read."""
    unit = request.unit
    add(request, [unit.actions[number] for number, old in unit.claimed.items() if not old])
    for old in filter(None, unit.claimed.values()):
        request.tx.write(
            """UPDATE actions SET state = ?, revision = ?, due = ?, body = ?
               WHERE campaign = ? AND number = ? AND state = ? AND revision = ?""",
            *(*_values(request, unit.actions[old.number]), old.state, old.revision),
            or_refuse=tr(
                "#{number} has just changed. Look it over, and try again.", number=old.number
            ),
        )


def add(request: Request, actions: Iterable[Action]) -> None:
    """Store new actions."""
    request.tx.write_each(
        """INSERT INTO actions (state, revision, due, body, campaign, number,
                                channel, message, shown, stranded)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        ((*_values(request, each), *columns(each.place)) for each in actions),
    )


def _values(request: Request, action: Action) -> Row:
    deadline = action.card.deadline
    due = deadline.due.at if deadline and not deadline.overdue_at else None
    return action.state, action.revision, due, action.stored(), request.campaign.id, action.number


def _open(
    request: Request, holds: Callable[[Action], bool], condition: str, *values: object
) -> list[Action]:
    """The open actions that meet an SQL condition. `holds` tests those that have just changed."""
    numbers = {*_read(request, f"state = 'open' AND {condition}", *values), *request.unit.claimed}
    found = (get(request, number) for number in sorted(numbers))
    return [action for action in found if action.state is State.OPEN and holds(action)]


def _read(request: Request, condition: str, *values: object) -> list[int]:
    rows = request.tx.read(
        f"SELECT {COLUMNS}, number FROM actions WHERE campaign = ? AND {condition}",  # noqa: S608
        request.campaign.id,
        *values,
    )
    for row in rows:
        if row[-1] not in request.unit.actions:
            request.unit.actions[row[-1]] = located(Action, row)
    return [row[-1] for row in rows]
