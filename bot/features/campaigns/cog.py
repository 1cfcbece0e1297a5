"""/campaign."""

from typing import Annotated

import discord
from discord.ext import commands

from bot.cards.phrases import about
from bot.core import campaigns as table
from bot.core import known_games, taking_on
from bot.core.edits import told
from bot.core.prompts import Prompt
from bot.discord_io import uploads
from bot.discord_io.commands import command
from bot.discord_io.uploads import Upload
from bot.features.campaigns import cards, controls
from bot.features.campaigns import export as archive
from bot.model.reply import Message, Reply
from bot.model.report import Line, Tag
from bot.model.rulings import Setting
from bot.store import campaigns, names, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr
from rules.names import Names

Channel = discord.app_commands.AppCommandChannel


def _campaigns(request: Request, typed: str) -> list[str]:
    known = campaigns.in_guild(request.tx, request.caller.guild)
    return Names(tr("campaign"), (campaign.name for campaign in known)).containing(typed)


def _settings(request: Request, typed: str) -> list[str]:
    return Names(tr("setting"), request.registry.named(Setting)).containing(typed)


def _games(request: Request, typed: str) -> list[str]:
    found = known_games.names(request.registry).containing(typed)
    return [game.title for game in known_games.every(request.registry) if game.title in found]


class Campaigns(commands.GroupCog, name="campaign"):
    """Campaigns, GMs and house rulings."""

    @command()
    def create(
        self, request: Request, name: Annotated[str, Prompt("The campaign's name")]
    ) -> Reply:
        """Start another campaign in this channel, with you as its GM."""
        campaign = table.create(request, name)
        return Message(
            [
                about(
                    campaign.name, tr("{name} is now played in this channel.", name=campaign.name)
                ),
                *cards.gms(campaign),
            ],
            public=True,
        )

    @command(reads=True)
    def show(self, request: Request) -> Reply:
        """See this channel's campaign: its GMs, channels and house rulings."""
        places = campaigns.places(request)
        return cards.whole(request.campaign, places, things.rulings(request), names.tags(request))

    @command()
    def link(
        self,
        request: Request,
        channel: Annotated[
            Channel | None, Prompt("A channel or category. Default: this one")
        ] = None,
        campaign: Annotated[
            str | None, Prompt("The campaign it joins. Default: this channel's", _campaigns)
        ] = None,
    ) -> Reply:
        """GM: join a channel or a category to a campaign."""
        place = channel.id if channel else request.caller.home
        may_manage = (
            channel.permissions.manage_channels if channel else request.caller.manages_channel
        )
        joined = table.link(request, campaign, place, may_manage=may_manage)
        line = about(
            joined.name,
            tr("{name} is now played in", name=joined.name),
            tags=(Tag("channel", (place,)),),
        )
        return Message([line], public=True)

    @command()
    def gm(
        self,
        request: Request,
        user: Annotated[discord.User | None, Prompt("A person. Default: none")] = None,
        role: Annotated[discord.Role | None, Prompt("Everyone with a role. Default: none")] = None,
        remove: Annotated[bool, Prompt("Remove them instead. Default: add")] = False,
    ) -> Reply:
        """Add or remove a GM. Once one is named, only named GMs count, and you are named too."""
        table.appoint(request, user.id if user else None, role.id if role else None, remove=remove)
        return Message(cards.gms(request.campaign), public=True)

    @command("set")
    def rule(
        self,
        request: Request,
        setting: Annotated[str, Prompt("Which one. /campaign show explains them", _settings)],
        value: Annotated[str, Prompt("Its new value, or the word default")],
    ) -> Reply:
        """GM: change a house ruling or another setting."""
        return told(table.rule(request, setting, value), public=True)

    @command()
    def game(
        self,
        request: Request,
        name: Annotated[
            str | None, Prompt("A game that I know. Default: get the game's file to edit", _games)
        ] = None,
        file: Annotated[
            str | None,
            uploads.game_file("A game file of your own. Default: none", taking_on.require_gm),
        ] = None,
    ) -> Reply:
        """GM: choose the campaign's game, or teach me yours with a file."""
        taking_on.require_gm(request)
        if name and file is not None:
            raise Refusal(tr("Give either a name or a file, not both."))
        if name:
            return taking_on.choose(request, known_games.named(request.registry, name))
        if file is None:
            return cards.game_file(things.rulings(request))
        return taking_on.propose(request, file)

    @command(reads=True)
    def export(self, request: Request) -> Reply:
        """GM: get the whole campaign as a file, to keep or to move."""
        request.require_gm(tr("Only a GM may export a campaign."))
        warning = tr("It holds everything, secrets too. /campaign import reads it, on any server.")
        return Message([Line(request.campaign.name, warning)], file=archive.export(request))

    @command("import")
    def bring_in(
        self,
        request: Request,
        file: Annotated[
            archive.Staged,
            Upload(
                "A file from /campaign export", permit=controls.may_import, unpack=archive.staged
            ),
        ],
        name: Annotated[
            str | None, Prompt("What to call it. Default: the name that it had")
        ] = None,
    ) -> Reply:
        """Start a campaign in this channel from an export."""
        return controls.take_in(request, file, name)

    @command()
    def delete(self, request: Request) -> Reply:
        """GM: delete this campaign and all that is in it. I ask first."""
        return controls.ask_first(request)
