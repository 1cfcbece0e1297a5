"""What someone has typed or uploaded, kept until they press the button that uses it."""

from typing import ClassVar, TypeVar

from bot.model.base import Frozen
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

KEPT = 5
"""How many values of one type are kept for one person. A further one replaces the oldest."""

# Each value has a slot of its own, which is its purpose with a number after it.
_THEIRS = "campaign = ? AND user = ? AND purpose BETWEEN ? AND ?"


class Unapplied(Frozen):
    """Input that waits for a button. `PURPOSE` is its name in the database."""

    PURPOSE: ClassVar[str]


_Held = TypeVar("_Held", bound=Unapplied)


def put(request: Request, value: Unapplied) -> int:
    """Hold a value, and give a ticket for it."""
    whose = _whose(request, type(value))
    rows = request.tx.read(f"SELECT body != '', ticket, purpose FROM held WHERE {_THEIRS}", *whose)  # noqa: S608
    ticket = 1 + max((int(row[1]) for row in rows), default=0)
    full = len(rows) >= KEPT or not all(row[0] for row in rows)
    slot = min(map(tuple, rows))[2] if full else f"{value.PURPOSE} {len(rows)}"
    request.tx.write(
        "INSERT OR REPLACE INTO held VALUES (?, ?, ?, ?, ?)",
        *whose[:2],
        slot,
        ticket,
        value.stored(),
    )
    return ticket


def get(request: Request, kind: type[_Held], ticket: int) -> _Held:
    """The value that the caller was given this ticket for."""
    rows = request.tx.read(
        f"SELECT body FROM held WHERE {_THEIRS} AND ticket = ? AND body != ''",  # noqa: S608
        *_whose(request, kind),
        ticket,
    )
    if not rows:
        raise Refusal(tr("That button has been used, or a newer one has replaced it. Start again."))
    return kind.model_validate_json(rows[0][0])


def change(request: Request, value: Unapplied, ticket: int) -> None:
    """Hold another value under a ticket."""
    _write(request, type(value), ticket, value.stored())


def drop(request: Request, kind: type[Unapplied], ticket: int) -> None:
    """Forget a value. Its row stays, so that its ticket is never given again."""
    _write(request, kind, ticket, "")


def _write(request: Request, kind: type[Unapplied], ticket: int, body: str) -> None:
    request.tx.write(
        f"UPDATE held SET body = ? WHERE {_THEIRS} AND ticket = ?",  # noqa: S608
        *(body, *_whose(request, kind), ticket),
    )


def _whose(request: Request, kind: type[Unapplied]) -> tuple[int, int, str, str]:
    return request.campaign.id, request.caller.user, kind.PURPOSE, f"{kind.PURPOSE} {KEPT}"
