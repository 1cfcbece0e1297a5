"""Where a stored tag, a button's verb or a setting's name is looked up.

It is empty until `bot.app.install` fills it at start-up.
"""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from bot.core.actions.kind import ActionKind
    from bot.core.controls import Handler
    from bot.core.feature import Feature, Topic
    from bot.core.live import LiveKind
    from bot.model.own_check import OwnCheck
    from bot.model.rulings import Setting
    from bot.model.sheet import Sheet
    from bot.model.thing import Thing


@dataclass
class Registry:
    """All that the games and features provide. `systems` has each game's sheet."""

    features: list["Feature"] = field(default_factory=list)
    systems: dict[str, type["Sheet"]] = field(default_factory=dict)
    things: dict[str, type["Thing"]] = field(default_factory=dict)
    kinds: dict[str, type["ActionKind"]] = field(default_factory=dict)
    settings: dict[str, "Setting[Any]"] = field(default_factory=dict)
    handlers: dict[tuple[str, str], "Handler"] = field(default_factory=dict)
    live: dict[str, "LiveKind"] = field(default_factory=dict)
    checks: dict[str, type["OwnCheck"]] = field(default_factory=dict)
    topics: dict[str, "Topic"] = field(default_factory=dict)


REGISTRY = Registry()
