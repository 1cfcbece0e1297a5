"""A campaign's actions."""

import json
from collections.abc import Iterable
from dataclasses import astuple

from bot.model.action import Action, Location, State, Stranded
from bot.store.database import Row
from bot.store.request import Request
from rules.errors import Refusal

COLUMNS = "actions.body, channel, message, shown, stranded"


def from_row(row: Row) -> Action:
    """The action in a row that begins with `COLUMNS`."""
    return Action.model_validate_json(row[0]).updated(
        place=Location(row[1], row[2], row[3], Stranded(row[4]))
    )


async def get(request: Request, number: int) -> Action:
    """One action of this campaign."""
    if number not in request.actions and not await _where(request, "number = ?", number):
        raise Refusal(f"There is no action #{number} here. /pending and /history list them.")
    return request.actions[number]


async def watching(request: Request, things: Iterable[int]) -> list[Action]:
    """The open actions that read any of these things."""
    return await _where(
        request,
        """state = 'open' AND EXISTS (SELECT 1 FROM json_each(body, '$.watching')
                                      WHERE value IN (SELECT value FROM json_each(?)))""",
        json.dumps(list(things)),
    )


async def all_open(request: Request) -> list[Action]:
    """The open actions, the oldest first."""
    return await _where(request, "state = 'open' ORDER BY number")


async def latest(request: Request, most: int) -> list[Action]:
    """The newest actions, in any state."""
    return await _where(request, "1 ORDER BY number DESC LIMIT ?", most)


async def tally(request: Request) -> tuple[int, int]:
    """The number that the next action gets, and how many are open."""
    [(last, waiting)] = await request.tx.read(
        """SELECT (SELECT max(number) FROM actions WHERE campaign = ?1),
                  (SELECT count(*) FROM actions WHERE campaign = ?1 AND state = 'open')""",
        request.campaign.id,
    )
    return (last or 0) + 1, waiting


async def add(request: Request, actions: Iterable[Action]) -> None:
    """Store new actions."""
    await request.tx.write_each(
        """INSERT INTO actions (state, revision, due, body, campaign, number,
                                channel, message, shown, stranded)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        ((*_values(request, each), *astuple(each.place)) for each in actions),
    )


async def replace(request: Request, old: Action, new: Action) -> Action:
    """Store a change, provided that the action is still in the state and revision that was read."""
    claimed = await request.tx.write(
        """UPDATE actions SET state = ?, revision = ?, due = ?, body = ?
           WHERE campaign = ? AND number = ? AND state = ? AND revision = ? RETURNING 1""",
        *_values(request, new),
        old.state,
        old.revision,
    )
    if not claimed:
        raise Refusal(f"#{old.number} has just changed. Look it over, and try again.")
    if new.revision != old.revision:
        request.redraw.add(new.number)
    request.actions[new.number] = new
    return new


def _values(request: Request, action: Action) -> Row:
    waits = action.state is State.OPEN and not action.overdue_at
    due = action.deadline.at if action.deadline and waits else None
    body = action.stored()
    return action.state, action.revision, due, body, request.campaign.id, action.number


async def _where(request: Request, condition: str, *values: object) -> list[Action]:
    rows = await request.tx.read(
        f"SELECT {COLUMNS} FROM actions WHERE campaign = ? AND {condition}",  # noqa: S608
        request.campaign.id,
        *values,
    )
    found = [from_row(row) for row in rows]
    request.actions.update((action.number, action) for action in found)
    return found
