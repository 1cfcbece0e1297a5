"""The floor: the least that discord.py and aiosqlite can do to make Muster's requests.

It reads one row where Muster reads, and makes one durable commit wherever Muster commits.
"""

import asyncio
import os
from collections.abc import Awaitable, Callable

import aiosqlite
import discord
from discord import app_commands

Edit = Callable[..., Awaitable[object]]

client = discord.AutoShardedClient(
    intents=discord.Intents(guilds=True, guild_reactions=True), max_messages=None
)
tree = app_commands.CommandTree(client)
sheet, zebra, counter, battle = groups = [
    app_commands.Group(name=name, description=name)
    for name in ("sheet", "zebra", "counter", "battle")
]
for group in groups:
    tree.add_command(group)
db: aiosqlite.Connection
rounds: set[int] = set()
"""The messages that are a battle's first round."""
OPEN = 0xE0A526
LABELS = ("Roll", "Confirm", "Join", "Details", "Manage")
NAMES = "SELECT name, body FROM things WHERE campaign = 1 AND family = 'character' AND gone = 0"


def message(text: str, buttons: int, colour: int | None = None) -> dict[str, object]:
    """An embed with some buttons."""
    view = discord.ui.View()
    for label in LABELS[:buttons]:
        view.add_item(discord.ui.Button(label=label, custom_id=label))
    view.stop()
    return {"embed": discord.Embed(title="Floor", description=text, colour=colour), "view": view}


async def commit() -> None:
    """One durable write."""
    await db.execute_fetchall("INSERT INTO floor VALUES (zeroblob(500))")


@client.event
async def setup_hook() -> None:
    """Open the database, and listen for the first two buttons of any message."""
    global db  # noqa: PLW0603
    db = await aiosqlite.connect(os.environ["MUSTER_DATABASE"], isolation_level=None)
    await db.executescript("PRAGMA synchronous = FULL; CREATE TABLE IF NOT EXISTS floor (body)")
    for label, callback in (("Roll", press_roll), ("Confirm", press_confirm)):
        button = discord.ui.Button(custom_id=label)
        button.callback = callback
        client.add_view(discord.ui.View(timeout=None).add_item(button))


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


@tree.command()
async def roll(interaction: discord.Interaction, dice: str) -> None:
    """Commit, post, and commit."""
    await commit()
    await interaction.response.send_message(**message("Rolled " * 7, 3))
    await commit()


@counter.command()
async def change(interaction: discord.Interaction, amounts: str) -> None:
    """Commit, and post."""
    await commit()
    await interaction.response.send_message(**message("Gold " * 7, 0))


@zebra.command()
async def strategic(
    interaction: discord.Interaction, leader: str, members: str, mastery: str
) -> None:
    """Open a card."""
    await open_card(interaction)


@tree.command()
async def call(interaction: discord.Interaction, roll: str, members: str, target: str) -> None:
    """Open a card."""
    await open_card(interaction)


@battle.command()
async def start(
    interaction: discord.Interaction, members: str, opponents: str, mastery: str
) -> None:
    """Open a card that another will follow."""
    rounds.add(await open_card(interaction))


async def open_card(interaction: discord.Interaction) -> int:
    """Commit, post, and settle the card in. Give its message's id."""
    await commit()
    sent = await interaction.response.send_message(**message("Waiting " * 60, 5, OPEN))
    channel = client.get_partial_messageable(interaction.channel_id)
    await settle_in(channel.get_partial_message(sent.message_id))
    return sent.message_id


async def settle_in(card: discord.PartialMessage) -> None:
    """Commit, and add two reactions."""
    await commit()
    for emoji in "✅❌":
        await card.add_reaction(emoji)


async def press_roll(interaction: discord.Interaction) -> None:
    """Commit, edit, and commit."""
    await commit()
    await interaction.response.edit_message(**message("Waiting " * 30, 5, OPEN))
    await commit()


async def press_confirm(interaction: discord.Interaction) -> None:
    """Confirm a card, and edit it as the answer."""
    await confirm(interaction.channel_id, interaction.message.id, interaction.response.edit_message)


@client.event
async def on_raw_reaction_add(event: discord.RawReactionActionEvent) -> None:
    """Confirm a card."""
    card = client.get_partial_messageable(event.channel_id).get_partial_message(event.message_id)
    await confirm(event.channel_id, event.message_id, card.edit)


async def confirm(channel_id: int, card: int, edit: Edit) -> None:
    """Commit, and show the result. A battle's next round is posted meanwhile."""
    await commit()
    channel = client.get_partial_messageable(channel_id)
    if card in rounds:
        await asyncio.gather(show_result(channel, card, edit), post_round(channel))
    else:
        await show_result(channel, card, edit)


async def show_result(channel: discord.PartialMessageable, card: int, edit: Edit) -> None:
    """Edit, look for later messages, and commit."""
    await edit(**message("Confirmed " * 80, 3))
    async for _ in channel.history(limit=1, after=discord.Object(card)):
        pass
    await commit()


async def post_round(channel: discord.PartialMessageable) -> None:
    """Post, and settle the card in."""
    await settle_in(await channel.send(**message("Waiting " * 50, 5, OPEN)))


client.run(os.environ["MUSTER_TOKEN"], log_handler=None)
