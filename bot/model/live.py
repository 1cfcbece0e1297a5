"""Things whose public post is kept current, such as a group and its levels, or a turn order."""

from pydantic import Field

from bot.model.action import Location
from bot.model.base import Frozen, Id, Snowflake
from bot.model.reply import Message
from bot.model.voice import Voice


class Live(Frozen):
    """A post that shows its `subject`, and is redrawn when anything in `watching` changes.

    Attributes:
        watching: Empty once it has been let go.
    """

    number: Id
    kind: str
    subject: Id
    revision: Id = 0
    watching: tuple[Id, ...] = ()
    voice: Voice = Voice()


class LiveMessage(Live):
    """A post that is a message of its own."""

    message: Message = Message(())
    place: Location = Field(default=Location(), exclude=True)


class LiveCard(Live):
    """A post that is the finished card of an action. Where that is, only the action knows.

    Attributes:
        awaited: The players whose turn it shows.
    """

    action: Id
    awaited: tuple[Snowflake, ...] = ()
