"""The real bot on simcord, driven the way people drive it."""

import random
import re
import sqlite3
from collections import deque
from contextlib import asynccontextmanager, closing

import discord
import simcord
from simcord.builders import ChannelHandle

from bot.cards import signs, text
from bot.discord_io.client import Muster
from tests.support.games import REGISTRY, needed_by
from tests.support.shortcuts import new_database

SIGNS = "|".join(it for name, it in vars(signs).items() if re.fullmatch("(?!DIE)[A-Z]+", name))


class Scripted(random.Random):
    """Gives the faces that a test has lined up, and after those seeded ones."""

    def __init__(self):
        super().__init__(1)
        self.faces = deque()

    def choices(self, population, *, k):
        lined_up = [self.faces.popleft() for _ in range(min(k, len(self.faces)))]
        return lined_up + super().choices(population, k=k - len(lined_up))


def readable(markdown):
    """Roughly what Discord shows, as it would be read aloud. `Post.raw` has the signs and bars."""
    text = re.sub(
        r"\\(.)|[*`\u200b]|^> |^## ", lambda found: found[1] or "", markdown, flags=re.MULTILINE
    )
    text = re.sub(rf"(?m)^({SIGNS})+ |[▰▱]+ ", "", text.replace("\N{NO-BREAK SPACE}", " "))
    return text.replace(signs.DIE, "rolls")


def raw(content, embeds):
    """All of a message's markdown. A footer has none, so it is escaped as the rest is."""
    parts = [content]
    for embed in embeds:
        parts += [embed.title, embed.description]
        parts += (it for field in embed.fields for it in (field.name, field.value))
        parts.append(embed.footer.text and text.plain(embed.footer.text))
    return "\n".join(filter(None, parts))


class Post:
    """A message, as it now stands."""

    def __init__(self, channel, message_id):
        self.channel, self.id = channel, message_id

    @property
    def stored(self):
        return self.channel._env.backend.get_message(self.channel.id, self.id)

    @property
    def message(self):
        return simcord.results.to_discord_message(self.channel._env, self.stored)

    @property
    def raw(self):
        message = self.message
        return raw(message.content, message.embeds)

    @property
    def text(self):
        return readable(self.raw)

    @property
    def private(self):
        return self.message.flags.ephemeral

    @property
    def controls(self):
        rows = self.stored.components
        return {
            it.get("label") or it["placeholder"]: it for row in rows for it in row["components"]
        }

    @property
    def buttons(self):
        return [label for label, control in self.controls.items() if "options" not in control]

    @property
    def reactions(self):
        return [str(reaction.emoji) for reaction in self.message.reactions]

    async def file(self):
        return await self.message.attachments[0].read()

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return self.text


class Answer:
    """All that one command or press brought."""

    def __init__(self, channel, result, before):
        assert result.acknowledged
        self.result = result
        self.posts = [post for post in posts(channel) if post.id not in before]
        if result.response and result.response.id in before:
            self.posts.insert(0, Post(channel, result.response.id))
        self.text = "\n".join(post.text for post in self.posts)
        assert all(len(post.buttons) <= 5 for post in self.posts if not post.private), self

    @property
    def card(self):
        return next(post for post in self.posts if not post.private)

    @property
    def note(self):
        return next(post for post in self.posts if post.private)

    @property
    def form(self):
        boxes = (label["component"] for label in self.result.modal["components"])
        return {box["custom_id"]: box.get("value") or "" for box in boxes if "options" not in box}

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return self.text


def posts(channel):
    return [
        Post(channel, each) for each in sorted(channel._env.backend.messages.get(channel.id, {}))
    ]


class Person:
    """A member of the server, in one channel."""

    def __init__(self, table, actor, channel):
        self.table, self.actor, self.channel = table, actor, channel
        self.id, self.mention = actor.id, actor.mention

    def within(self, channel):
        return Person(self.table, self.actor, channel)

    async def do(self, command, **options):
        needed_by(command, options)
        options = {key: it.actor if isinstance(it, Person) else it for key, it in options.items()}
        return await self._answer(self.channel, self.actor.slash(self.channel, command, **options))

    async def opens(self, command, **options):
        answer = await self.do(command, **options)
        assert not answer.text.startswith("⚠️"), answer
        return answer.card

    async def press(self, post, label):
        post = post.note if isinstance(post, Answer) else post
        return await self._answer(post.channel, self.actor.click(post.message, label=label))

    async def choose(self, post, menu, *labels):
        post = post.note if isinstance(post, Answer) else post
        control = post.controls[menu]
        values = {option["label"]: option["value"] for option in control["options"]}
        chosen = [values[label] for label in labels]
        act = self.actor.select(post.message, chosen, custom_id=control["custom_id"])
        return await self._answer(post.channel, act)

    async def fill(self, answer, values=None, /, **more):
        typed = answer.form | (values or {}) | more
        return await self._answer(self.channel, self.actor.submit_modal(answer.result, typed))

    async def manage(self, card, label):
        return await self.press(await self.press(card, "Manage…"), label)

    async def reach(self, card, label):
        """Press a button, whether the card has room for it or it is under Manage."""
        return await (self.press if label in card.controls else self.manage)(card, label)

    async def adjust(self, card, form, **values):
        return await self.fill(await self.manage(card, form), **values)

    async def react(self, card, emoji="✅"):
        """React, and give the text of whatever the bot posts in answer."""
        before = len(posts(card.channel))
        await self.actor.react(card.message, emoji)
        return "\n".join(post.text for post in posts(card.channel)[before:])

    async def unreact(self, card, emoji="✅"):
        await self.actor.unreact(card.message, emoji)

    async def complete(self, command, option, typed=""):
        needed_by(command, {})
        choices = await self.actor.autocomplete(self.channel, command, option, typed)
        assert all(choice["name"] == choice["value"] for choice in choices)
        return [choice["value"] for choice in choices]

    async def all_pages(self, answer):
        pages = [answer.text]
        while "More ▶" in answer.note.controls:
            answer = await self.press(answer, "More ▶")
            pages.append(answer.text)
        return "\n".join(pages)

    async def _answer(self, channel, act):
        before = {post.id for post in posts(channel)}
        return Answer(channel, await act, before)


class Table:
    """A server with one channel. Its GM has Manage Server."""

    def __init__(self, env, path, chance):
        self.env, self.path, self.chance = env, path, chance
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        rights = discord.Permissions(manage_guild=True, manage_channels=True)
        self.admins = self.guild.create_role("Admins", permissions=rights)
        self.gm = self.person("gm", self.admins)
        self.ann, self.bo, self.cy = map(self.person, ("ann", "bo", "cy"))

    def person(self, name, *roles, bot=False):
        actor = self.guild.add_member(self.env.create_user(name, bot=bot), roles=list(roles))
        return Person(self, actor, self.channel)

    async def another_server(self):
        other = Table(self.env, self.path, self.chance)
        await self.env.settle()
        return other

    def dice(self, *faces):
        self.chance.faces.extend(faces)

    async def sheet(self, name, stats, player=None, **options):
        """Make a player's character, or with no player an NPC."""
        person, npc = player or self.gm, player is None
        answer = await person.do("sheet create", name=name, stats=stats, npc=npc, **options)
        assert "New sheet" in answer, answer

    async def introduce(self, npcs):
        """Show NPCs on a board, so that players may name them."""
        await self.gm.press(await self.gm.do("counter show", on=npcs), "Post as a board")

    def restricted(self, name, *readers):
        """A channel that only the GM, the bot and these people can see."""
        allow, bot = discord.PermissionOverwrite(view_channel=True), self.env.bot.user
        rights = {self.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
        rights |= dict.fromkeys([bot, self.admins, *(reader.actor for reader in readers)], allow)
        return self.guild.create_text_channel(name, overwrites=rights)

    def thread(self, parent, *, private=False):
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        made = self.env.backend.create_thread(parent.id, "aside", self.gm.id, type=kind.value)
        return ChannelHandle(self.env, self.guild, made)

    async def shown(self, name):
        return (await self.gm.do("sheet show", character=name)).text

    async def restart(self, meanwhile=lambda: None):
        """Stop the bot, let things happen that it is not told of, and start another."""
        await self.env.bot.dispatcher.database.close()
        backend = self.env.backend
        backend.emit = lambda *_, **__: None
        meanwhile()
        del backend.emit
        await self.env.restart_bot(Muster(REGISTRY, self.path, shards=1, chance=self.chance))
        await self.env.settle()

    def sql(self, query, *values):
        with closing(sqlite3.connect(self.path)) as db, db:
            return db.execute(query, values).fetchall()

    def labels(self, campaign=None, condition="NOT undone"):
        """What to type to undo each entry, by its id."""
        rows = self.sql(
            f"SELECT id, action FROM journal WHERE campaign = ifnull(?, campaign) AND {condition}",
            campaign,
        )
        return {key: f"#{number}" if number else f"edit {key}" for key, number in sorted(rows)}

    def stored(self):
        """All that a refusal must leave as it was."""
        things = self.sql("SELECT campaign, id, body FROM things WHERE id OR body != '{}'")
        return things, *(self.sql(f"SELECT body FROM {it}") for it in ("actions", "journal"))

    async def refuses(self, act, message):
        """Check that something gets one private message, and changes nothing."""
        before = self.stored()
        answer = await act
        assert [post.private for post in answer.posts] == [True], answer
        assert answer.text.startswith("⚠️"), answer
        assert re.search(message, answer.text), answer
        assert self.stored() == before
        return answer


@asynccontextmanager
async def seated(path):
    if not path.exists():
        path.write_bytes(new_database())
    chance = Scripted()
    # Most tests may type a command that their server does not list. Others set `strict_sync`.
    env = simcord.Env(Muster(REGISTRY, path, shards=1, chance=chance), strict_sync=False)
    await env.start()
    try:
        table = Table(env, path, chance)
        await env.settle()
        yield table
    finally:
        await env.shutdown()
        await env.bot.dispatcher.database.close()
