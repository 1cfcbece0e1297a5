"""/bind."""

from discord.ext import commands

from bot.discord_io.commands import opens
from bot.games.bind.actions import Check, GroupRoll, TeamRoll


class Bind(commands.GroupCog, name="bind"):
    """BIND: group rolls, team rolls and checks."""

    group = opens("group", GroupRoll, "One roll for all, and the weakest decides: as for sneaking")
    team = opens("team", TeamRoll, "Each helper adds less than the last: as for lifting")
    check = opens("check", Check, "One character's roll, at once")
