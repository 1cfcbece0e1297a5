"""/campaign."""

from typing import Annotated

import discord
from discord.ext import commands

from bot.core import campaigns as table
from bot.core.edits import told
from bot.core.prompts import Ask
from bot.discord_io.commands import command
from bot.discord_io.uploads import Upload
from bot.features.campaigns import cards, controls
from bot.features.campaigns import export as archive
from bot.model.registry import REGISTRY
from bot.model.reply import Note, Reply
from bot.model.report import Line, Tag
from bot.store import campaigns, things
from bot.store.request import Scope
from rules.names import Names

Channel = discord.app_commands.AppCommandChannel


async def _campaigns(scope: Scope, typed: str) -> list[str]:
    known = await campaigns.in_guild(scope.tx, scope.caller.guild)
    return Names("campaign", (each.name for each in known)).containing(typed)


async def _settings(scope: Scope, typed: str) -> list[str]:
    return Names("setting", REGISTRY.settings).containing(typed)


class Campaigns(commands.GroupCog, name="campaign"):
    """Campaigns, GMs and house rulings."""

    @command()
    async def create(self, scope: Scope, name: Annotated[str, Ask("The campaign's name")]) -> Reply:
        """Start another campaign in this channel, with you as its GM."""
        campaign = await table.create(scope, name)
        return Note(
            [Line(campaign.name, "is now played in this channel."), *cards.gms(campaign)],
            public=True,
        )

    @command(reads=True)
    async def show(self, scope: Scope) -> Reply:
        """See this channel's campaign: its GMs, channels and house rulings."""
        places = await campaigns.places(scope)
        return cards.whole(scope.campaign, places, await things.rulings(scope))

    @command()
    async def link(
        self,
        scope: Scope,
        channel: Annotated[Channel | None, Ask("A channel or category. Default: this one")] = None,
        campaign: Annotated[
            str | None, Ask("The campaign it joins. Default: this channel's", _campaigns)
        ] = None,
    ) -> Reply:
        """GM: join a channel or a category to a campaign."""
        place = channel.id if channel else scope.caller.home
        may_manage = (
            channel.permissions.manage_channels if channel else scope.caller.manages_channel
        )
        joined = await table.link(scope, campaign, place, may_manage=may_manage)
        line = Line(joined.name, "is now played in", tags=(Tag("channel", (place,)),))
        return Note([line], public=True)

    @command()
    async def gm(
        self,
        scope: Scope,
        user: Annotated[discord.User | None, Ask("A person. Default: none")] = None,
        role: Annotated[discord.Role | None, Ask("Everyone with a role. Default: none")] = None,
        remove: Annotated[bool, Ask("Remove them instead. Default: add")] = False,
    ) -> Reply:
        """Add or remove a GM. Once one is named, only named GMs count, and you are named too."""
        await table.appoint(
            scope, user.id if user else None, role.id if role else None, remove=remove
        )
        return Note(cards.gms(scope.campaign), public=True)

    @command("set")
    async def rule(
        self,
        scope: Scope,
        setting: Annotated[str, Ask("Which one. /campaign show explains them", _settings)],
        value: Annotated[str, Ask("Its new value, or the word default")],
    ) -> Reply:
        """GM: change a house ruling or another setting."""
        return told(await table.rule(scope, setting, value), public=True)

    @command()
    async def export(self, scope: Scope) -> Reply:
        """GM: get the whole campaign as a file, to keep or to move."""
        scope.require_gm("export a campaign")
        warning = "It holds everything, secrets too. /campaign import reads it, on any server."
        return Note([Line(scope.campaign.name, warning)], file=await archive.export(scope))

    @command("import")
    async def bring_in(
        self,
        scope: Scope,
        file: Annotated[
            archive.Staged,
            Upload(
                "A file from /campaign export", permit=controls.may_import, unpack=archive.staged
            ),
        ],
        name: Annotated[str | None, Ask("What to call it. Default: the name that it had")] = None,
    ) -> Reply:
        """Start a campaign in this channel from an export."""
        return await controls.take_in(scope, file, name)

    @command()
    async def delete(self, scope: Scope) -> Reply:
        """GM: delete this campaign and all that is in it. I ask first."""
        return controls.ask_first(scope)
