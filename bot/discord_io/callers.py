"""Who is asking, from what Discord says of them."""

from functools import partial

import discord

from bot.model.action import Address, Location
from bot.model.campaign import OPEN, Caller
from bot.model.voice import Voice, code_of
from rules.errors import Refusal
from rules.language import tr


def of_interaction(interaction: discord.Interaction) -> Caller:
    """Whoever typed a command or pressed a control."""
    member, channel, pressed = interaction.user, interaction.channel, interaction.message
    if not isinstance(member, discord.Member) or channel is None:
        raise Refusal(tr("I keep each server's campaigns apart, so please ask me in your server."))
    home = channel.parent_id if isinstance(channel, discord.Thread) else channel.id
    parent = member.guild.get_channel(home)
    if not parent and isinstance(channel, discord.Thread):
        raise Refusal(tr("Discord has not yet told me about this channel. Try again in a minute."))
    return Caller(
        guild=member.guild.id,
        channel=channel.id,
        home=home,
        category=getattr(parent or channel, "category_id", None),
        user=member.id,
        name=member.display_name,
        roles=_roles(member),
        manages_server=interaction.permissions.manage_guild,
        manages_channel=interaction.permissions.manage_channels,
        pressed=pressed.id if pressed and not pressed.flags.ephemeral else None,
        language=voice_of(interaction).language,
        room=_room(parent, channel),
        can_see=partial(_can_see, member),
    )


def voice_of(interaction: discord.Interaction) -> Voice:
    """How to answer until the campaign is known: in the server's language, or else the asker's."""
    guild = interaction.guild
    locale = guild.preferred_locale if guild else interaction.locale
    return Voice(code_of(str(locale)))


def of_member(member: discord.Member, channel: int) -> Caller:
    """Whoever reacted to a card. The card itself says which campaign it is."""
    return Caller(
        guild=member.guild.id,
        channel=channel,
        home=channel,
        category=None,
        user=member.id,
        name=member.display_name,
        roles=_roles(member),
        manages_server=member.guild_permissions.manage_guild,
    )


def nobody(address: Address, place: Location) -> Caller:
    """The caller of what the bot does unasked."""
    return Caller(address.guild, place.channel, place.channel, None, user=0, name="Muster")


def _room(home: discord.abc.GuildChannel | None, place: discord.abc.Snowflake) -> int:
    """The channel or private thread that decides who can see a place, unless everyone can."""
    if not home or (isinstance(place, discord.Thread) and place.is_private()):
        return place.id
    shuts_out = any(rights.view_channel is False for rights in home.overwrites.values())
    everyone = home.permissions_for(home.guild.default_role).view_channel
    return OPEN if everyone and not shuts_out else home.id


def _can_see(member: discord.Member, room: int) -> bool | None:
    channel = member.guild.get_channel(room)
    return channel.permissions_for(member).view_channel if channel else None


def _roles(member: discord.Member) -> frozenset[int]:
    return frozenset(role.id for role in member.roles)
