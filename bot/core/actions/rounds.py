"""What the core asks of a kind of action that is played in rounds."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from bot.core.actions.roster import Roster
from bot.model.action import Action
from bot.model.reply import Button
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
