"""A public message that is kept current, such as a group and its levels."""

from pydantic import Field

from bot.model.action import Location
from bot.model.base import Frozen, Id, Snowflake
from bot.model.reply import Message
from bot.model.voice import Voice


class LiveMessage(Frozen):
    """A message that shows its `subject`, and is redrawn when anything in `watching` changes.

    Attributes:
        action: If it has no message of its own, the action whose finished card it is.
        awaited: The players whose turn it shows.
        watching: Empty once it has been let go.
    """

    number: Id
    kind: str
    subject: Id
    action: Id | None = None
    awaited: tuple[Snowflake, ...] = ()
    revision: Id = 0
    watching: tuple[Id, ...] = ()
    voice: Voice = Voice()
    message: Message = Message(())
    place: Location = Field(default=Location(), exclude=True)
