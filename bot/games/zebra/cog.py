"""/zebra."""

from discord.ext import commands

from bot.discord_io.commands import opens
from bot.games.zebra.check import Check
from bot.games.zebra.contest import Contest
from bot.games.zebra.coordination import Coordinated, Led, Strategic
from bot.games.zebra.fight import Fight, Melee
from bot.games.zebra.group import Cumulated


class Zebra(commands.GroupCog, name="zebra"):
    """Zebra Island: group actions, checks and fights."""

    cumulated = opens("cumulated", Cumulated, "Everyone pushes on one thing, and one roll decides")
    lead = opens("lead", Led, "A leader's roll gives every member one modifier")
    coordinated = opens("coordinated", Coordinated, "Each member rolls for their own modifier")
    strategic = opens("strategic", Strategic, "A leader's roll, and then each member's own")
    check = opens("check", Check, "One character's roll, at once, with any carried modifier")
    fight = opens("fight", Fight, "One exchange of blows, in which both sides can be hurt")
    melee = opens("melee", Melee, "Many fights on one card: the two sides pair off in order")
    contest = opens("contest", Contest, "Two sides strive, and nobody is hurt")
