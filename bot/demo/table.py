"""The practice table: a GM, three players, and each game's samples, typed in as commands."""

import re
import tomllib
from dataclasses import dataclass
from importlib.resources import files

import discord
import simcord
from discord import AppCommandOptionType as Kind
from discord import app_commands

from bot.cards import embeds
from bot.client import Muster
from bot.games import SYSTEMS
from bot.model.reply import Note
from bot.model.report import Line


@dataclass(frozen=True)
class Sample:
    """One game's samples. Each command is written `Who: /command option:value`.

    Attributes:
        setup: Commands that are always run, out of sight.
        cards: Commands that are run at the table, if this game is the one chosen.
        tips: Things to try, each with a command or an empty string.
    """

    setup: list[str]
    cards: list[str]
    tips: list[tuple[str, str]]

    @classmethod
    def of(cls, game: str) -> "Sample":
        return cls(**tomllib.loads((files("bot.demo") / f"samples/{game}.toml").read_text("utf-8")))


class PracticeTable:
    """A server with one channel to play in."""

    def __init__(self, env: simcord.Env, bot: Muster) -> None:
        self._env, self._bot = env, bot
        env.backend.bot_user.name = "Muster"
        guild = env.create_guild("Practice table")
        self.channel = guild.create_text_channel("practice-table")
        self._backstage = guild.create_text_channel("backstage")
        rights = discord.Permissions(manage_guild=True, manage_channels=True)
        roles = {"GM": [guild.create_role("Game Masters", permissions=rights)]}
        self.people = {
            name: guild.add_member(env.create_user(name), roles=roles.get(name, []))
            for name in ("GM", "Player 1", "Player 2", "Player 3", "Newcomer")
        }

    async def lay(self, game: str) -> None:
        """Load every game's samples, and put one game's cards and tips on the table."""
        await self._env.settle()
        for each in SYSTEMS:
            for line in Sample.of(each).setup:
                await self.enter(line, self._backstage)
        sample = Sample.of(game)
        lines = [Line(text="Nothing here reaches Discord, and nothing is kept. Things to try:")]
        lines += (Line(text=f"• {text}", code=code) for text, code in sample.tips)
        others = " | ".join(each for each in SYSTEMS if each != game)
        lines.append(Line(text="• Other games' cards:", code=f"muster demo {others}"))
        welcome = embeds.message(Note(lines, "This is a practice table"), 0, embeds=True)
        *earlier, last = sample.cards
        for line in earlier:
            await self.enter(line)
        await self._bot.get_partial_messageable(self.channel.id).send(**welcome)
        await self.enter(last)

    async def enter(
        self, line: str, channel: simcord.ChannelHandle | None = None
    ) -> simcord.InteractionResult:
        """Type `Who: /command option:value …` as that person."""
        who, typed = line.split(": /", 1)
        command = max(
            (
                each
                for each in self._bot.tree.walk_commands()
                if isinstance(each, app_commands.Command)
                if f"{typed} ".startswith(f"{each.qualified_name} ")
            ),
            key=lambda each: len(each.qualified_name),
        )
        kinds = {option.name: option.type for option in command.parameters}
        _, *pieces = re.split(rf" ({'|'.join(kinds) or ':'}):", typed)
        options = {
            name: self._value(kinds[name], text)
            for name, text in zip(pieces[::2], pieces[1::2], strict=True)
        }
        return await self.people[who].slash(
            channel or self.channel, command.qualified_name, **options
        )

    def _value(self, kind: Kind, text: str) -> object:
        match kind:
            case Kind.integer:
                return int(text)
            case Kind.boolean:
                return text == "True"
            case Kind.user:
                return self.people[text.removeprefix("@")]
        return text
