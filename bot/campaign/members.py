"""From a typed list of members to their sheets."""

from collections.abc import Iterable
from typing import TypeVar

from bot.campaign import lists, lookup, sheets, stand_ins, stats
from bot.campaign.lists import Reading
from bot.model.party import MOST_MEMBERS, Party, Seat
from bot.model.sheet import Sheet
from bot.store import names, things
from bot.store.scope import Scope
from rules.errors import Refusal
from rules.formula import Formula
from rules.names import Names, fold

S = TypeVar("S", bound=Sheet)


async def seats(
    scope: Scope, system: type[Sheet], typed: str, seated: Iterable[int] = ()
) -> tuple[Seat, ...]:
    """Read a list, bringing on its stand-ins. A count goes on from those already `seated`."""
    listed = await _read(scope, system, typed, seated)
    saved = await stand_ins.bring_on(scope, [sheet for sheet, _ in listed])
    own = [formula for _, formula in listed]
    games = {type(sheet) for sheet, formula in zip(saved, own, strict=True) if formula}
    known = {game: await stats.known(scope, game) for game in games}
    return tuple(
        Seat(
            sheet=sheet.id,
            formula=str(Formula.parse(formula, known[type(sheet)])) if formula else None,
            by_gm=scope.gm,
        )
        for sheet, formula in zip(saved, own, strict=True)
    )


async def listed(scope: Scope, system: type[S], typed: str) -> list[S]:
    """Read a list for its sheets alone."""
    return [await lookup.by_id(scope, system, it.sheet) for it in await seats(scope, system, typed)]


async def existing(scope: Scope, system: type[S], typed: str | None) -> list[S]:
    """Read a list without bringing anyone on. With nothing typed, the caller's own character."""
    if not typed:
        return [await lookup.active(scope, system, scope.caller.user)]
    found = [sheet for sheet, _ in await _read(scope, system, typed) if not sheet.gone]
    for sheet in found:
        if sheet != scope.loaded.get(sheet.id) or (sheet.secret and not scope.gm):
            raise Refusal(f"{sheet.name} is not in this scene. /sheet list shows who is.")
    return [lookup.of_game(sheet, system) for sheet in found]


async def one(scope: Scope, system: type[S], typed: str, option: str = "character") -> S:
    """Read a single character, who may be a stand-in. With nothing typed, the caller's own."""
    found = await listed(scope, system, typed) if typed else []
    if len(found) > 1:
        raise Refusal(f"Name one character here, such as {found[0].name}, not {len(found)}.")
    return found[0] if found else await lookup.active(scope, system, scope.caller.user, option)


def within_limit(members: int) -> None:
    """Refuse too many members."""
    if members > MOST_MEMBERS:
        raise Refusal(f"An action may have {MOST_MEMBERS} members at most. List fewer.")


async def _read(
    scope: Scope, system: type[Sheet], typed: str, seated: Iterable[int] = ()
) -> list[tuple[Sheet, str | None]]:
    """Each sheet once, with any formula as it was typed. New stand-ins are not yet saved."""
    entries = [lists.readings(entry) for entry in lists.entries(typed)]
    within_limit(len(entries))
    wanted = [reading.name for readings in entries for reading in readings]
    exact: dict[str, Sheet | Party] = {**await lookup.exactly(scope, Sheet, *wanted)}
    if unknown := [name for name in wanted if fold(name) not in exact]:
        exact |= await lookup.exactly(scope, Party, *unknown)
    taken = {fold(each.name) for each in (await things.by_ids(scope, seated)).values()}
    found: dict[str, tuple[Sheet, str | None]] = {}
    for readings in entries:
        reading = next((each for each in readings if fold(each.name) in exact), readings[-1])
        meant = await _meant(scope, system, reading, exact.get(fold(reading.name)), taken)
        for sheet, formula in meant:
            key = fold(lookup.of_game(sheet, system).name)
            earlier = found[key][1] if key in found else None
            found[key] = sheet, reading.formula or formula or earlier
            taken.add(key)
        within_limit(len(found))
    return list(found.values())


async def _meant(
    scope: Scope,
    system: type[Sheet],
    reading: Reading,
    named: Sheet | Party | None,
    taken: set[str],
) -> list[tuple[Sheet, str | None]]:
    """The sheets that one entry stands for, each with any formula saved for it."""
    found: list[Sheet]
    if reading.count is not None or reading.bracket is not None:
        game = await _game(scope, reading, named) if system is Sheet else system
        found = await stand_ins.squad(scope, game, reading, taken)
    elif named:
        return await _party(scope, named) if isinstance(named, Party) else [(named, None)]
    elif lookup.MENTION.fullmatch(reading.name):
        found = [await lookup.character(scope, system, reading.name)]
    elif fold(reading.name) == "me":
        found = [await lookup.active(scope, system, scope.caller.user)]
    elif fold(reading.name) in {"everyone", "@everyone", "all"}:
        found = await lookup.everyone(scope, system)
    elif not (found := await stand_ins.fellows(scope, reading.name)):
        return await _inexact(scope, system, reading.name)
    return [(sheet, None) for sheet in found]


async def _game(scope: Scope, reading: Reading, named: Sheet | Party | None) -> type[Sheet]:
    """The game of stand-ins in a list that is for any game."""
    like = [named] if isinstance(named, Sheet) else await stand_ins.fellows(scope, reading.name)
    return type(like[0]) if like else await sheets.system_of(scope, None)


async def _party(scope: Scope, party: Party) -> list[tuple[Sheet, str | None]]:
    found = await things.by_ids(scope, party.refers())
    return [
        (sheet, seat.formula)
        for seat in party.members
        if isinstance(sheet := found[seat.sheet], Sheet) and (sheet.squad or not sheet.gone)
    ]


async def _inexact(scope: Scope, system: type[Sheet], typed: str) -> list[tuple[Sheet, str | None]]:
    """Whoever's name begins so, or else the several names that were typed without commas."""
    characters = await names.of_family(scope, Sheet)
    parties = await names.of_family(scope, Party)
    hint = Sheet.HINT
    if scope.gm and system.EXAMPLE:
        hint += f" A stand-in needs only stats in brackets: Guard ({system.EXAMPLE})."
    known = Names(Sheet.FAMILY, [*characters, *parties], hint=hint)
    if len(parts := lists.run_together(typed)) > 1 and not known.beginning(typed):
        return await _read(scope, system, ", ".join(parts))
    if (name := known.find(typed)) in characters:
        return [(await lookup.find(scope, Sheet, name), None)]
    return await _party(scope, await lookup.find(scope, Party, name))
