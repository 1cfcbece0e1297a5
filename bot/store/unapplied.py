"""What someone has typed or uploaded, kept until they press the button that uses it."""

from typing import TypeVar

from bot.model.base import Frozen
from bot.store.request import Request
from rules.errors import Refusal

_Held = TypeVar("_Held", bound=Frozen)


async def put(request: Request, value: Frozen) -> int:
    """Hold a value in place of the caller's last of its type, and give a ticket for it."""
    [(ticket,)] = await request.tx.write(
        """INSERT INTO held VALUES (?, ?, ?, 1, ?)
           ON CONFLICT DO UPDATE SET ticket = ticket + 1, body = excluded.body RETURNING ticket""",
        *_whose(request, type(value)),
        value.stored(),
    )
    return int(ticket)


async def get(request: Request, kind: type[_Held], ticket: int) -> _Held:
    """The value that the caller was given this ticket for."""
    rows = await request.tx.read(
        "SELECT body FROM held WHERE campaign = ? AND user = ? AND purpose = ? AND ticket = ?",
        *_whose(request, kind),
        ticket,
    )
    if not rows:
        raise Refusal("That button has been used, or a newer one has replaced it. Start again.")
    return kind.model_validate_json(rows[0][0])


async def drop(request: Request, kind: type[Frozen]) -> None:
    """Forget a value, and void its ticket."""
    await request.tx.write(
        """UPDATE held SET ticket = ticket + 1, body = ''
           WHERE campaign = ? AND user = ? AND purpose = ?""",
        *_whose(request, kind),
    )


def _whose(request: Request, kind: type[Frozen]) -> tuple[int, int, str]:
    return request.campaign.id, request.caller.user, kind.__name__
