"""The names of the stats and counters that a campaign's sheets have."""

from collections.abc import Iterable, Iterator

from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store.database import Transaction
from bot.store.request import Request

_Counts = dict[tuple[bool, str, str], list[int]]


def used(request: Request, system: type[Sheet], *, counters: bool = False) -> dict[str, bool]:
    """The stats on this game's sheets, and if a player has each. Players get only those."""
    searched = request.unit.searched
    if "stats" not in searched:
        rows = request.tx.read(
            "SELECT counter, tag, name, sheets, played FROM stat_counts WHERE campaign = ?",
            request.campaign.id,
        )
        searched["stats"] = _added(
            {tuple(row[:3]): list(row[3:]) for row in rows}, _changes(request)
        )
    found: dict[str, bool] = {}
    for (counter, tag, name), (sheets, played) in searched["stats"].items():
        if (
            counter == counters
            and (system is Sheet or tag == system.TAG)
            and (sheets if request.gm else played)
        ):
            found[name] = found.get(name) or bool(played)
    return found


def flush(request: Request) -> None:
    """Queue the changes to the counts that follow from the request's changes to sheets."""
    add(request.tx, request.campaign.id, _changes(request))


def add(tx: Transaction, campaign: int, changes: Iterable[tuple[Thing, int]]) -> None:
    """Count each of some things once more, or with −1 once less."""
    counts = {key: its for key, its in _added({}, changes).items() if any(its)}
    tx.write_each(
        """INSERT INTO stat_counts VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
           sheets = sheets + excluded.sheets, played = played + excluded.played""",
        ((campaign, *key, *its) for key, its in counts.items()),
    )
    if any(sheets < 0 for sheets, _ in counts.values()):
        tx.write("DELETE FROM stat_counts WHERE campaign = ? AND NOT sheets", campaign)


def _changes(request: Request) -> Iterator[tuple[Thing, int]]:
    for key, change in request.unit.changed.items():
        if _counted(now := request.unit.things[key]) != _counted(change.was):
            yield from ((change.was, -1), (now, 1))


def _counted(thing: Thing) -> object:
    """All that the counts take from a thing. Play seldom changes any of it."""
    names = (thing.stats.keys(), thing.purse.values.keys()) if isinstance(thing, Sheet) else ()
    return names, thing.gone, thing.owner


def _added(counts: _Counts, changes: Iterable[tuple[Thing, int]]) -> _Counts:
    for sheet, step in changes:
        if isinstance(sheet, Sheet) and not sheet.gone:
            for counter, names in enumerate((sheet.stats, sheet.purse.values)):
                for name in names:
                    its = counts.setdefault((bool(counter), sheet.TAG, name), [0, 0])
                    its[0] += step
                    its[1] += step * (sheet.owner is not None)
    return counts
