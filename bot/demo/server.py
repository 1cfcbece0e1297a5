"""The practice table: a GM, three players, and each game's samples, typed in as commands."""

import re

import discord
import simcord
from discord import AppCommandOptionType as Kind
from discord.app_commands import Command

from bot.core import known_games
from bot.demo.samples import Sample, by_heart
from bot.discord_io.client import Muster
from rules.errors import Refusal
from rules.language import marked, tr

_PANEL_TIPS = (
    marked("Under Viewing as, choose Player 3. On the panel, press Roll… and then a stat."),
    marked(
        "📌 leads back to the panel. As the GM, press Group action…, pick a card, and set it up "
        "from its menus."
    ),
)


class DemoServer:
    """A server with one channel to play in. `panel` is the id of its panel's message."""

    def __init__(self, env: simcord.Env, bot: Muster, language: str) -> None:
        self.env, self._bot = env, bot
        self.tips: list[tuple[str, str]] = []
        self.panel = 0
        env.backend.bot_user.name = "Muster"
        guild = env.create_guild(tr("Practice table"), preferred_locale=language.replace("_", "-"))
        self.channel = guild.create_text_channel("practice-table")
        self._backstage = guild.create_text_channel("backstage")
        rights = discord.Permissions(manage_guild=True, manage_channels=True)
        roles = {"GM": [guild.create_role(tr("Game Masters"), permissions=rights)]}
        self.people = {
            name: guild.add_member(env.create_user(name), roles=roles.get(name, []))
            for name in ("GM", "Player 1", "Player 2", "Player 3", "Newcomer")
        }

    async def lay(self, game: str) -> None:
        """Load every game's samples, and put one game's cards and the panel on the table."""
        await self.env.settle()
        known = {each.key: each for each in known_games.every(self._bot.dispatcher.registry)}
        system, sample = known[game].system.TAG, Sample.of(game)
        for tag in by_heart():
            if tag != system:
                await self._set_up(Sample.of(tag))
        await self._choose(game, confirm=bool(known[game].text))
        # A player's active character is the last one made, so this game's come last.
        await self._set_up(sample)
        others = ", ".join(key for key in known if key != game)
        ending = tr(
            "Nothing here reaches Discord or is kept. For other games, add one of {games} to the "
            "command that started this.",
            games=others,
        )
        tips = [*((text, "") for text in _PANEL_TIPS), *sample.tips]
        self.tips = [*((tr(text), tr(command)) for text, command in tips), (ending, "")]
        for line in sample.cards:
            await self.enter(tr(line))
        posted = await self.enter("GM: /play")
        assert posted.response
        self.panel = posted.response.id

    async def _set_up(self, sample: Sample) -> None:
        for line in sample.setup:
            await self.enter(tr(line), self._backstage)

    async def _choose(self, game: str, *, confirm: bool) -> None:
        answer = await self.enter(f"GM: /campaign game name:{game}", self._backstage)
        if confirm:
            assert answer.response
            await self.people["GM"].click(answer.response, label=tr("Play it"))

    async def enter(
        self, line: str, channel: simcord.ChannelHandle | None = None
    ) -> simcord.InteractionResult:
        """Type `Who: /command option:value …` as that person."""
        who, typed = line.split(": ", 1)
        name, options = self.parse(typed)
        return await self.people[who].slash(channel or self.channel, name, **options)

    def parse(self, typed: str) -> tuple[str, dict[str, object]]:
        """The command in `/command option:value …`, and its options."""
        typed = " ".join(typed.removeprefix("/").split())
        commands = (
            command for command in self._bot.tree.walk_commands() if isinstance(command, Command)
        )
        command = next(
            (
                command
                for command in commands
                if f"{typed} ".startswith(f"{command.qualified_name} ")
            ),
            None,
        )
        if not command:
            raise Refusal(tr("There is no such command. Type just a slash to see them all."))
        kinds = {option.display_name: option.type for option in command.parameters}
        start, *pieces = re.split(rf" ({'|'.join(kinds) or ':'}): ?", typed)
        given = dict(zip(pieces[::2], pieces[1::2], strict=True))
        if bare := start.removeprefix(command.qualified_name).strip():
            given.setdefault(next(iter(kinds), ""), bare)
        try:
            options = {name: self._value(kinds[name], text) for name, text in given.items()}
            required = {option.display_name for option in command.parameters if option.required}
            if required <= options.keys():
                return command.qualified_name, options
        except (LookupError, ValueError):
            pass
        raise Refusal(
            tr(
                "Type just /{command} and pick it, to fill in its options.",
                command=command.qualified_name,
            )
        )

    def _value(self, kind: Kind, text: str) -> object:
        match kind:
            case Kind.string:
                return text
            case Kind.integer:
                return int(text)
            case Kind.boolean:
                return {"true": True, "false": False}[text.lower()]
            case Kind.user:
                return self.people[text.removeprefix("@")]
        raise LookupError(kind)
