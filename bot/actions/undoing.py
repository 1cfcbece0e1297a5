"""Putting mistakes right: undoing an action or an edit, and correcting an action."""

import re

from bot.actions import opening
from bot.actions.draft import Draft
from bot.actions.opening import Opening
from bot.campaign import journal, stand_ins
from bot.model.action import State
from bot.model.entry import Entry
from bot.store import actions, entries
from bot.store.scope import Scope
from rules.errors import Refusal, quote

NOTHING = "There is nothing like that to undo here. /history lists what there is."

_LABEL = re.compile(r"\s*(edit)?\s*#?\s*(\d{1,9})(?:\s.*)?", re.IGNORECASE | re.DOTALL)


def number_of(typed: str) -> int:
    """Read `14` or `#14`, perhaps followed by the words that autocomplete offered."""
    found = _LABEL.fullmatch(typed)
    if not found or found[1]:
        raise Refusal(f"{quote(typed)} is not an action. Type its number, such as 14.")
    return int(found[2])


def edit_of(typed: str) -> int | None:
    """The id in `edit 9`, if that is what was typed."""
    found = _LABEL.fullmatch(typed)
    return int(found[2]) if found and found[1] else None


async def entry_of(scope: Scope, typed: str) -> Entry:
    """The entry of `14` or of `edit 9`."""
    edit = edit_of(typed)
    return await (by_id(scope, edit) if edit else of_action(scope, number_of(typed)))


async def by_id(scope: Scope, entry: int) -> Entry:
    """An entry that the caller may undo."""
    scope.require_gm("undo")
    if found := await entries.by_id(scope, entry):
        return found
    raise Refusal(NOTHING)


async def of_action(scope: Scope, number: int) -> Entry:
    """The same, by its action's number."""
    scope.require_gm("undo")
    action = await actions.get(scope, number)
    if found := await entries.of_action(scope, number):
        return found
    raise Refusal(f"#{number} is {action.state}, so there is nothing to undo.")


async def undo(scope: Scope, entry: Entry, later: list[Entry]) -> None:
    """Undo an entry, and first the `later` ones that stand in its way."""
    scope.require_gm("undo")
    if entry.undone:
        raise Refusal(f"{entry.label} has already been undone.")
    # Other cards must not learn what a secret action did from its being taken back.
    scope.secret = any(each.secret for each in (entry, *later))
    scope.cause = f"undoing {entry.label}"
    for each in reversed([entry, *later]):
        await journal.take_back(scope, each)
        if each.play:
            action = await actions.get(scope, each.play.action)
            undone = action.revised(state=State.UNDONE, closed=scope.stamp)
            await actions.replace(scope, action, undone)
    await stand_ins.keep_in_step(scope)


async def correct(scope: Scope, entry: Entry, later: list[Entry]) -> int:
    """Undo an action, and open a card for it again that keeps its dice. Give that card's number."""
    scope.require_gm("correct an action")
    if not entry.play:
        raise Refusal("Only an action can be corrected. Undo an edit, and make it again.")
    number = entry.play.action
    if not entry.undone:
        await undo(scope, entry, later)
    action = await actions.get(scope, number)
    if action.corrected_by:
        correction = await actions.get(scope, action.corrected_by)
        if correction.state is not State.CANCELLED:
            raise Refusal(
                f"#{number} has been corrected in #{correction.number}. Go on from there."
            )
    new = await opening.open_draft(
        scope,
        Draft.of(action),
        Opening(action.task, secret=action.secret),
        corrects=number,
        gm_set=action.gm_set,
    )
    await actions.replace(scope, action, action.revised(corrected_by=new.number))
    return new.number
