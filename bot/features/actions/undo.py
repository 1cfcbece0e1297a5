"""Undo and Correct, which ask first when later entries would have to go too."""

from collections.abc import Sequence
from contextlib import suppress

from bot.core import journal
from bot.core.actions import correcting, undoing
from bot.core.controls import Controls
from bot.features.actions import manage
from bot.model.entry import Entry
from bot.model.reply import Button, Draw, Note, Reply
from bot.model.report import Line
from bot.store import entries
from bot.store.request import Scope
from rules.errors import Refusal
from rules.names import fold

CONTROLS = Controls()


@CONTROLS.button("undo")
async def undo_action(scope: Scope, number: int) -> Reply:
    """Undo an action."""
    return await _go_back(scope, await undoing.of_action(scope, number), correct=False)


@CONTROLS.button("correct")
async def correct_action(scope: Scope, number: int) -> Reply:
    """Correct an action."""
    return await _go_back(scope, await undoing.of_action(scope, number), correct=True)


@CONTROLS.button("undo-all")
async def undo_all(scope: Scope, entry: int, correct: int, agreed: int) -> Reply:
    """Go on, provided that the later entries are still those that the GM `agreed` to."""
    found = await undoing.by_id(scope, entry)
    return await _go_back(scope, found, correct=bool(correct), agreed=agreed)


async def standing(scope: Scope, typed: str) -> list[str]:
    """Complete the latest entries that a GM could undo."""
    if not scope.gm:
        return []
    recent = await entries.newest(scope, None, 0, 50)
    found = [each for each in recent if fold(typed) in fold(f"{each.label} {each.gist}")]
    with suppress(Refusal):
        found.insert(0, await undoing.entry_of(scope, typed))
    if (edit := undoing.edit_of(typed)) is not None:
        # Enter takes the first that is offered, so none may be offered that was not meant.
        found = [each for each in found if each.label == f"edit {edit}"]
    return [f"{each.label} {each.gist}"[:100] for each in found if not each.undone]


async def undo(scope: Scope, typed: str | None) -> Reply:
    """Undo an action or an edit, by default the latest action."""
    if typed:
        return await _go_back(scope, await undoing.entry_of(scope, typed), correct=False)
    scope.require_gm("undo")
    played, last = await entries.last_played(scope), await entries.last(scope)
    if last and not last.play and last.by.user == scope.caller.user:
        return _ask_which([last, played] if played else [last])
    if not played:
        raise Refusal(undoing.NOTHING)
    return await _go_back(scope, played, correct=False)


async def _go_back(scope: Scope, entry: Entry, *, correct: bool, agreed: int = 0) -> Reply:
    later = [] if entry.undone else await journal.in_the_way(scope, entry)
    # Ids only grow and entries only fall, so if any has come, the last id has changed.
    if later and later[-1].id != agreed:
        return _ask_first(entry, later, correct=correct)
    if correct:
        number = await correcting.correct(scope, entry, later)
        advice = (
            f"It keeps the dice of {entry.label}. Fix what was wrong, here or on a sheet, and "
            "then confirm it. Until you do, nothing is undone."
        )
        return Draw(number, await manage.panel(scope, number, advice))
    await undoing.undo(scope, entry, later)
    return Note([Line("Undone:"), *_listed([entry, *later])])


def _ask_which(latest: Sequence[Entry]) -> Note:
    why = "⚠️ The last thing that you did was an edit, not an action. What shall I undo?"
    buttons = [Button(f"Undo {it.label}", "undo-all", (it.id, 0, 0), "danger") for it in latest]
    return Note([Line(text=why), *_listed(latest)], controls=buttons)


def _ask_first(entry: Entry, later: Sequence[Entry], *, correct: bool) -> Note:
    why = f"⚠️ {entry.label} cannot be undone by itself, because these came later and build on it:"
    label = f"Undo all {len(later) + 1}{', and correct' if correct else ''}"
    go = Button(label, "undo-all", (entry.id, int(correct), later[-1].id), "danger")
    closing = [Line(text="Nothing has changed yet. An undone action can be replayed with Correct.")]
    return Note([Line(text=why), *_listed(later)], closing=closing, controls=[go])


def _listed(chain: Sequence[Entry]) -> list[Line]:
    return [Line(each.label, each.gist) for each in chain]
