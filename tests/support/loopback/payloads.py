"""Discord's JSON, with no more fields than discord.py reads."""

import discord

BOT = 900
TOKEN = "loopback.not-a.secret"
EPOCH = "2026-01-01T00:00:00+00:00"
PLAYER_RIGHTS = discord.Permissions.text() & ~discord.Permissions(manage_messages=True)
PLAYER_RIGHTS.view_channel = True
GM_RIGHTS = PLAYER_RIGHTS | discord.Permissions(manage_guild=True, manage_channels=True)
GMS = range(1, 10)
"""Users with these ids have the role that gives Manage Server."""


def channel_of(guild):
    return guild + 1


def user(user_id):
    name = f"user{user_id}"
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None} | (
        {"bot": True} if user_id == BOT else {}
    )


def application():
    return {
        **dict.fromkeys(("name", "description", "verify_key"), "Muster"),
        **dict.fromkeys(("bot_public", "bot_require_code_grant"), False),
        "id": str(BOT),
        "icon": None,
        "owner": user(1),
    }


def member(guild, user_id):
    gm = user_id in GMS
    return {
        "user": user(user_id),
        "roles": [str(guild + 2)] if gm else [],
        "permissions": str((GM_RIGHTS if gm else PLAYER_RIGHTS).value),
        "joined_at": EPOCH,
        "flags": 0,
    }


def channel(guild):
    return {"id": str(channel_of(guild)), "type": 0, "name": "table", "position": 0}


def guild(guild_id):
    roles = {guild_id: PLAYER_RIGHTS, guild_id + 2: GM_RIGHTS}
    return {
        "id": str(guild_id),
        "name": "Loopback",
        "owner_id": "899",
        "member_count": 1,
        "unavailable": False,
        "members": [member(guild_id, BOT)],
        "channels": [channel(guild_id)],
        "roles": [
            {"id": str(role), "name": "role", "permissions": str(rights.value), "colors": {}}
            for role, rights in roles.items()
        ],
    }


def message(message_id, channel_id):
    return {
        **dict.fromkeys(("embeds", "components", "attachments", "mentions", "mention_roles"), ()),
        **dict.fromkeys(("tts", "mention_everyone", "pinned"), False),
        "id": str(message_id),
        "channel_id": str(channel_id),
        "author": user(BOT),
        "content": "",
        "timestamp": EPOCH,
        "edited_timestamp": None,
        "type": 0,
        "flags": 0,
    }


def interaction(interaction_id, kind, guild_id, user_id, data):
    return {
        "id": str(interaction_id),
        "token": str(interaction_id),
        "application_id": str(BOT),
        "type": kind,
        "version": 1,
        "guild_id": str(guild_id),
        "channel": channel(guild_id),
        "channel_id": str(channel_of(guild_id)),
        "member": member(guild_id, user_id),
        "app_permissions": str(PLAYER_RIGHTS.value),
        "attachment_size_limit": 10 * 2**20,
        "data": data,
    }


def command(name, options, focused=None):
    """The data of `/zebra lead`, with options whose Python types give their kinds."""
    kinds = {str: 3, int: 4, bool: 5}
    given = [
        {"name": key, "type": kinds.get(type(value), 11), "value": value, "focused": key == focused}
        for key, value in options.items()
    ]
    files = {}
    for option in (each for each in given if each["type"] == 11):
        files[option["value"]["id"]] = option["value"]
        option["value"] = option["value"]["id"]
    top, _, sub = name.partition(" ")
    inner = [{"name": sub, "type": 1, "options": given}] if sub else given
    return {"id": "1", "name": top, "type": 1, "options": inner, "resolved": {"attachments": files}}
