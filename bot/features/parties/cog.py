"""/party."""

from typing import Annotated

from discord.ext import commands

from bot.cards.phrases import roll_call
from bot.core import journal, lookup, prompts
from bot.core import members as lists
from bot.core.controls import Controls, paged
from bot.core.edits import removed
from bot.core.prompts import Ask
from bot.discord_io.commands import command
from bot.model.party import Party
from bot.model.reply import Note, Reply
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.model.thing import NEW
from bot.store import things
from bot.store.request import Scope
from rules.errors import Refusal, quote
from rules.names import spelling

CONTROLS = Controls()


class Parties(commands.GroupCog, name="party"):
    """Lists of members, saved under a name."""

    @command()
    async def save(
        self,
        scope: Scope,
        name: Annotated[str, Ask("What to type in any list of members to mean them all")],
        members: Annotated[str, Ask("Like: Ann, @Bo, Sailor x12", prompts.members_of(Sheet))],
    ) -> Reply:
        """Save a list of members, or replace one of yours."""
        if any(
            spelling(it.name) == spelling(name)
            for it in (await lookup.exactly(scope, Sheet, name)).values()
        ):
            raise Refusal(f"A character is called {quote(name)}. Choose another name.")
        party = await lookup.in_place(scope, await lists.party(scope, name, members))
        if party.id != NEW:
            _permit(scope, await lookup.by_id(scope, Party, party.id))
        await journal.edit(scope, "Party saved", [party])
        return Note([await _line(scope, party)])

    @command("list", reads=True)
    async def parties(self, scope: Scope) -> Reply:
        """List the saved parties."""
        return await _parties(scope)

    @command()
    async def delete(
        self, scope: Scope, name: Annotated[str, Ask("Which party", prompts.name_of(Party))]
    ) -> Reply:
        """Delete a party of yours. Its characters stay."""
        party = await lookup.find(scope, Party, name)
        _permit(scope, party)
        return await removed(scope, party)


@CONTROLS.button("parties")
async def _parties(scope: Scope, page: int = 0) -> Note:
    lines = [await _line(scope, party) for party in await things.of_family(scope, Party)]
    lines = [line for line in lines if line.text or scope.gm]
    return paged("Parties", lines or [Line(text=Party.HINT)], "parties", page)


def _permit(scope: Scope, party: Party) -> None:
    if party.owner != scope.caller.user:
        scope.require_gm(f"change {party.name}, which someone else saved")


async def _line(scope: Scope, party: Party) -> Line:
    found = (await things.by_ids(scope, party.refers())).values()
    sheets = [it for it in found if isinstance(it, Sheet) and (it.squad or not it.gone)]
    if not (scope.gm or party.owner == scope.caller.user):
        sheets = [sheet for sheet in sheets if not sheet.squad]
    squads = {sheet.name: sheet.squad for sheet in sheets if sheet.squad}
    return Line(party.name, roll_call([sheet.name for sheet in sheets], squads, most=30))
