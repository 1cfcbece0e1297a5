"""The permissions that Muster needs, and what happens without each."""

import discord

from rules.language import marked, tr

_NEEDED = {
    "view_channel": marked(
        "Without View Channel, I cannot see reactions, so use the Confirm button."
    ),
    "send_messages": marked(
        "Without Send Messages, I cannot post a secret card, or answer a reaction."
    ),
    "send_messages_in_threads": marked(
        "Without Send Messages in Threads, I cannot post a secret card, or answer a reaction."
    ),
    "embed_links": marked(
        "Without Embed Links, a card turns into plain text when a reaction confirms it."
    ),
    "read_message_history": marked(
        "Without Read Message History, I cannot add ✅, or see one given while I was offline."
    ),
    "add_reactions": marked(
        "Without Add Reactions, I cannot add ✅, so add your own or press Confirm."
    ),
}
INVITE = discord.Permissions(**dict.fromkeys(_NEEDED, True))


def invite_link(application: int) -> str:
    """The link that adds the bot to a server, with just the permissions that it needs."""
    return discord.utils.oauth_url(application, permissions=INVITE)


def in_channel(client: discord.Client, guild: int, channel: int) -> discord.Permissions:
    """The bot's permissions. In a channel that it knows nothing of, it can only try."""
    server = client.get_guild(guild)
    place = server.get_channel_or_thread(channel) if server else None
    if (
        place is None
        or place.guild.me is None
        or (isinstance(place, discord.Thread) and not place.parent)
    ):
        return INVITE
    return place.permissions_for(place.guild.me)


def may_read(client: discord.Client, guild: int, channel: int) -> bool:
    """Whether the bot may fetch a channel's messages. A voice channel needs Connect too."""
    may = in_channel(client, guild, channel)
    return may.read_message_history and not _unconnected(client.get_channel(channel), may)


def way_in(interaction: discord.Interaction) -> str:
    """How to let the bot into the place where this was asked, if it cannot see it."""
    channel, guild = interaction.channel, interaction.guild
    private = isinstance(channel, discord.Thread) and channel.is_private()
    if not interaction.app_permissions.view_channel:
        return tr("To let me in, an admin can give me View Channel here.")
    if private and guild and not guild.get_thread(interaction.channel_id or 0):
        return tr("To let me in, mention me in this thread.")
    return ""


def lacking(may: discord.Permissions, apart_from: str = "") -> list[str]:
    """A sentence for each permission that the bot needs and does not have, `apart_from` for one."""
    return [
        tr(sentence)
        for flag, sentence in _NEEDED.items()
        if flag != apart_from and not (may.administrator or getattr(may, flag))
    ]


def lacking_here(interaction: discord.Interaction) -> list[str]:
    """A sentence for each permission that the bot lacks in an interaction's channel."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    other = "send_messages" if in_thread else "send_messages_in_threads"
    sentences = lacking(interaction.app_permissions, apart_from=other)
    if _unconnected(interaction.channel, interaction.app_permissions):
        sentences.append(
            tr(
                "Without Connect, I cannot read this voice channel's chat, so I miss a ✅ given "
                "while I am offline."
            )
        )
    return sentences


def _unconnected(channel: object, may: discord.Permissions) -> bool:
    voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return voice and not (may.administrator or may.connect)
