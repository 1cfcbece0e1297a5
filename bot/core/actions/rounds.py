"""What the core asks of a kind of action that is played in rounds."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from bot.core.actions.roster import Roster
from bot.model.action import Action, Location, Stranded
from bot.model.reply import Button
from bot.store import actions
from bot.store.request import Request


class InRounds(Roster):
    """One round of something longer, which keeps a card open until it is over."""

    @classmethod
    @abstractmethod
    def reopen(cls, request: Request, undone: Sequence[Action], corrected: Action | None) -> None:
        """Open the round that comes next, now that these are undone, the earliest first.

        If they made way for a correction, that will itself open what follows the one `corrected`.
        """

    def gm_buttons(self, number: int) -> Iterable[Button]:
        """The buttons that a GM finds under Manage, while the round is open."""
        return ()


def without_card(request: Request, number: int) -> None:
    """Store a round that this request has opened and played, and that another card tells of."""
    action = actions.get(request, number)
    place = Location(action.place.channel, shown=action.revision, stranded=Stranded.GONE)
    actions.add(request, [action.updated(place=place, pings=())])
    # Whatever is left claimed is written again, and drawn.
    del request.unit.claimed[number]
