"""/party."""

from typing import Annotated

from discord.ext import commands

from bot.cards import counters
from bot.cards.phrases import roll_call
from bot.core import deleting, holders, journal, lookup, prompts
from bot.core import members as lists
from bot.core.controls import Controls, paged
from bot.core.prompts import Prompt
from bot.discord_io.commands import command
from bot.model.party import Party
from bot.model.reply import Message, Reply
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.model.thing import NEW
from bot.store import sight, things
from bot.store.request import Request
from rules.errors import Refusal, quote
from rules.language import term, tr
from rules.names import spelling

CONTROLS = Controls()


class Parties(commands.GroupCog, name="party"):
    """Lists of members, saved under a name."""

    @command()
    def save(
        self,
        request: Request,
        name: Annotated[str, Prompt("What to type in any list of members to mean them all")],
        members: Annotated[str, Prompt("Like: Ann, @Bo, Sailor x12", prompts.members_of(Sheet))],
    ) -> Reply:
        """Save a list of members, or replace one of yours."""
        namesakes = lookup.exactly(request, Sheet, name).values()
        if any(spelling(sheet.name) == spelling(name) for sheet in namesakes):
            raise Refusal(
                tr("A character is called {name}. Choose another name.", name=quote(name))
            )
        party = lookup.in_place(request, lists.party(request, name, members))
        had_a_stake: set[int] = set()
        if party.id != NEW:
            old = lookup.by_id(request, Party, party.id)
            _permit(request, old)
            party = party.updated(purse=old.purse)
            had_a_stake = holders.players_of(request, old)
        # Its entry names its members, and players may not know of those who are NPCs.
        was = things.by_ids(request, [party.id]).get(party.id, party)
        listed = things.by_ids(request, [*was.refers(), *party.refers()]).values()
        has_npcs = request.gm and any(member.private for member in listed)
        journal.edit(request.with_secrecy(has_npcs), tr("Party saved"), [party])
        holds_something = any(party.purse.values.values())
        if not holds_something or had_a_stake <= holders.players_of(request, party):
            return Message([_line(request, party)])
        told = tr(
            "{party} keeps its purse, but some who could spend it are no longer members.",
            party=party.name,
        )
        return Message(
            [Line(text=told, small=counters.in_brief(party.purse))],
            public=True,
            aside=[_line(request, party)],
        )

    @command("list", reads=True)
    def parties(self, request: Request) -> Reply:
        """List the saved parties."""
        return _parties(request)

    @command()
    def delete(
        self, request: Request, name: Annotated[str, Prompt("Which party", prompts.name_of(Party))]
    ) -> Reply:
        """Delete a party of yours. Its characters stay."""
        party = lookup.find(request, Party, name)
        _permit(request, party)
        return deleting.delete(request, party)


@CONTROLS.button("parties")
def _parties(request: Request, page: int = 0) -> Message:
    lines = [_line(request, party) for party in things.of_family(request, Party)]
    lines = [line for line in lines if line.text or request.gm]
    return paged(tr("Parties"), lines or [Line(text=tr(Party.HINT))], _parties, page)


def _permit(request: Request, party: Party) -> None:
    if party.owner != request.caller.user:
        request.require_gm(
            tr("Only a GM may change {party}, which someone else saved.", party=party.name)
        )


def _line(request: Request, party: Party) -> Line:
    found = things.by_ids(request, party.refers()).values()
    sheets = [
        sheet for sheet in found if isinstance(sheet, Sheet) and _is_listed(request, party, sheet)
    ]
    names = [sheet.name for sheet in sheets]
    if party.everyone:
        names.insert(0, term("everyone"))
    squads = {sheet.name: sheet.squad for sheet in sheets if sheet.squad}
    return Line(
        party.name,
        roll_call(names, squads, most=30),
        counters.in_brief(party.purse),
    )


def _is_listed(request: Request, party: Party, member: Sheet) -> bool:
    if member.squad:
        return request.gm or party.owner == request.caller.user
    return not member.gone and sight.knows(request, member)
