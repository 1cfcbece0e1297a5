"""/seas and /zone."""

from typing import Annotated

from discord.ext import commands

from bot.core import journal, lookup, prompts
from bot.core.edits import removed, unchanged
from bot.core.prompts import Prompt
from bot.discord_io.commands import command, opens
from bot.games.seas import controls, fleets, zones
from bot.games.seas.fate import FateRoll
from bot.games.seas.model import Fleet, Zone
from bot.games.seas.routes import compared
from bot.games.seas.voyage import Voyage
from bot.model.reply import Message, Reply
from bot.model.report import Line
from bot.model.thing import NEW
from bot.store import things
from bot.store.request import Request
from rules.language import tr
from rules.names import fold

_ZONE = prompts.name_of(Zone)


class Seas(commands.GroupCog, name="seas"):
    """Perilous Seas: voyages, routes and the fate of Lost ships."""

    sail = opens("sail", Voyage, "Send a fleet through some zones")
    fate = opens("fate", FateRoll, "GM: learn what became of Lost ships, in secret until revealed")

    @command(reads=True)
    def routes(
        self,
        request: Request,
        fleet: Annotated[str, Prompt("Which fleet", prompts.name_of(Fleet))],
        start: Annotated[str, Prompt("The first zone to cross", _ZONE)],
        end: Annotated[str, Prompt("The last zone to cross", _ZONE)],
    ) -> Reply:
        """Compare the ways with the fewest losses, the most calm and the fewest days."""
        ends = [lookup.find(request, Zone, name).id for name in (start, end)]
        return compared(request, fleets.find(request, fleet).id, *ends)


class Zones(commands.GroupCog, name="zone"):
    """Perilous Seas: the chart."""

    @command("set")
    def chart(
        self,
        request: Request,
        name: Annotated[str, Prompt("A new zone, or in full one to change", _ZONE)],
        rating: Annotated[int, Prompt("Its Peril, from 0 to 30")],
        borders: Annotated[
            str | None,
            Prompt(
                "All the charted zones next to it, or none. Default: as they are",
                prompts.list_of(_ZONE),
            ),
        ] = None,
        days: Annotated[
            int | None, Prompt("The days that it takes to cross. Default: as it is, or 0")
        ] = None,
    ) -> Reply:
        """GM: chart a zone, or change one."""
        request.require_gm(tr("Only a GM may chart a zone."))
        zone = lookup.in_place(request, Zone(name=name, rating=rating))
        was = lookup.by_id(request, Zone, zone.id) if zone.id != NEW else None
        if was:
            zone = zone.updated(id=was.id, borders=was.borders, days=was.days)
        else:
            zone = zone.updated(id=things.next_id(request))
        if days is not None:
            zone = zone.updated(days=days)
        changed = [zone]
        if borders is not None:
            neighbours = [] if fold(borders) == "none" else zones.listed(request, borders)
            changed = zones.bordering(request, zone, neighbours)
        if not journal.edit(request, tr("Zone charted"), changed).changes:
            return unchanged()
        beside = changed[0].facts(request.unit.things)[tr("borders")]
        return Message([Line(zone.name, zone.about, tr("borders {zones}", zones=beside))])

    @command("list", reads=True)
    def gazetteer(self, request: Request) -> Reply:
        """List the zones, with their Peril and their borders."""
        return controls.zone_list(request)

    @command()
    def delete(self, request: Request, name: Annotated[str, Prompt("Which zone", _ZONE)]) -> Reply:
        """GM: take a zone off the chart."""
        request.require_gm(tr("Only a GM may delete a zone."))
        return removed(request, *zones.bordering(request, lookup.find(request, Zone, name), []))
