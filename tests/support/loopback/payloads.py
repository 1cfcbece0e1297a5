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


TABLE, HIDDEN, PRIVATE_THREAD, THREAD, VOICE = 1, 3, 4, 5, 6
"""A server's places, by what they add to its id.

The bot cannot see the second and the third, and lacks Connect in the last.
"""


def channel_of(guild):
    return guild + TABLE


def guild_of(channel_id):
    return int(channel_id) // 16 * 16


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


def channel(guild, place=TABLE, *, archived=False):
    found = {"id": str(guild + place), "guild_id": str(guild), "type": 0, "name": "table"}
    if place in {PRIVATE_THREAD, THREAD}:
        times = {"auto_archive_duration": 60, "archive_timestamp": EPOCH}
        return found | {
            "type": 11 if place == THREAD else 12,
            "parent_id": str(channel_of(guild)),
            "owner_id": "1",
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": {"archived": archived, **times},
        }
    if place == VOICE:
        found |= {"type": 2, "bitrate": 64_000, "user_limit": 0}
    unseen = {"id": str(BOT), "type": 1, "allow": "0", "deny": str(1 << 10)}
    return found | {"position": place, "permission_overwrites": [unseen] * (place == HIDDEN)}


def guild(guild_id):
    roles = {guild_id: PLAYER_RIGHTS, guild_id + 2: GM_RIGHTS}
    return {
        "id": str(guild_id),
        "name": "Loopback",
        "owner_id": "899",
        "member_count": 1,
        "unavailable": False,
        "members": [member(guild_id, BOT)],
        "channels": [channel(guild_id), channel(guild_id, HIDDEN), channel(guild_id, VOICE)],
        "threads": [channel(guild_id, THREAD)],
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


def interaction(interaction_id, kind, where, user_id, data):
    guild_id = guild_of(where)
    where = channel_of(guild_id) if where == guild_id else where
    return {
        "id": str(interaction_id),
        "token": str(interaction_id),
        "application_id": str(BOT),
        "type": kind,
        "version": 1,
        "guild_id": str(guild_id),
        "guild": {"id": str(guild_id), "locale": "en-US", "features": []},
        "channel": channel(guild_id, where - guild_id),
        "channel_id": str(where),
        "authorizing_integration_owners": {"0": str(guild_id)},
        "member": member(guild_id, user_id),
        "app_permissions": str(0 if where - guild_id == HIDDEN else PLAYER_RIGHTS.value),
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
    files, users = {}, {}
    for option in (each for each in given if each["type"] == 11):
        a_user = "username" in option["value"]
        option["type"] = 6 if a_user else 11
        (users if a_user else files)[option["value"]["id"]] = option["value"]
        option["value"] = option["value"]["id"]
    top, _, sub = name.partition(" ")
    inner = [{"name": sub, "type": 1, "options": given}] if sub else given
    return {
        "id": "1",
        "name": top,
        "type": 1,
        "options": inner,
        "resolved": {"attachments": files, "users": users},
    }
