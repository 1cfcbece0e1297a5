"""What someone has typed or uploaded, kept until they press the button that uses it."""

from typing import ClassVar, TypeVar

from bot.model.base import Frozen
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr


class Unapplied(Frozen):
    """Input that waits for a button. `PURPOSE` is its name in the database."""

    PURPOSE: ClassVar[str]


_Held = TypeVar("_Held", bound=Unapplied)


def put(request: Request, value: Unapplied) -> int:
    """Hold a value in place of the caller's last of its type, and give a ticket for it."""
    whose = _whose(request, type(value))
    last = request.tx.read(
        "SELECT ticket FROM held WHERE campaign = ? AND user = ? AND purpose = ?", *whose
    )
    ticket = int(last[0][0]) + 1 if last else 1
    request.tx.write(
        "INSERT OR REPLACE INTO held VALUES (?, ?, ?, ?, ?)", *whose, ticket, value.stored()
    )
    return ticket


def get(request: Request, kind: type[_Held], ticket: int) -> _Held:
    """The value that the caller was given this ticket for."""
    rows = request.tx.read(
        "SELECT body FROM held WHERE campaign = ? AND user = ? AND purpose = ? AND ticket = ?",
        *_whose(request, kind),
        ticket,
    )
    if not rows:
        raise Refusal(tr("That button has been used, or a newer one has replaced it. Start again."))
    return kind.model_validate_json(rows[0][0])


def drop(request: Request, kind: type[Unapplied]) -> None:
    """Forget a value, and void its ticket."""
    request.tx.write(
        """UPDATE held SET ticket = ticket + 1, body = ''
           WHERE campaign = ? AND user = ? AND purpose = ?""",
        *_whose(request, kind),
    )


def _whose(request: Request, kind: type[Unapplied]) -> tuple[int, int, str]:
    return request.campaign.id, request.caller.user, kind.PURPOSE
