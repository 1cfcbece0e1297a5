"""/wounds."""

from typing import Annotated

from discord.ext import commands

from bot.cards.phrases import dots
from bot.core import members, prompts, sheet_permissions
from bot.core.prompts import Prompt
from bot.discord_io.commands import command
from bot.games.zebra import healing
from bot.games.zebra.battle.cog import complete_side, latest
from bot.games.zebra.battle.controls import fighters
from bot.games.zebra.model import ZebraSheet
from bot.games.zebra.wound_cards import by_row, damage, named, state
from bot.model.reply import Message, Reply, say
from bot.model.report import Line
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal, listing
from rules.language import tr
from rules.names import Names
from rules.numbers import within
from rules.zebra.wounds import LEVELS, Blow

_COMPLETE = prompts.members_of(ZebraSheet)
Members = Annotated[
    str | None, Prompt("Who, like: Ann, Guard 2. Default: your active character", _COMPLETE)
]


class Wounds(commands.GroupCog, name="wounds"):
    """Zebra Island: Skulls crossed and healed."""

    @command(reads=True)
    def show(
        self,
        request: Request,
        members: Annotated[
            str | None, Prompt("Who. Default: you, and all the wounded", _COMPLETE)
        ] = None,
    ) -> Reply:
        """See who is wounded, and how badly."""
        if members:
            listed = [
                sheet_permissions.readable(request, each) for each in _named(request, members)
            ]
        else:
            listed = [
                each
                for each in things.of_family(request, ZebraSheet)
                if each.owner == request.caller.user
                or (any(each.crossed) and (request.gm or not each.private))
            ]
        if not listed:
            return say(tr("Nobody is wounded."))
        return Message(list(map(_line, listed)), tr("Wounds"), overflow=tr("Name them in members."))

    @command()
    def add(
        self,
        request: Request,
        level: Annotated[int, Prompt("From 1 to 4, or 5 for left as dead")],
        members: Members = None,
        skulls: Annotated[int, Prompt("How many Skulls to cross. Default: 1")] = 1,
    ) -> Reply:
        """GM: cross Skulls by hand."""
        request.require_gm(tr("Only a GM may cross Skulls by hand."))
        blow = Blow(within(level, tr("The level"), 1, len(LEVELS) + 1), skulls)
        hurt = [
            sheet.updated(crossed=sheet.skulls.struck(blow).crossed)
            for sheet in _named(request, members)
        ]
        return healing.saved(
            request,
            tr("Wounded"),
            tr("Wounded: {damage}", damage=dots(damage(blow), named(blow))),
            hurt,
        )

    @command()
    def heal(
        self,
        request: Request,
        up_to_level: Annotated[
            int | None,
            Prompt("1 after some minutes, 2 after a night, 4 for all. Default: any, with skulls"),
        ] = None,
        members: Annotated[
            str | None, Prompt("Who. Default: everyone, NPCs too", _COMPLETE)
        ] = None,
        skulls: Annotated[
            int | None, Prompt("How many to uncross, the worst first. Default: all")
        ] = None,
        side: Annotated[
            str | None, Prompt("One side of the latest battle. Default: members", complete_side)
        ] = None,
    ) -> Reply:
        """GM: clear the rows up to a level, or uncross so many Skulls."""
        request.require_gm(tr("Only a GM may heal wounds."))
        listed = _named(request, members, models=True) if members else []
        if side:
            action, sides = latest(request)
            name = Names(tr("side"), sides.values(), hint=listing(list(sides.values()), "or")).find(
                side
            )
            listed += fighters(
                request, action, next(place for place in sides if sides[place] == name)
            )
        elif not members:
            listed = things.of_family(request, ZebraSheet)
        if members and listed and all(each.dead for each in listed):
            raise Refusal(
                tr(
                    "{name} is dead. To take that back, use /wounds death with revive.",
                    name=listed[0].name,
                )
            )
        return healing.heal(
            request, list({sheet.id: sheet for sheet in listed}.values()), up_to_level, skulls
        )

    @command()
    def death(
        self,
        request: Request,
        members: Members = None,
        revive: Annotated[bool, Prompt("Take a death back. Default: declare one")] = False,
    ) -> Reply:
        """GM: declare dead a character whose four rows are full."""
        request.require_gm(tr("Only a GM may declare a death."))
        listed = _named(request, members)
        for sheet in listed:
            if not (revive or sheet.skulls.all_crossed):
                raise Refusal(
                    tr(
                        "{name} can die only with all four rows full ({by_row}). Cross the "
                        "rest with /wounds add.",
                        name=sheet.name,
                        by_row=by_row(sheet.skulls),
                    )
                )
        title = tr("Revived") if revive else tr("Declared dead")
        return healing.saved(
            request, title, title, [each.updated(dead=not revive) for each in listed]
        )


def _named(request: Request, typed: str | None, *, models: bool = False) -> list[ZebraSheet]:
    return members.existing(request, ZebraSheet, typed, models=models)


def _line(sheet: ZebraSheet) -> Line:
    return state(sheet.name, sheet.skulls, sheet.out)
