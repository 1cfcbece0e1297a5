"""A fleet as a table, and back: a row for each ship, in order of sail."""

from collections.abc import Iterator, Mapping

from bot.core import lookup
from bot.files import spreadsheets
from bot.files.spreadsheets import Spreadsheet
from bot.games.seas import fleets
from bot.games.seas.model import Fate, Fleet, Officer, Ship
from bot.model.naming import proper_name
from bot.model.thing import NEW, Thing
from bot.store.request import Request
from rules.errors import Refusal, quote
from rules.language import tr
from rules.names import fold, spelling
from rules.numbers import whole
from rules.seas.fates import LONGEST_FATE

HEADER = ("Ship", "Captain", "Port", "Days late", "Lost in", "Fate", "Fleet", "Admiral")


def rows_of(
    fleet: Fleet, things: Mapping[int, Thing], fates: Mapping[str, str]
) -> Iterator[list[str | int]]:
    """A header and a row for each ship, with only the `fates` that the reader may know."""

    def officer(who: Officer | None) -> str | int:
        return "" if who is None else who.skill if who.sheet is None else who.name(things)

    yield list(HEADER)
    for name, ship in fleet.in_order.items():
        fate = ship.fate.told if ship.fate and name in fates else ""
        state: list[str | int] = [ship.port, ship.delay, ship.lost_in or "", fate]
        yield [name, officer(ship.captain), *state, fleet.name, officer(fleet.admiral)]


def read(request: Request, spreadsheet: Spreadsheet) -> Fleet:
    """The fleet in a table, set to replace the one of its name."""
    columns = {name: spreadsheet.column([fold(name)]) for name in HEADER}
    for column in (
        it
        for it, heading in enumerate(spreadsheet.header)
        if heading and it not in columns.values()
    ):
        with spreadsheet.at(spreadsheet.header_row, column):
            raise Refusal(
                tr(
                    "A fleet has only these columns: {names}. Delete this one.",
                    names=", ".join(HEADER),
                )
            )
    rows = [
        (row, {name: "" if it is None else cells[it] for name, it in columns.items()})
        for row, cells in spreadsheet.rows
    ]
    top, first = rows[0]
    with spreadsheet.at(top):
        if not (first["Fleet"] and first["Admiral"]):
            raise Refusal(tr("Fill in the columns Fleet and Admiral, in the first row at least."))
        admiral = fleets.officer(request, spreadsheets.number(first["Admiral"]))
        home = proper_name(first["Port"] or tr("Home port"))
        fleet = lookup.in_place(request, Fleet(name=first["Fleet"], admiral=admiral, home=home))
    old = None if fleet.id == NEW else fleets.known(request, lookup.by_id(request, Fleet, fleet.id))

    ships: dict[str, Ship] = {}
    for place, (row, cells) in enumerate(rows, start=1):
        with spreadsheet.at(row):
            name = proper_name(cells["Ship"])
            if spelling(name) in map(spelling, ships) or fold(cells["Fleet"]) not in {
                "",
                fold(fleet.name),
            }:
                raise Refusal(
                    tr("List {name} once, and only one fleet in a file.", name=quote(name))
                )
            ships[name] = _ship(request, cells, place, home, old.ships.get(name) if old else None)
            fleet.updated(ships=ships).within_limit()
    fleet = (old or fleet).updated(admiral=admiral, ships=ships)
    fleet.require_captains()
    return fleet


def _ship(
    request: Request, cells: Mapping[str, str], place: int, home: str, old: Ship | None
) -> Ship:
    told = cells["Fate"]
    if told and (not cells["Lost in"] or len(told) > LONGEST_FATE):
        raise Refusal(
            tr("A Fate needs Lost in filled in, and {most} characters at most.", most=LONGEST_FATE)
        )
    same = old and old.fate and old.fate.told == told
    return Ship(
        place=place,
        captain=fleets.officer(request, spreadsheets.number(cells["Captain"]))
        if cells["Captain"]
        else None,
        port=proper_name(cells["Port"] or home),
        delay=whole(spreadsheets.number(cells["Days late"] or "0"), tr("Days late"), low=0),
        lost_in=proper_name(cells["Lost in"]) if cells["Lost in"] else None,
        fate=old.fate if old and same else Fate(told=told) if told else None,
    )
