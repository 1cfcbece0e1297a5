"""/fleet."""

from dataclasses import replace
from typing import Annotated

from discord.ext import commands

from bot.core import losses, prompts
from bot.core.edits import removed, told
from bot.core.prompts import Prompt
from bot.discord_io import uploads
from bot.discord_io.commands import command
from bot.files import packing, spreadsheets
from bot.files.spreadsheets import Spreadsheet
from bot.games.seas import controls, fleets
from bot.games.seas import spreadsheet as fleet_files
from bot.games.seas.model import Fleet
from bot.model.naming import proper_name
from bot.model.reply import File, Message, Reply
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import marked_term, tr
from rules.names import Names, fold
from rules.numbers import within

_STATES = marked_term("afloat"), marked_term("lost")


def _ship(request: Request, typed: str) -> list[str]:
    known = things.of_family(request, Fleet) if request.gm else []
    return Names(tr("ship"), (name for fleet in known for name in fleet.ships)).containing(typed)


Which = Annotated[str, Prompt("Which fleet", prompts.name_of(Fleet))]
OrOnly = Annotated[str | None, Prompt("Which fleet. Default: the only one", prompts.name_of(Fleet))]
NewShips = Annotated[
    str, Prompt("With Captains in brackets, like: Gull, Petrel (Ann), Cog x12 (4)")
]
Admiral = Annotated[
    str, Prompt("A character with Seamanship, or a plain skill", prompts.name_of(Sheet))
]


class Fleets(commands.GroupCog, name="fleet"):
    """Perilous Seas: fleets and their ships."""

    @command()
    def create(
        self,
        request: Request,
        name: Annotated[str, Prompt("The fleet's name")],
        admiral: Admiral,
        ships: NewShips,
        port: Annotated[str, Prompt("Where it lies. Default: Home port")] = "",
    ) -> Reply:
        """GM: make a fleet. Its first ship is the flagship."""
        request.require_gm(tr("Only a GM may make a fleet."))
        officer = fleets.officer(request, admiral)
        empty = Fleet(
            name=proper_name(name), admiral=officer, home=proper_name(port or tr("Home port"))
        )
        return _shown(request, tr("Fleet made"), fleets.with_ships(request, empty, ships))

    @command(reads=True)
    def show(self, request: Request, fleet: OrOnly = None) -> Reply:
        """See a fleet's ships, and where each is."""
        return controls.fleet_page(request, fleets.find(request, fleet).id)

    @command("list", reads=True)
    def register(self, request: Request) -> Reply:
        """List the fleets."""
        return controls.fleet_list(request)

    @command()
    def add(self, request: Request, fleet: Which, ships: NewShips) -> Reply:
        """GM: add ships at a fleet's rear."""
        found = _editable(request, fleet)
        return _shown(request, tr("Ships added"), fleets.with_ships(request, found, ships))

    @command()
    def remove(
        self,
        request: Request,
        fleet: Which,
        ships: Annotated[str, Prompt("Which ships", prompts.list_of(_ship))],
    ) -> Reply:
        """GM: take ships out of a fleet."""
        found = _editable(request, fleet)
        out = set(fleets.listed(found, ships))
        kept = {name: ship for name, ship in found.ships.items() if name not in out}
        return _shown(request, tr("Ships removed"), found.updated(ships=kept))

    @command()
    def order(
        self,
        request: Request,
        fleet: Which,
        ships: Annotated[
            str, Prompt("The ships to put first, the flagship foremost", prompts.list_of(_ship))
        ],
    ) -> Reply:
        """GM: change the order of sail. Ships that you do not list follow as they were."""
        found = _editable(request, fleet)
        names = dict.fromkeys([*fleets.listed(found, ships), *found.in_order])
        ordered = found.with_ships(
            {name: found.ships[name].updated(place=n) for n, name in enumerate(names, 1)}
        )
        ordered.require_captains()
        return _shown(request, tr("Order of sail"), ordered)

    @command()
    def ship(
        self,
        request: Request,
        fleet: Which,
        ship: Annotated[str, Prompt("Which ship, or a list of them", prompts.list_of(_ship))],
        state: Annotated[
            str | None,
            Prompt(
                "afloat brings a Lost ship home. Default: as it is",
                choices=_STATES,
            ),
        ] = None,
        port: Annotated[str | None, Prompt("Where it lies. Default: as it is")] = None,
        captain: Annotated[
            str | None,
            Prompt("A character, a skill, or none. Default: as it is", prompts.name_of(Sheet)),
        ] = None,
        delay: Annotated[int | None, Prompt("How many days late it is. Default: as it is")] = None,
    ) -> Reply:
        """GM: correct a ship, or bring a Lost one home."""
        found = _editable(request, fleet)
        changes: dict[str, object] = {}
        if port:
            ports = Names(tr("port"), (each.port for each in found.ships.values()))
            changes["port"] = ports.exact(port) or proper_name(port)
        if captain:
            nobody = fold(captain) in {"none", fold(tr("none"))}
            changes["captain"] = None if nobody else fleets.officer(request, captain)
        if not (changes or state) and delay is None:
            raise Refusal(tr("Give state, port, captain or delay: whichever is to change."))
        ships = {}
        for name in fleets.listed(found, ship):
            ships[name] = was = found.ships[name]
            if state == "afloat" and was.lost_in:
                ships[name] = was.updated(lost_in=None, fate=None, port=found.port)
            elif state == "lost":
                ships[name] = was.late_by(0).updated(lost_in=was.lost_in or tr("unknown waters"))
            if delay is not None:
                ships[name] = ships[name].late_by(within(delay, tr("A delay"), 0))
            ships[name] = ships[name].updated(**changes)
        changed = found.with_ships(ships)
        changed.require_captains()
        note = told(fleets.save(request, tr("Ship corrected"), changed))
        if not changed.flagship or changed.flagship == found.flagship:
            return note
        leads = tr(
            "⚠️ {flagship} is now the flagship, being first in the order of sail. /fleet "
            "order puts another first.",
            flagship=changed.flagship,
        )
        return replace(note, closing=[Line(text=leads, gap=True)])

    @command()
    def admiral(self, request: Request, fleet: Which, admiral: Admiral) -> Reply:
        """GM: give a fleet another Admiral."""
        found = _editable(request, fleet).updated(admiral=fleets.officer(request, admiral))
        return told(fleets.save(request, tr("Admiral named"), found))

    @command()
    def delete(self, request: Request, fleet: Which) -> Reply:
        """GM: delete a fleet."""
        found = _editable(request, fleet)
        return removed(request.with_secrecy(fleets.is_secret(request, found.voyage)), found)

    @command(reads=True)
    def export(self, request: Request, fleet: OrOnly = None) -> Reply:
        """Get a fleet as a CSV file, which Excel opens and /fleet import reads."""
        found = fleets.find(request, fleet)
        officers, fates = (
            things.by_ids(request, found.refers()),
            fleets.fates(request, found),
        )
        name = packing.file_name(found.name, "fleet.csv")
        file = File(name, lambda: spreadsheets.write(fleet_files.rows_of(found, officers, fates)))
        return Message([Line(found.name)], file=file)

    @command("import")
    def bring_in(
        self,
        request: Request,
        file: Annotated[
            Spreadsheet,
            uploads.spreadsheet("CSV, XLSX or ODS, with a row for each ship"),
        ],
    ) -> Reply:
        """GM: make a fleet from a spreadsheet, or update one, after a preview."""
        return fleet_files.IMPORTS.begin(request, file)


def _editable(request: Request, typed: str) -> Fleet:
    request.require_gm(tr("Only a GM may change a fleet."))
    return fleets.find(request, typed)


def _shown(request: Request, title: str, fleet: Fleet) -> Reply:
    saved = fleets.save(request, title, fleet)
    page = controls.fleet_page(request, saved.things[0].id)
    return replace(page, closing=[*page.closing, *losses.among(saved.changes)])
