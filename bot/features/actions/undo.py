"""Undo and Correct, which ask first when later entries would have to go too."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.cards import conditions, counters
from bot.core import holders, journal, losses
from bot.core.actions import correcting, undoing
from bot.core.actions.gift import Gift, Split
from bot.core.actions.kind import kinds
from bot.core.controls import Controls
from bot.features.actions import manage
from bot.features.actions.verbs import CORRECT, UNDO
from bot.model.campaign import OPEN
from bot.model.entry import Entry
from bot.model.purse import Purse
from bot.model.reply import Message, Reply, ShowCard
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import actions, entries
from bot.store.request import Request
from rules.errors import Refusal, listing
from rules.language import marked, tr
from rules.names import fold

CONTROLS = Controls()
_RECENT = 50
_LOOKED_AHEAD = 200


@CONTROLS.button(UNDO)
def undo_action(request: Request, number: int) -> Reply:
    """Undo an action."""
    return _go_back(request, undoing.of_action(request, number), correct=False)


@CONTROLS.button(CORRECT)
def correct_action(request: Request, number: int) -> Reply:
    """Correct an action."""
    return _go_back(request, undoing.of_action(request, number), correct=True)


@CONTROLS.button("undo-all")
def undo_all(request: Request, entry: int, correct: int, agreed: int, sure: int = 0) -> Reply:
    """Undo or correct an entry, if the later ones are still those that the GM `agreed` to."""
    found, request = undoing.by_id(request, entry), replace(request, sure=bool(sure))
    return _go_back(request, found, correct=bool(correct), agreed=agreed)


def standing(request: Request, typed: str) -> list[str]:
    """Complete the latest entries that a GM could undo."""
    if not request.gm:
        return []
    recent = entries.newest(request, None, 0, _RECENT)
    found = [entry for entry in recent if fold(typed) in fold(f"{entry.label} {entry.gist}")]
    with suppress(Refusal):
        found.insert(0, undoing.entry_of(request, typed))
    if (edit := undoing.edit_of(typed)) is not None:
        # Enter takes the first that is offered, so none may be offered that was not meant.
        found = [entry for entry in found if entry.id == edit and not entry.play]
    return [f"{entry.label} {entry.gist}"[:100] for entry in found if not entry.undone]


def undo(request: Request, typed: str | None) -> Reply:
    """Undo an action or an edit, by default the latest action."""
    if typed:
        return _go_back(request, undoing.entry_of(request, typed), correct=False)
    request.require_gm(tr("Only a GM may undo."))
    played, last = entries.last_played(request), entries.last(request)
    if last and _is_bookkeeping(last):
        recent = (entry for entry in entries.newest(request, None, 0, _RECENT) if not entry.undone)
        game = next((entry for entry in recent if not _is_bookkeeping(entry)), played)
        return _ask_which([last, game] if game and game.id != last.id else [last])
    if not played:
        raise Refusal(tr(undoing.NOTHING))
    return _go_back(request, played, correct=False)


def _is_bookkeeping(entry: Entry) -> bool:
    """Whether it is an edit or a gift, which anyone may have slipped in since the last roll."""
    return not entry.play or entry.play.kind in {Gift.TAG, Split.TAG}


def _go_back(request: Request, entry: Entry, *, correct: bool, agreed: int = 0) -> Reply:
    later = [] if entry.undone else journal.in_the_way(request, entry)
    # Ids only grow and entries only fall, so if any has come, the last id has changed.
    if later and later[-1].id != agreed:
        return _ask_first(entry, later, correct=correct)
    if correct:
        number = correcting.correct(request, entry, later)
        advice = tr(
            "It keeps the dice of {label}. Fix what was wrong, here or on a sheet, and "
            "then confirm it. Until you do, nothing is undone.",
            label=entry.label,
        )
        trade = (line.text for line in _later_trade(request, entry, later))
        return ShowCard(number, manage.panel(request, number, " ".join([advice, *trade])))
    chain = [entry, *later]
    past = (
        []
        if request.sure or entry.undone
        else list(journal.overshoots(request, journal.reversal(chain)))
    )
    if past:
        why = tr("⚠️ Undoing {label} takes a counter past 0 or its maximum:", label=entry.label)
        go = undo_all.button(tr("Undo it anyway"), entry.id, 0, agreed, 1, style="danger")
        return Message([Line(text=text) for text in (why, *past)], controls=[go])
    first_new_id = entries.next_id(request)
    undoing.undo(request, entry, later)
    made = (
        new_entry for new_entry in request.unit.entries.values() if new_entry.id >= first_new_id
    )
    settled = [line for new_entry in made for line in losses.among(new_entry.changes)]
    for_all, for_gms = _counted(request)
    lines = [Line(tr("Undone:")), *_listed(chain), *for_gms, *settled]
    stays = [*_what_stays(request, entry), *_later_trade(request, entry)]
    # An action's card says that it is undone. An edit has none, so the table is told here.
    if for_all and _was_posted_here(request, chain):
        title = tr("Undone: {label}", label=entry.label)
        footer = tr("by {name}", name=request.caller.name)
        return Message(for_all, title, public=True, footer=footer, aside=lines)
    return Message([*lines, *for_all], closing=stays)


def _counted(request: Request) -> tuple[list[Line], list[Line]]:
    """What an undo has done to counters and conditions: lines for anyone, and those for GMs."""
    for_all: list[Line] = []
    for_gms: list[Line] = []
    for key, change in request.unit.changed.items():
        thing = request.unit.things[key]
        before = {} if change.was.gone else change.was.purses()
        after = {} if thing.gone else thing.purses()
        told = for_gms if holders.untold(request, thing) else for_all
        for part in {**before, **after}:
            was, now = before.get(part, Purse()), after.get(part, Purse())
            if thing.gone != change.was.gone:
                # Hit points come and go with their character, and need no line.
                was, now = (purse.only(purse.values.keys() - purse.maxima) for purse in (was, now))
            if text := counters.changes(was, now):
                told.append(Line(part or thing.shown_name, text))
        if isinstance(thing, Sheet) and isinstance(change.was, Sheet) and before and after:
            text = conditions.changes(change.was.conditions, thing.conditions)
            told += [Line(thing.name, text)] if text else []
    return for_all, for_gms


def _was_posted_here(request: Request, chain: Sequence[Entry]) -> bool:
    """Whether it starts with an edit, and those who can read this channel may know of all of it."""
    here = {OPEN, request.caller.room}
    return not chain[0].play and all(entry.room in here and not entry.secret for entry in chain)


def _what_stays(request: Request, undone: Entry) -> Iterator[Line]:
    """Lines on what an undo has left alone, though a GM might expect it put back."""
    if not undone.play:
        return
    action = actions.get(request, undone.play.action)
    if action.correction:
        text = marked("#{number}, which it corrected, stays undone. Correct can replay either.")
        yield Line(text=tr(text, number=action.correction.of))
    if action.offers.applied:
        yield Line(
            text=tr(
                "The counters that it was applied to stay as they are. /history lists those edits."
            )
        )


def _later_trade(request: Request, entry: Entry, falling: Sequence[Entry] = ()) -> Iterator[Line]:
    """Name the changes of counters that came after a voyage, and do not fall with it."""
    if not (entry.play and kinds(request.registry)[entry.play.kind].TRADE_FOLLOWS):
        return
    skipped = {each.id for each in falling}
    trade = [
        later.label
        for later in entries.oldest(request, None, entry.id, _LOOKED_AHEAD)
        if not (later.undone or later.id in skipped) and _is_trade(later)
    ]
    if trade:
        yield Line(
            text=tr(
                "Cargo and other counters that have changed since stay as they are: {entries}. "
                "/undo takes back any of those.",
                entries=listing(trade, most=5),
            )
        )


def _is_trade(entry: Entry) -> bool:
    """Whether it changes a counter by hand or by a gift, and not by making its holder."""
    counts = any(effect.counts for effect in entry.effects)
    return counts and _is_bookkeeping(entry) and not any(effect.makes for effect in entry.effects)


def _ask_which(latest: Sequence[Entry]) -> Message:
    why = tr("⚠️ The last thing that happened was an edit or a gift. What shall I undo?")
    buttons = [
        undo_all.button(tr("Undo {label}", label=entry.label), entry.id, 0, 0, style="danger")
        for entry in latest
    ]
    return Message([Line(text=why), *_listed(latest)], controls=buttons)


def _ask_first(entry: Entry, later: Sequence[Entry], *, correct: bool) -> Message:
    why = tr(
        "⚠️ {label} cannot be undone by itself, because these came later and build on it:",
        label=entry.label,
    )
    label = marked("Undo all {count}, and correct") if correct else marked("Undo all {count}")
    go = undo_all.button(
        tr(label, count=len(later) + 1), entry.id, int(correct), later[-1].id, style="danger"
    )
    closing = [
        Line(text=tr("Nothing has changed yet. An undone action can be replayed with Correct."))
    ]
    return Message([Line(text=why), *_listed(later)], closing=closing, controls=[go])


def _listed(chain: Sequence[Entry]) -> list[Line]:
    return [Line(entry.label, entry.gist) for entry in chain]
