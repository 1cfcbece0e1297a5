"""/fleet."""

from dataclasses import replace
from typing import Annotated

from discord.ext import commands

from bot.core import journal, prompts
from bot.core.edits import removed, told
from bot.core.prompts import Ask
from bot.discord_io import uploads
from bot.discord_io.commands import command
from bot.files import packing, spreadsheets
from bot.files.spreadsheets import Table
from bot.games.seas import controls, fleets
from bot.games.seas import spreadsheet as fleet_files
from bot.games.seas.model import Fleet
from bot.model.reply import File, Note, Reply
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.model.thing import proper_name
from bot.store import things
from bot.store.request import Scope
from rules.errors import Refusal
from rules.names import Names, fold
from rules.numbers import within


async def _ship(scope: Scope, typed: str) -> list[str]:
    known = await things.of_family(scope, Fleet) if scope.gm else []
    return Names("ship", (name for fleet in known for name in fleet.ships)).containing(typed)


Which = Annotated[str, Ask("Which fleet", prompts.name_of(Fleet))]
OrOnly = Annotated[str | None, Ask("Which fleet. Default: the only one", prompts.name_of(Fleet))]
NewShips = Annotated[str, Ask("With Captains in brackets, like: Gull, Petrel (Ann), Cog x12 (4)")]
Admiral = Annotated[
    str, Ask("A character with Seamanship, or a plain skill", prompts.name_of(Sheet))
]


class Fleets(commands.GroupCog, name="fleet"):
    """Perilous Seas: fleets and their ships."""

    @command()
    async def create(
        self,
        scope: Scope,
        name: Annotated[str, Ask("The fleet's name")],
        admiral: Admiral,
        ships: NewShips,
        port: Annotated[str, Ask("Where it lies. Default: Home port")] = "Home port",
    ) -> Reply:
        """GM: make a fleet. Its first ship is the flagship."""
        scope.require_gm("make a fleet")
        officer = await fleets.officer(scope, admiral)
        empty = Fleet(name=proper_name(name), admiral=officer, home=proper_name(port))
        return await _shown(scope, "Fleet made", await fleets.with_ships(scope, empty, ships))

    @command(reads=True)
    async def show(self, scope: Scope, fleet: OrOnly = None) -> Reply:
        """See a fleet's ships, and where each is."""
        return await controls.fleet_page(scope, (await fleets.find(scope, fleet)).id)

    @command("list", reads=True)
    async def register(self, scope: Scope) -> Reply:
        """List the fleets."""
        return await controls.fleet_list(scope)

    @command()
    async def add(self, scope: Scope, fleet: Which, ships: NewShips) -> Reply:
        """GM: add ships at a fleet's rear."""
        found = await _editable(scope, fleet)
        return await _shown(scope, "Ships added", await fleets.with_ships(scope, found, ships))

    @command()
    async def remove(
        self,
        scope: Scope,
        fleet: Which,
        ships: Annotated[str, Ask("Which ships", prompts.list_of(_ship))],
    ) -> Reply:
        """GM: take ships out of a fleet."""
        found = await _editable(scope, fleet)
        out = set(fleets.listed(found, ships))
        kept = {name: ship for name, ship in found.ships.items() if name not in out}
        return await _shown(scope, "Ships removed", found.but(ships=kept))

    @command()
    async def order(
        self,
        scope: Scope,
        fleet: Which,
        ships: Annotated[
            str, Ask("The ships to put first, the flagship foremost", prompts.list_of(_ship))
        ],
    ) -> Reply:
        """GM: change the order of sail. Ships that you do not list follow as they were."""
        found = await _editable(scope, fleet)
        names = dict.fromkeys([*fleets.listed(found, ships), *found.in_order])
        ordered = found.with_ships(
            {it: found.ships[it].but(place=n) for n, it in enumerate(names, 1)}
        )
        ordered.require_captains()
        return await _shown(scope, "Order of sail", ordered)

    @command()
    async def ship(
        self,
        scope: Scope,
        fleet: Which,
        ship: Annotated[str, Ask("Which ship, or a list of them", prompts.list_of(_ship))],
        state: Annotated[
            str | None,
            Ask(
                "afloat brings a Lost ship home. Default: as it is",
                choices=lambda: ("afloat", "lost"),
            ),
        ] = None,
        port: Annotated[str | None, Ask("Where it lies. Default: as it is")] = None,
        captain: Annotated[
            str | None,
            Ask("A character, a skill, or none. Default: as it is", prompts.name_of(Sheet)),
        ] = None,
        delay: Annotated[int | None, Ask("How many days late it is. Default: as it is")] = None,
    ) -> Reply:
        """GM: correct a ship, or bring a Lost one home."""
        found = await _editable(scope, fleet)
        changes: dict[str, object] = {}
        if port:
            ports = Names("port", (each.port for each in found.ships.values()))
            changes["port"] = ports.exact(port) or proper_name(port)
        if captain:
            changes["captain"] = (
                None if fold(captain) == "none" else await fleets.officer(scope, captain)
            )
        if delay is not None:
            changes["delay"] = within(delay, "A delay", 0)
        if not (changes or state):
            raise Refusal("Give state, port, captain or delay: whichever is to change.")
        ships = {}
        for name in fleets.listed(found, ship):
            ships[name] = was = found.ships[name]
            if state == "afloat" and was.lost_in:
                ships[name] = was.but(lost_in=None, fate=None, port=found.port)
            elif state == "lost":
                ships[name] = was.but(lost_in=was.lost_in or "unknown waters", delay=0)
            ships[name] = ships[name].but(**changes)
        changed = found.with_ships(ships)
        changed.require_captains()
        note = told(await journal.edit(scope, "Ship corrected", [changed]))
        if not changed.flagship or changed.flagship == found.flagship:
            return note
        leads = (
            f"⚠️ {changed.flagship} is now the flagship, being first in the order of sail. "
            "/fleet order puts another first."
        )
        return replace(note, closing=[Line(text=leads, gap=True)])

    @command()
    async def admiral(self, scope: Scope, fleet: Which, admiral: Admiral) -> Reply:
        """GM: give a fleet another Admiral."""
        found = (await _editable(scope, fleet)).but(admiral=await fleets.officer(scope, admiral))
        return told(await journal.edit(scope, "Admiral named", [found]))

    @command()
    async def delete(self, scope: Scope, fleet: Which) -> Reply:
        """GM: delete a fleet."""
        return await removed(scope, await _editable(scope, fleet))

    @command(reads=True)
    async def export(self, scope: Scope, fleet: OrOnly = None) -> Reply:
        """Get a fleet as a CSV file, which Excel opens and /fleet import reads."""
        found = await fleets.find(scope, fleet)
        officers, fates = (
            await things.by_ids(scope, found.refers()),
            await fleets.fates(scope, found),
        )
        name = packing.file_name(found.name, "fleet.csv")
        file = File(name, lambda: spreadsheets.write(fleet_files.rows_of(found, officers, fates)))
        return Note([Line(found.name)], file=file)

    @command("import")
    async def bring_in(
        self,
        scope: Scope,
        file: Annotated[
            Table, uploads.table("A file like the one from /fleet export", fleet_files.HEADER[:1])
        ],
    ) -> Reply:
        """GM: make a fleet from a spreadsheet, or replace the one of its name."""
        return await _shown(scope, "Fleet imported", await fleet_files.read(scope, file))


async def _editable(scope: Scope, typed: str) -> Fleet:
    scope.require_gm("change a fleet")
    return await fleets.find(scope, typed)


async def _shown(scope: Scope, title: str, fleet: Fleet) -> Reply:
    [saved] = (await journal.edit(scope, title, [fleet])).things
    return await controls.fleet_page(scope, saved.id)
