"""Undo and Correct, which ask first when later entries would have to go too."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bot.core import journal
from bot.core.actions import correcting, undoing
from bot.core.controls import Controls
from bot.features.actions import manage
from bot.model.action import APPLIED
from bot.model.entry import Entry
from bot.model.reply import Button, Message, Reply, ShowCard
from bot.model.report import Line
from bot.store import actions, entries
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import marked, tr
from rules.names import fold

CONTROLS = Controls()


@CONTROLS.button("undo")
def undo_action(request: Request, number: int) -> Reply:
    """Undo an action."""
    return _go_back(request, undoing.of_action(request, number), correct=False)


@CONTROLS.button("correct")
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
    recent = entries.newest(request, None, 0, 50)
    found = [each for each in recent if fold(typed) in fold(f"{each.label} {each.gist}")]
    with suppress(Refusal):
        found.insert(0, undoing.entry_of(request, typed))
    if (edit := undoing.edit_of(typed)) is not None:
        # Enter takes the first that is offered, so none may be offered that was not meant.
        found = [each for each in found if each.label == f"edit {edit}"]
    return [f"{each.label} {each.gist}"[:100] for each in found if not each.undone]


def undo(request: Request, typed: str | None) -> Reply:
    """Undo an action or an edit, by default the latest action."""
    if typed:
        return _go_back(request, undoing.entry_of(request, typed), correct=False)
    request.require_gm(tr("Only a GM may undo."))
    played, last = entries.last_played(request), entries.last(request)
    if last and not last.play and last.by.user == request.caller.user:
        return _ask_which([last, played] if played else [last])
    if not played:
        raise Refusal(tr(undoing.NOTHING))
    return _go_back(request, played, correct=False)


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
        return ShowCard(number, manage.panel(request, number, advice))
    if not (request.sure or entry.undone) and (
        past := list(journal.overshoots(request, [entry, *later]))
    ):
        why = tr("⚠️ Undoing {label} takes a counter past 0 or its maximum:", label=entry.label)
        go = Button(tr("Undo it anyway"), "undo-all", (entry.id, 0, agreed, 1), "danger")
        return Message([Line(text=it) for it in (why, *past)], controls=[go])
    undoing.undo(request, entry, later)
    return Message(
        [Line(tr("Undone:")), *_listed([entry, *later])], closing=[*_what_stays(request, entry)]
    )


def _what_stays(request: Request, undone: Entry) -> Iterator[Line]:
    """Lines on what an undo has left alone, though a GM might expect it put back."""
    if not undone.play:
        return
    action = actions.get(request, undone.play.action)
    if action.corrects:
        text = marked("#{number}, which it corrected, stays undone. Correct can replay either.")
        yield Line(text=tr(text, number=action.corrects))
    if APPLIED in action.offers:
        yield Line(
            text=tr(
                "The counters that it was applied to stay as they are. /history lists those edits."
            )
        )


def _ask_which(latest: Sequence[Entry]) -> Message:
    why = tr("⚠️ The last thing that you did was an edit, not an action. What shall I undo?")
    buttons = [
        Button(tr("Undo {label}", label=it.label), "undo-all", (it.id, 0, 0), "danger")
        for it in latest
    ]
    return Message([Line(text=why), *_listed(latest)], controls=buttons)


def _ask_first(entry: Entry, later: Sequence[Entry], *, correct: bool) -> Message:
    why = tr(
        "⚠️ {label} cannot be undone by itself, because these came later and build on it:",
        label=entry.label,
    )
    label = marked("Undo all {count}, and correct") if correct else marked("Undo all {count}")
    go = Button(
        tr(label, count=len(later) + 1),
        "undo-all",
        (entry.id, int(correct), later[-1].id),
        "danger",
    )
    closing = [
        Line(text=tr("Nothing has changed yet. An undone action can be replayed with Correct."))
    ]
    return Message([Line(text=why), *_listed(later)], closing=closing, controls=[go])


def _listed(chain: Sequence[Entry]) -> list[Line]:
    return [Line(each.label, each.gist) for each in chain]
