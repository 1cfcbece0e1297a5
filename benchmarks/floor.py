"""The floor: the least that discord.py and aiosqlite can do to make Muster's requests.

It reads one row where Muster reads, and makes one durable commit wherever Muster commits.
"""

import os

import aiosqlite
import discord
from discord import app_commands

client = discord.AutoShardedClient(
    intents=discord.Intents(guilds=True, guild_reactions=True), max_messages=None
)
tree = app_commands.CommandTree(client)
sheet, zebra = (app_commands.Group(name=name, description=name) for name in ("sheet", "zebra"))
tree.add_command(sheet)
tree.add_command(zebra)
db: aiosqlite.Connection
NAMES = "SELECT name, body FROM things WHERE campaign = 1 AND family = 'character' AND gone = 0"


def message(text: str, buttons: int) -> dict[str, object]:
    """An embed with some buttons."""
    view = discord.ui.View()
    for number in range(buttons):
        view.add_item(discord.ui.Button(label="Confirm", custom_id=str(number)))
    view.stop()
    return {"embed": discord.Embed(title="Floor", description=text), "view": view}


async def commit() -> None:
    """One durable write."""
    await db.execute_fetchall("INSERT INTO floor VALUES (zeroblob(500))")


@client.event
async def setup_hook() -> None:
    """Open the database."""
    global db  # noqa: PLW0603
    db = await aiosqlite.connect(os.environ["MUSTER_DATABASE"], isolation_level=None)
    await db.executescript("PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS floor (body)")


@sheet.command()
async def show(interaction: discord.Interaction, character: str) -> None:
    """Read a row, and send it."""
    [(_, body)] = await db.execute_fetchall(f"{NAMES} AND key = ?", (character.lower(),))
    await interaction.response.send_message(**message(body, 1), ephemeral=True)


@show.autocomplete("character")
async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Read 25 names."""
    rows = await db.execute_fetchall(f"{NAMES} AND key >= ? LIMIT 25", (typed,))
    return [app_commands.Choice(name=name, value=name) for name, _ in rows]


@zebra.command()
async def strategic(
    interaction: discord.Interaction, leader: str, members: str, mastery: str
) -> None:
    """Commit, post, commit, and add two reactions."""
    await commit()
    sent = await interaction.response.send_message(**message("Waiting " * 60, 5))
    await commit()
    card = client.get_partial_messageable(interaction.channel_id).get_partial_message(
        sent.message_id
    )
    for emoji in "✅❌":
        await card.add_reaction(emoji)


@client.event
async def on_raw_reaction_add(event: discord.RawReactionActionEvent) -> None:
    """Commit, edit, look for later messages, and commit."""
    await commit()
    channel = client.get_partial_messageable(event.channel_id)
    await channel.get_partial_message(event.message_id).edit(**message("Confirmed " * 80, 3))
    async for _ in channel.history(limit=1, after=discord.Object(event.message_id)):
        pass
    await commit()


client.run(os.environ["MUSTER_TOKEN"], log_handler=None)
