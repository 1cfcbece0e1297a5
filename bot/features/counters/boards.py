"""Showing counters: in private with their latest changes, or on a board that stays current."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from bot.cards import counters, text
from bot.cards.phrases import dots
from bot.core import holders, journal, lists, lookup, questions
from bot.core.amounts import Amount
from bot.core.controls import Controls, paged
from bot.core.holders import Holders
from bot.core.live import LiveKind
from bot.features.counters import applying, changing, secrecy
from bot.model.base import Id
from bot.model.naming import means_everyone
from bot.model.reply import Button, Message, ShowCard, checksum, picked
from bot.model.report import Line
from bot.model.secret_counters import SecretCounters
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import entries, things, unapplied
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr, tr_n

CONTROLS = Controls()
MOST_BOARDS = 15
MOST_FOR_A_PLAYER = 3
"""Every board that shows a holder is drawn again at each change, so their number is its cost."""
_LATEST = 5
_MOST_TO_SHOW = 10
_ROWS = text.MOST_LINES - 1
_ROOM = 3000
"""The characters of a board's counters. The rest of an embed is for names and markdown."""


class Board(Thing):
    """The holders that a public message shows, as (thing, part). Its owner posted it.

    Attributes:
        everyone: After those come the players' active characters, whoever they are by now.
    """

    TAG = "board"
    FAMILY = "board"
    MOST = 10**6

    holders: tuple[tuple[Id, str], ...]
    everyone: bool = False

    def refers(self) -> Iterable[int]:
        """Only those that there is room to show."""
        return () if self.gone else dict.fromkeys(thing for thing, _ in self.holders[:_ROWS])


class Asked(unapplied.Unapplied):
    """The holders that were last shown, which wait for a button.

    Attributes:
        besides: If the word `everyone` was typed, the holders that were named besides.
    """

    PURPOSE = "counters"

    holders: tuple[tuple[Id, str], ...]
    besides: tuple[tuple[Id, str], ...] | None = None


def shown(request: Request, typed: str | None) -> Message:
    """The first page of some holders' counters."""
    asked, listed = Asked(holders=_found(request, typed)), lists.entries(typed or "")
    words = [entry for entry in listed if means_everyone(entry)]
    names = lookup.exactly(request, Sheet, *words)
    if words := [word for word in words if word not in names]:
        others = ", ".join(entry for entry in listed if entry not in words)
        asked = asked.updated(besides=_found(request, others) if others else ())
    return _page(request, asked.holders, unapplied.put(request, asked), 0)


def _found(request: Request, typed: str | None) -> tuple[tuple[int, str], ...]:
    return tuple(holder for group in holders.find(request, typed) for holder in group.each)


@CONTROLS.button("counters")
def page(request: Request, ticket: int, number: int) -> Message:
    """Another page of the counters that were last shown."""
    return _page(request, unapplied.get(request, Asked, ticket).holders, ticket, number)


def _page(request: Request, each: Sequence[tuple[int, str]], ticket: int, number: int) -> Message:
    ids, kept = list(dict.fromkeys(thing for thing, _ in each)), secrecy.kept(request)
    secrets = [kept[thing] for thing in ids if thing in kept]
    latest = _latest(request, [*(each.id for each in secrets), *ids])
    lines = chain(_lines(request, each), _secret_lines(request, secrets), latest)
    buttons = [
        post.button(tr("Post as a board"), ticket),
        *islice(_showing(request, secrets), _MOST_TO_SHOW),
    ]
    return paged(tr("Counters"), lines, page, ticket, number, extra=buttons)


def _secret_lines(request: Request, secrets: Iterable[SecretCounters]) -> Iterator[Line]:
    for kept in secrets:
        if kept.purse.values:
            yield Line(tr("{name} (secret)", name=_holder(request, kept).name), gap=True)
            yield from counters.lines(kept.purse)


def _showing(request: Request, secrets: Sequence[SecretCounters]) -> Iterator[Button]:
    for kept in secrets:
        for name in kept.purse.values:
            whose = dots(name, len(secrets) > 1 and _holder(request, kept).name)
            label = tr("Show to all: {counter}", counter=whose)
            yield show_secret.button(label, kept.id, checksum(name))


def _holder(request: Request, kept: SecretCounters) -> Holders:
    return holders.of(things.by_ids(request, [kept.of])[kept.of])


@CONTROLS.button("counter-show")
def show_secret(request: Request, kept_id: int, counter: int) -> Message:
    """Show a secret counter to all, from now on."""
    request.require_gm(tr("Only a GM may keep a counter secret."))
    kept = lookup.by_id(request, SecretCounters, kept_id)
    amount = Amount(picked([counter], kept.purse.values), bare=True)
    holder = things.by_ids(request, [kept.of])[kept.of]
    named = [holders.of(lookup.by_id(request, type(holder), holder.id))]
    return changing.change(request, named, [amount], tr("Counters"), secret=False)


@CONTROLS.button("board")
def post(request: Request, ticket: int) -> ShowCard:
    """Post a board of the counters that were last shown, as any player may see them."""
    asked = unapplied.get(request, Asked, ticket)
    each = asked.holders if asked.besides is None else asked.besides
    found = things.by_ids(request, (thing for thing, _ in each))
    if any(thing.secret for thing in found.values()):
        raise Refusal(tr("Some of those are secret. Reveal their action first."))
    name = tr("Board {number}", number=things.next_id(request))
    board = Board(
        name=name, holders=each, everyone=asked.besides is not None, owner=request.caller.user
    )
    saved = journal.edit(request, tr("Board posted"), [board, *_making_room(request)])
    return POST.show(request, saved.things[0])


def _making_room(request: Request) -> list[Board]:
    """At a limit, the oldest board that the caller may take down, once they have agreed to."""
    boards = sorted(things.of_family(request, Board), key=lambda board: board.id)
    own = [board for board in boards if request.gm or board.owner == request.caller.user]
    if len(own) >= MOST_FOR_A_PLAYER and not request.gm:
        why = tr("A player may have {most} boards at most.", most=MOST_FOR_A_PLAYER)
    elif len(boards) >= MOST_BOARDS:
        why = tr("A campaign may have {most} boards at most.", most=MOST_BOARDS)
    else:
        return []
    if not own:
        raise Refusal(f"{why} {tr('A GM can post one in place of the oldest.')}")
    questions.ask(request, why, {"replace": tr("Take down the oldest, and post this")})
    return [own[0].updated(gone=True)]


def _draw(request: Request, board: Board) -> Message:
    players = lookup.everyone(request, Sheet) if board.everyone else []
    every = list(dict.fromkeys([*board.holders, *((sheet.id, "") for sheet in players)]))
    shown = every[:_ROWS]
    lines = list(islice(_lines(request, shown, _ROOM // max(len(shown), 1)), _ROWS + 1))
    closing = []
    if more := len(every) - len(shown):
        told = tr_n("… and {n} more.", "… and {n} more.", more)
        closing.append(Line(small=f"{told} {tr('/counter show has all.')}"))
    elif len(lines) > _ROWS:
        closing.append(Line(small=tr("/counter show has all.")))
    return Message(
        lines[:_ROWS],
        tr("Counters"),
        closing,
        overflow=tr("/counter show has all."),
        footer=tr("This stays current"),
    )


def _keep(request: Request) -> None:
    applying.keep(request)
    _follow_players(request)


def _follow_players(request: Request) -> None:
    """Draw the boards of `everyone` again if a player's character has come, gone or changed."""
    unit = request.unit
    changed = (
        thing for key, change in unit.changed.items() for thing in (change.was, unit.things[key])
    )
    if unit.used or any(isinstance(thing, Sheet) and thing.owner for thing in changed):
        for board in things.of_family(request, Board):
            if board.everyone:
                POST.redraw(request, board)


POST = LiveKind("board", _draw, keep=_keep)


def _lines(request: Request, each: Sequence[tuple[int, str]], room: int = 10**6) -> Iterator[Line]:
    """A line for each holder, of about `room` characters. One who is alone gets one a counter."""
    found = things.by_ids(request, {thing for thing, _ in each})
    purses = {key: thing.purses() for key, thing in found.items() if not thing.gone}
    for key, part in each:
        thing, purse = found[key], purses.get(key, {}).get(part)
        if purse is None:
            continue
        hidden, name = not request.gm and holders.hidden(request, thing), part or thing.shown_name
        if hidden and not thing.private:
            yield Line(name, tr("no news"))
        elif len(each) == 1 and purse.values and not hidden:
            yield Line(name)
            yield from counters.lines(purse)
        else:
            told = counters.fitted(purse, room - len(name), hidden=hidden)
            yield Line(name, told or tr("nothing to show"))


def _latest(request: Request, ids: Sequence[int]) -> Iterator[Line]:
    ids = [
        holder.id
        for holder in things.by_ids(request, ids).values()
        if request.gm or not holders.hidden(request, holder)
    ]
    found = {
        entry.id: entry for thing in ids[:10] for entry in entries.newest(request, thing, 0, 20)
    }
    counted = [
        entry
        for _, entry in sorted(found.items(), reverse=True)
        if not entry.undone and any(each.counts and each.thing in ids for each in entry.effects)
    ]
    for place, entry in enumerate(counted[:_LATEST]):
        yield Line(
            small=dots(entry.label, journal.as_seen(request, entry).gist, entry.by.name),
            gap=not place,
        )
