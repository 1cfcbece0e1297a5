"""A scene that one channel or thread has to itself."""

from bot.model.base import Snowflake
from bot.model.thing import Thing

SHARED = 0
"""In place of a scene's id: the campaign's scene, which every other place shares."""


class Scene(Thing):
    """One channel's own scene. Its stand-ins are apart from any of the same name elsewhere."""

    TAG = "scene"
    FAMILY = "scene"
    MOST = 100

    channel: Snowflake
