"""/sheet."""

from typing import Annotated

import discord
from discord.ext import commands

from bot.cards.phrases import count
from bot.core import lookup, prompts, sheet_permissions, sheets
from bot.core.edits import removed, told
from bot.core.prompts import Ask
from bot.discord_io import uploads
from bot.discord_io.commands import command
from bot.features.sheets import controls, importing, spreadsheet
from bot.files import packing, spreadsheets
from bot.files.spreadsheets import Table
from bot.model.registry import REGISTRY
from bot.model.reply import File, Note, Reply, say
from bot.model.report import Line, Tag
from bot.model.sheet import Sheet
from bot.model.thing import proper_name
from bot.store import things
from bot.store.request import Scope
from rules.errors import Refusal

Character = Annotated[
    str | None, Ask("Whose sheet. Default: your active character", prompts.name_of(Sheet))
]
System = Annotated[
    str | None,
    Ask("The game. Default: the campaign's system setting", choices=lambda: REGISTRY.systems),
]


class Sheets(commands.GroupCog, name="sheet"):
    """Character sheets."""

    @command()
    async def create(
        self,
        scope: Scope,
        name: Annotated[str, Ask("The character's name")],
        system: System = None,
        stats: Annotated[str | None, Ask("Like: Strength 7, Nerve 6. Default: open a form")] = None,
        npc: Annotated[bool, Ask("GM: only GMs can read its stats. Default: no")] = False,
        player: Annotated[discord.Member | None, Ask("GM: whose it is. Default: yours")] = None,
    ) -> Reply:
        """Make a character."""
        if npc and player:
            raise Refusal("An NPC has no player. Leave out either npc or player.")
        game = await sheets.system_of(scope, system)
        owner = None if npc else _person(player) if player else scope.caller.user
        if stats is None:
            return await controls.new_form(scope, game.CODE, owner or 0, name)
        return await controls.create(scope, sheets.blank(scope, game, name, owner), stats)

    @command("set")
    async def set_stats(
        self,
        scope: Scope,
        stats: Annotated[str, Ask("Like: Strength 7, Nerve: 6. The value none removes a stat")],
        character: Character = None,
    ) -> Reply:
        """Change some stats. A GM sets Fame here too."""
        return told(
            await sheets.set_stats(
                scope, await sheet_permissions.squad_or_one(scope, character), stats
            )
        )

    @command(reads=True)
    async def show(self, scope: Scope, character: Character = None) -> Reply:
        """Read a sheet."""
        return await controls.show(scope, (await lookup.character(scope, Sheet, character)).id)

    @command(reads=True)
    async def edit(self, scope: Scope, character: Character = None) -> Reply:
        """Change a sheet's name, stats and notes in a form."""
        return await controls.edit_form(
            scope, (await sheet_permissions.editable(scope, character)).id
        )

    @command()
    async def use(self, scope: Scope, character: Character = None) -> Reply:
        """Choose your active character, the one you join and roll with."""
        sheet = await lookup.character(scope, Sheet, character)
        await sheets.use(scope, sheet)
        return say(f"{sheet.name} is your active character in this campaign.")

    @command()
    async def rename(
        self, scope: Scope, name: Annotated[str, Ask("The new name")], character: Character = None
    ) -> Reply:
        """Rename a character."""
        sheet = await sheet_permissions.editable(scope, character)
        renamed = sheet.but(name=proper_name(name))
        return told(await sheets.save(scope, "Sheet renamed", sheet, renamed))

    @command()
    async def give(
        self,
        scope: Scope,
        player: Annotated[discord.Member, Ask("Who plays it from now on")],
        character: Character = None,
    ) -> Reply:
        """GM: hand a character to a player."""
        sheet = await lookup.character(scope, Sheet, character)
        await sheets.give(scope, sheet, _person(player))
        return Note([Line(sheet.name, "is now played by", tags=(Tag("user", (player.id,)),))])

    @command()
    async def delete(self, scope: Scope, character: Character = None) -> Reply:
        """Delete a character. A GM can undo it."""
        sheet, *squad = await sheet_permissions.squad_or_one(scope, character)
        sheet_permissions.permit(scope, sheet, sheet.but(gone=True))
        return await removed(scope, sheet, *(each.but(gone=True) for each in squad))

    @command("list", reads=True)
    async def list_all(self, scope: Scope) -> Reply:
        """List the campaign's characters."""
        return await controls.listed(scope)

    @command("import")
    async def bring_in(
        self,
        scope: Scope,
        file: Annotated[
            Table,
            uploads.table(
                "CSV, TSV or XLSX, with a Name column and one for each stat", spreadsheet.KEY
            ),
        ],
        system: System = None,
    ) -> Reply:
        """GM: make and update sheets from a spreadsheet, after a preview."""
        return await importing.preview(scope, file, system)

    @command(reads=True)
    async def export(
        self,
        scope: Scope,
        character: Annotated[
            str | None,
            Ask("Just one. Default: all of yours, or for a GM all", prompts.name_of(Sheet)),
        ] = None,
        system: Annotated[
            str | None, Ask("Just one game's. Default: all", choices=lambda: REGISTRY.systems)
        ] = None,
    ) -> Reply:
        """Get sheets as a CSV file, which Excel opens and /sheet import reads."""
        game = REGISTRY.systems[system] if system else Sheet
        if character:
            listed = [await sheet_permissions.editable(scope, character)]
        elif scope.gm:
            listed = [each for each in await things.of_family(scope, game) if not each.squad]
        else:
            listed = await things.owned(scope, game, scope.caller.user)
        if not listed:
            raise Refusal(f"There is no sheet for you to export. {Sheet.HINT}")
        name = packing.file_name(scope.campaign.name, "sheets.csv")
        rulings = await things.rulings(scope)
        file = File(name, lambda: spreadsheets.write(spreadsheet.rows_of(listed, rulings)))
        return Note([Line(text=count(len(listed), "sheet"))], file=file)


def _person(member: discord.Member) -> int:
    if member.bot:
        raise Refusal("A bot cannot play a character. Choose a person, or make it an NPC.")
    return member.id
