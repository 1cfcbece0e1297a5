"""/weapon."""

from dataclasses import replace
from typing import Annotated

from discord.ext import commands

from bot.cards.phrases import dots
from bot.core import journal, lookup, prompts, sheet_permissions, sheets
from bot.core import members as listed
from bot.core.controls import Controls, paged, show_to_all
from bot.core.edits import removed, told
from bot.core.prompts import Prompt
from bot.discord_io.commands import command
from bot.games.zebra import weapons
from bot.games.zebra.battle import moves
from bot.games.zebra.model import OwnWeapon, ZebraSheet
from bot.model.reply import Message, Reply
from bot.model.report import Line
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import term, tr
from rules.numbers import signed
from rules.zebra.weapons import WEAPONS, Weapon

CONTROLS = Controls()


class Weapons(commands.GroupCog, name="weapon"):
    """Zebra Island: the game's weapons, and the campaign's own."""

    @command()
    def add(
        self,
        request: Request,
        name: Annotated[str, Prompt("Its name. One that the campaign already has is replaced")],
        level: Annotated[int, Prompt("The levels that it adds to a blow, from 0")],
        skulls: Annotated[int, Prompt("The Skulls that it adds, from 0")],
        hand: Annotated[bool, Prompt("Does Strength above 7 add a Skull? Default: yes")] = True,
    ) -> Reply:
        """GM: add a weapon to the campaign."""
        request.require_gm(tr("Only a GM may add a weapon."))
        weapon = lookup.in_place(
            request, OwnWeapon(name=name, level=level, skulls=skulls, hand=hand)
        )
        journal.edit(request, tr("Weapon set"), [weapon])
        return Message([_line(weapon.weapon)])

    @command("list", reads=True)
    def rack(self, request: Request) -> Reply:
        """List every weapon, and what it adds."""
        return _rack(request)

    @command()
    def delete(
        self,
        request: Request,
        name: Annotated[str, Prompt("Which weapon", prompts.name_of(OwnWeapon))],
    ) -> Reply:
        """GM: delete one of the campaign's weapons."""
        request.require_gm(tr("Only a GM may delete a weapon."))
        found = weapons.find(request, name)
        if isinstance(found, str):
            raise Refusal(
                tr(
                    "{found} is one of the game's weapons. Only added ones can be deleted.",
                    found=found,
                )
            )
        note = removed(request, lookup.by_id(request, OwnWeapon, found))
        return replace(
            note, closing=[Line(text=tr("Whoever wielded it now fights with bare hands."))]
        )

    @command()
    def wield(
        self,
        request: Request,
        name: Annotated[str, Prompt("Which weapon", weapons.complete)],
        members: Annotated[
            str | None,
            Prompt("Who. Default: your active character", prompts.members_of(ZebraSheet)),
        ] = None,
    ) -> Reply:
        """Choose the weapon that a character fights with when a card names none."""
        weapon = weapons.find(request, name)
        armed = [
            sheet.updated(weapon=weapon)
            for sheet in listed.existing(request, ZebraSheet, members, models=True)
        ]
        for sheet in armed:
            sheet_permissions.permit(request, sheet, sheet)
        saved = journal.edit(request, tr("Weapon taken up"), sheets.with_copies(request, armed))
        moves.wield(request, {sheet.id for sheet in saved.things}, weapon)
        return told(saved)


@CONTROLS.page("weapons")
def _rack(request: Request, page: int = 0) -> Message:
    own = [each.weapon for each in things.of_family(request, OwnWeapon)]
    return paged(
        tr("Weapons"),
        map(_line, [*WEAPONS.values(), *own]),
        _rack,
        page,
        extra=[show_to_all(_rack, page)],
    )


def _line(weapon: Weapon) -> Line:
    told = dots(
        weapon.level and tr("level {added}", added=signed(weapon.level)),
        weapon.skulls and tr("Skulls {added}", added=signed(weapon.skulls)),
        weapon.hand and tr("hand weapon"),
    )
    return Line(term(weapon.name), told)
