"""Which commands are a game's, and telling people how to get those that their server lacks."""

import re
from collections.abc import Mapping
from functools import cache

from bot.core import server_games
from bot.core.feature import Feature
from bot.model.registry import Registry
from bot.model.report import Line
from bot.model.rulings import GAMES, games_in
from bot.store import servers
from bot.store.database import Transaction
from rules.errors import listing
from rules.language import tr, tr_n

_COMMAND = re.compile(r"(?<![\w/])/([\w-]+)")


@cache
def games(registry: Registry) -> Mapping[str, str]:
    """The game of each top-level command that belongs to one."""
    found = {}
    for feature in registry.every(Feature):
        if feature.sheet:
            for cog in (cog_type() for cog_type in feature.cogs):
                for command in [cog.app_command] if cog.app_command else cog.get_app_commands():
                    found[command.name] = feature.sheet.TAG
    return found


def named_in(registry: Registry, text: str) -> list[str]:
    """The games' commands that a text sends people to."""
    return [name for name in dict.fromkeys(_COMMAND.findall(text)) if name in games(registry)]


def how_to_list(tx: Transaction, registry: Registry, guild: int, text: str) -> Line | None:
    """How to get the commands in a text, if the server does not list them all."""
    if not (named := named_in(registry, text)):
        return None
    game_of, played = games(registry), server_games.played(tx, registry, guild)
    if not (lacking := [name for name in named if game_of[name] not in played]):
        return None
    # The new value takes the place of the old, and so must repeat it.
    wanted = {game_of[name] for name in lacking}
    for campaign in servers.choices(tx, guild):
        wanted |= games_in(campaign.games, game_of.values())
    told = tr_n(
        "This server does not list {commands}, since it does not play that game.",
        "This server does not list {commands}, since it does not play their game.",
        len(lacking),
        commands=listing([f"/{name}" for name in lacking], most=len(lacking)),
    )
    return Line(
        text=f"{told} {tr('A GM can add the game:')}",
        code=f"/campaign set setting:{GAMES} value:{', '.join(sorted(wanted))}",
    )
