"""Showing counters: in private with their latest changes, or on a board that stays current."""

from collections.abc import Iterable, Iterator, Sequence

from bot.cards import counters
from bot.cards.phrases import dots
from bot.core import holders, journal
from bot.core.controls import Controls, paged
from bot.core.holders import Holders
from bot.core.live import LiveKind
from bot.model.base import Id
from bot.model.purse import MOST_COUNTERS
from bot.model.reply import Button, Message, ShowCard
from bot.model.report import Line
from bot.model.thing import Thing
from bot.store import entries, things, unapplied
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

CONTROLS = Controls()
_LATEST = 5


class Board(Thing):
    """The holders that a public message shows, as (thing, part)."""

    TAG = "board"
    FAMILY = "board"
    MOST = 10**6

    holders: tuple[tuple[Id, str], ...]

    def refers(self) -> Iterable[int]:
        return dict.fromkeys(thing for thing, _ in self.holders)


class Asked(unapplied.Unapplied):
    """The holders that were last shown, which wait for a button."""

    PURPOSE = "counters"

    holders: tuple[tuple[Id, str], ...]


def shown(request: Request, named: Sequence[Holders]) -> Message:
    """The first page of some holders' counters."""
    asked = Asked(holders=tuple(it for group in named for it in group.each))
    return _page(request, asked.holders, unapplied.put(request, asked), 0)


@CONTROLS.button("counters")
def page(request: Request, ticket: int, number: int) -> Message:
    """Another page of the counters that were last shown."""
    return _page(request, unapplied.get(request, Asked, ticket).holders, ticket, number)


def _page(request: Request, each: Sequence[tuple[int, str]], ticket: int, number: int) -> Message:
    lines = [*_lines(request, each), *_latest(request, list({thing for thing, _ in each}))]
    return paged(
        tr("Counters"),
        lines,
        "counters",
        ticket,
        number,
        extra=[Button(tr("Post as a board"), "board", (ticket,))],
    )


@CONTROLS.button("board")
def post(request: Request, ticket: int) -> ShowCard:
    """Post a board of the counters that were last shown, as any player may see them."""
    each, boards = unapplied.get(request, Asked, ticket).holders, things.of_family(request, Board)
    if any(it.secret for it in things.by_ids(request, (thing for thing, _ in each)).values()):
        raise Refusal(tr("Some of those are secret. Reveal their action first."))
    board = next((it for it in boards if it.holders == each), None)
    board = board or Board(name=tr("Board {number}", number=things.next_id(request)), holders=each)
    return POST.show(request, journal.edit(request, tr("Board posted"), [board]).things[0])


def _draw(request: Request, board: Board) -> Message:
    return Message(
        list(_lines(request, board.holders)),
        tr("Counters"),
        overflow=tr("/counter show has all."),
        footer=tr("This stays current"),
    )


POST = LiveKind("board", _draw)


def _lines(request: Request, each: Sequence[tuple[int, str]]) -> Iterator[Line]:
    found = things.by_ids(request, {thing for thing, _ in each})
    for thing, part in ((found[it], part) for it, part in each if not found[it].gone):
        hidden = not request.gm and holders.hidden(request, thing)
        name, purse = part or thing.shown_name, thing.purses().get(part)
        if hidden and not thing.private:
            yield Line(name, tr("no news"))
        elif purse and not (each[1:] or hidden) and purse.values:
            yield from (Line(name), *counters.lines(purse))
        elif purse:
            yield Line(
                name,
                counters.in_brief(purse, hidden=hidden, most=MOST_COUNTERS)
                or tr("nothing to show"),
            )


def _latest(request: Request, ids: Sequence[int]) -> Iterator[Line]:
    ids = [
        it.id
        for it in things.by_ids(request, ids).values()
        if request.gm or not holders.hidden(request, it)
    ]
    found = {it.id: it for thing in ids[:10] for it in entries.newest(request, thing, 0, 20)}
    counted = [
        it
        for _, it in sorted(found.items(), reverse=True)
        if not it.undone and any(each.counts and each.thing in ids for each in it.effects)
    ]
    for place, entry in enumerate(counted[:_LATEST]):
        yield Line(
            small=dots(entry.label, journal.as_seen(request, entry).gist, entry.by.name),
            gap=not place,
        )
