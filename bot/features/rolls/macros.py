"""/macro."""

import re
from typing import Annotated

from discord.ext import commands

from bot.cards.phrases import about
from bot.core import dice, journal, lookup, prompts, sheet_permissions
from bot.core.controls import Controls, paged
from bot.core.edits import told
from bot.core.prompts import Prompt
from bot.discord_io.commands import command
from bot.features.rolls.attack import one_attack
from bot.features.rolls.making import with_damage
from bot.model.naming import MOST_MACROS, proper_stat
from bot.model.reply import Message, Reply
from bot.model.report import Line
from bot.model.rulings import CampaignSheet
from bot.model.sheet import Sheet, without
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal, quote
from rules.language import tr
from rules.names import Names

CONTROLS = Controls()


def _complete(request: Request, typed: str) -> list[str]:
    sheet = next(iter(things.owned(request, Sheet, request.caller.user)), None)
    return Names("", dice.macros(request, sheet)).containing(typed)


Character = Annotated[
    str | None, Prompt("Whose. Default: your active character", prompts.name_of(Sheet))
]
Shared = Annotated[bool, Prompt("GM: for everyone in the campaign. Default: no")]


class Macros(commands.GroupCog, name="macro"):
    """Dice saved under a name, to type in /roll."""

    @command()
    def save(
        self,
        request: Request,
        name: Annotated[str, Prompt("What to call it. One of that name is replaced")],
        dice: Annotated[str, Prompt("Like: 1d20 + Strength to hit; 1d8+2 damage", dice.complete)],
        damage: Annotated[
            str | None,
            Prompt(
                "For an attack: what a hit deals, like 1d8+2. Default: no attack", dice.complete
            ),
        ] = None,
        character: Character = None,
        shared: Shared = False,
    ) -> Reply:
        """Save dice under a name. They read the stats as they are when rolled."""
        holder = _holder(request, character, shared=shared)
        name = proper_stat(name)
        journal.edit(request, tr("Macro saved"), [with_macro(request, holder, name, dice, damage)])
        return saved(name)

    @command("list", reads=True)
    def shelf(self, request: Request, character: Character = None) -> Reply:
        """List a character's macros, and the campaign's."""
        mine = things.owned(request, Sheet, request.caller.user)
        sheet = lookup.character(request, Sheet, character) if character or mine else None
        return _shelf(request, sheet.id if sheet else 0)

    @command()
    def delete(
        self,
        request: Request,
        name: Annotated[str, Prompt("Which macro", _complete)],
        character: Character = None,
        shared: Shared = False,
    ) -> Reply:
        """Delete a macro."""
        holder = _holder(request, character, shared=shared)
        found = Names(
            tr("macro"), holder.macros, hint=tr("For one of the campaign's, a GM adds shared:True.")
        ).find(name)
        return told(
            journal.edit(
                request, tr("Macro deleted"), [holder.updated(macros=without(holder.macros, found))]
            )
        )


def _holder(request: Request, character: str | None, *, shared: bool) -> Sheet | CampaignSheet:
    if not shared:
        return sheet_permissions.editable(request, character)
    request.require_gm(tr("Only a GM may change the campaign's macros."))
    if character:
        raise Refusal(tr("A shared macro belongs to no character. Leave out one or the other."))
    return things.campaign_sheet(request)


def with_macro(
    request: Request, holder: Sheet | CampaignSheet, name: str, typed: str, damage: str | None
) -> Sheet | CampaignSheet:
    """The holder with a macro more, or in place of one of that name."""
    typed = " ".join(with_damage(typed, damage).split())
    if re.match(r"(?i)[dwк][\d%f]", name):
        raise Refusal(tr("{name} would be taken for dice. Choose another name.", name=quote(name)))
    others = without(holder.macros, name)
    if len(others) >= MOST_MACROS:
        raise Refusal(tr("The limit is {most} macros. Delete one first.", most=MOST_MACROS))
    owner = holder if isinstance(holder, Sheet) else None
    macros = others | {name: dice.settled_macro(request, name, typed, owner)}
    sheet = owner.updated(macros=macros) if owner else None
    rolls = dice.read(request, f'"{name}"', sheet, macros, stored=True)
    for roll in rolls:
        roll.ready(things.rulings(request))
    if damage and damage.strip() and len(one_attack(rolls)) == 1:
        raise Refusal(tr("Damage is one roll, like: 1d8+3 + 1d6."))
    return holder.updated(macros=macros)


def saved(name: str) -> Message:
    """The answer to saving a macro."""
    return Message(
        [about(name, tr("{name} is saved. To use it:", name=name), code=f"/roll dice:{name}")]
    )


@CONTROLS.button("macros")
def _shelf(request: Request, sheet_id: int, page: int = 0) -> Message:
    sheet = (
        sheet_permissions.readable(request, lookup.by_id(request, Sheet, sheet_id))
        if sheet_id
        else None
    )
    lines = [
        Line(name, typed, "" if sheet and name in sheet.macros else tr("shared"))
        for name, typed in dice.macros(request, sheet).items()
    ]
    return paged(
        tr("Macros"),
        lines or [Line(text=tr("Save one with /macro save."))],
        _shelf,
        sheet_id,
        page,
    )
