"""Opening a correction, and choosing the numbers that it starts from."""

from bot.core.actions import changes, confirming, corrections, opening
from bot.core.actions.kind import Draft
from bot.core.actions.opening import Opening
from bot.model.action import Place
from bot.model.effects import by_thing, overwrites
from bot.model.entry import Entry
from bot.model.thing import Snapshot
from bot.store import actions, entries, things
from bot.store.request import Scope
from rules.errors import Refusal


async def correct(scope: Scope, entry: Entry, later: list[Entry]) -> int:
    """Open a card that will take an action's place, with its dice. Give that card's number."""
    scope.require_gm("correct an action")
    if not entry.play:
        raise Refusal("Only an action can be corrected. Undo an edit, and make it again.")
    action = await actions.get(scope, entry.play.action)
    undoes = tuple(each.id for each in (entry, *later))
    for waiting in await actions.all_open(scope):
        if waiting.corrects == action.number:
            await actions.replace(scope, waiting, waiting.revised(undoes=undoes))
            return waiting.number
    if action.corrected_by and await entries.of_action(scope, action.corrected_by):
        raise Refusal(
            f"#{action.number} has been corrected in #{action.corrected_by}. Go on from there."
        )
    new = await opening.open_draft(
        scope,
        Draft.of(action),
        Opening(action.task, secret=action.secret),
        corrects=action.number,
        undoes=undoes,
        then=() if await _overtaken(scope, entry) else await _as_played(scope, entry),
        gm_set=action.gm_set,
        # It tells what its action did, so it belongs among the same readers.
        place=Place(action.place.channel if action.place.link(0) else scope.caller.channel),
    )
    return new.number


async def start_from(scope: Scope, number: int, *, today: bool) -> None:
    """Have an open correction use today's numbers, or those that its action had."""
    scope.require_gm("choose the numbers of a correction")
    action = await confirming.still_open(scope, number)
    entry = await entries.of_action(scope, action.corrects or 0)
    if not entry:
        raise Refusal(f"#{number} corrects nothing, so it always has today's numbers.")
    then = () if today else await _as_played(scope, entry)
    change = "Now with today's numbers" if today else "Now with the numbers as they were"
    await changes.revise(scope, action.but(then=then), Draft.of(action), change, strict=False)


async def _as_played(scope: Scope, entry: Entry) -> tuple[Snapshot, ...]:
    assert entry.play
    action = await actions.get(scope, entry.play.action)
    return tuple(map(Snapshot.of, (await corrections.as_played(scope, action, entry)).values()))


async def _overtaken(scope: Scope, entry: Entry) -> bool:
    """Whether an action was undone, and what it had changed has since been changed again."""
    steps = by_thing(entry.effects if entry.undone else ())
    today = await things.by_ids(scope, steps)
    return any(overwrites(thing, steps[each]) for each, thing in today.items())
