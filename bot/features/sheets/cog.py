"""/sheet."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from discord.ext import commands

from bot.cards.phrases import about
from bot.core import deleting, lookup, prompts, sheet_page, sheet_permissions, sheets
from bot.core.edits import told
from bot.core.prompts import Prompt
from bot.core.stats import StatReader
from bot.discord_io import uploads
from bot.discord_io.commands import Member, command
from bot.features.sheets import cards, controls, from_tables, spreadsheet
from bot.files.spreadsheets import Spreadsheet
from bot.model.naming import proper_name
from bot.model.reply import Message, Reply, say
from bot.model.report import Line, Tag
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr, tr_n

Character = Annotated[
    str | None, Prompt("Whose sheet. Default: your active character", prompts.name_of(Sheet))
]
System = Annotated[
    str | None,
    Prompt("The game. Default: the campaign's system setting", choices=sheets.games),
]


class Sheets(commands.GroupCog, name="sheet"):
    """Character sheets."""

    @command()
    def create(
        self,
        request: Request,
        name: Annotated[str, Prompt("The character's name")],
        system: System = None,
        stats: Annotated[
            str | None, Prompt("Like: Strength 7, Nerve 6. Default: open a form")
        ] = None,
        npc: Annotated[bool, Prompt("GM: only GMs can read its stats. Default: no")] = False,
        player: Annotated[Member | None, Prompt("GM: whose it is. Default: yours")] = None,
    ) -> Reply:
        """Make a character."""
        if npc and player:
            raise Refusal(tr("An NPC has no player. Leave out either npc or player."))
        game = sheets.system_of(request, system)
        owner = None if npc else _person(player) if player else request.caller.user
        if stats is None:
            return controls.new_form(request, game.CODE, owner or 0, name)
        return controls.create(request, sheets.empty_sheet(request, game, name, owner), stats)

    @command("set")
    def set_stats(
        self,
        request: Request,
        stats: Annotated[str, Prompt("Like: Strength 7, Nerve: 6. The value none removes a stat")],
        character: Character = None,
    ) -> Reply:
        """Change some stats. A GM sets Fame here too."""
        listed = sheet_permissions.squad_or_one(request, character)
        pairs = StatReader.of(request, type(listed[0])).pairs(listed[0], stats)
        message = told(sheets.set_stats(request, listed, stats))
        return replace(message, closing=list(cards.signs_did_not_add(listed[0], pairs)))

    @command(reads=True)
    def show(self, request: Request, character: Character = None) -> Reply:
        """Read a sheet."""
        return sheet_page.show(request, lookup.character(request, Sheet, character).id)

    @command(reads=True)
    def edit(self, request: Request, character: Character = None) -> Reply:
        """Change a sheet's name, stats and notes in a form."""
        return controls.edit_form(request, sheet_permissions.editable(request, character).id)

    @command()
    def use(self, request: Request, character: Character = None) -> Reply:
        """Choose your active character, the one you join and roll with."""
        sheet = lookup.character(request, Sheet, character)
        sheets.use(request, sheet)
        return say(tr("{name} is your active character in this campaign.", name=sheet.name))

    @command()
    def rename(
        self,
        request: Request,
        name: Annotated[str, Prompt("The new name")],
        character: Character = None,
    ) -> Reply:
        """Rename a character."""
        sheet = sheet_permissions.editable(request, character)
        renamed = sheet.updated(name=proper_name(name))
        return told(sheets.save(request, tr("Sheet renamed"), sheet, renamed))

    @command()
    def give(
        self,
        request: Request,
        player: Annotated[Member, Prompt("Who plays it from now on")],
        character: Character = None,
    ) -> Reply:
        """GM: hand a character to a player."""
        sheet = lookup.character(request, Sheet, character)
        given = sheets.give(request, sheet, _person(player))
        return Message(list(_handed_over(request, given, sheet.owner)), public=True)

    @command()
    def delete(self, request: Request, character: Character = None) -> Reply:
        """Delete a character. A GM can undo it."""
        sheet, *squad = sheet_permissions.squad_or_one(request, character)
        sheet_permissions.permit(request, sheet, sheet.updated(gone=True))
        return deleting.delete(request, sheet, *squad)

    @command("list", reads=True)
    def list_all(self, request: Request) -> Reply:
        """List the campaign's characters."""
        return controls.listed(request)

    @command("import")
    def bring_in(
        self,
        request: Request,
        file: Annotated[
            Spreadsheet,
            uploads.spreadsheet("CSV, XLSX or ODS, with names, and a heading for each stat"),
        ],
        system: System = None,
    ) -> Reply:
        """GM: make and update sheets from a spreadsheet, after a preview."""
        return from_tables.IMPORTS.begin(request, file, system)

    @command(reads=True)
    def template(self, request: Request, system: System = None) -> Reply:
        """Get a spreadsheet to fill in, for /sheet import."""
        file = spreadsheet.template(request, sheets.system_of(request, system))
        return Message(
            [Line(text=tr("Fill in a row for each character, and then a GM uses /sheet import."))],
            file=file,
        )

    @command(reads=True)
    def export(
        self,
        request: Request,
        character: Annotated[
            str | None,
            Prompt("Just one. Default: all of yours, or for a GM all", prompts.name_of(Sheet)),
        ] = None,
        system: Annotated[
            str | None, Prompt("Just one game's. Default: all", choices=sheets.games)
        ] = None,
    ) -> Reply:
        """Get sheets as a CSV file, which Excel opens and /sheet import reads."""
        game = sheets.games(request.registry)[system] if system else Sheet
        if character:
            listed = [sheet_permissions.editable(request, character)]
        elif request.gm:
            listed = [each for each in things.of_family(request, game) if not each.squad]
        else:
            listed = things.owned(request, game, request.caller.user)
        if not listed:
            raise Refusal(tr("There is no sheet for you to export. {hint}", hint=tr(Sheet.HINT)))
        file = spreadsheet.export(request, listed)
        return Message([Line(text=tr_n("{n} sheet", "{n} sheets", len(listed)))], file=file)


def _handed_over(request: Request, sheet: Sheet, former: int | None) -> Iterator[Line]:
    """Tell a character's new player, and any who had it, and whom the new one now rolls with."""
    assert sheet.owner
    told = tr("{name} is now played by", name=sheet.name)
    yield about(sheet.name, told, tags=(Tag("user", (sheet.owner,)),))
    if former and former != sheet.owner:
        yield Line(text=tr("It was played by"), tags=(Tag("user", (former,)),))
    active = lookup.active(request, Sheet, sheet.owner)
    if active.id == sheet.id:
        yield Line(small=tr("It is now its player's active character."))
    else:
        advice = tr("{name} stays their active character, until /sheet use.", name=active.name)
        yield Line(small=advice)


def _person(member: Member) -> int:
    if member.bot:
        raise Refusal(tr("A bot cannot play a character. Choose a person, or make it an NPC."))
    return member.id
