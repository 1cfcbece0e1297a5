"""Opening a correction, and choosing the numbers that it starts from."""

from bot.core.actions import changes, confirming, opening, own_dice, replay
from bot.core.actions.kind import setup_of
from bot.core.actions.opening import Opening
from bot.model.action import Action, Correction, Location, State
from bot.model.effects import applied, by_thing, effects_of, overwrites
from bot.model.entry import Entry
from bot.model.thing import Snapshot, Thing
from bot.store import actions, entries, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr


def correct(request: Request, entry: Entry, later: list[Entry]) -> int:
    """Open a card that will take an action's place, with its dice. Give that card's number."""
    request.require_gm(tr("Only a GM may correct an action."))
    if not entry.play:
        raise Refusal(tr("Only an action can be corrected. Undo an edit, and make it again."))
    action = actions.get(request, entry.play.action)
    undoes = tuple(each.id for each in (entry, *later))
    for waiting in actions.all_open(request):
        if waiting.correction and waiting.correction.of == action.number:
            _widen(request, waiting, entry, later)
            return waiting.number
    if action.corrected_by and entries.of_action(request, action.corrected_by):
        raise Refusal(
            tr(
                "#{number} has been corrected in #{corrected_by}. Go on from there.",
                number=action.number,
                corrected_by=action.corrected_by,
            )
        )
    then = [] if _overtaken(request, entry) else _as_played(request, entry)
    correction = Correction(
        of=action.number, undoes=undoes, as_it_was=tuple(map(Snapshot.of, then))
    )
    setup = setup_of(request, action.updated(state=State.OPEN, correction=correction))
    # A round that another card tells of has a channel, and never had a message of its own.
    in_place = action.place.link(0) or (
        action.place.channel and not action.place.message and action.place.shown
    )
    new = opening.open_with(
        request,
        own_dice.for_correcting(setup),
        Opening(action.task, secret=action.secret),
        correction=correction,
        gm_set=action.gm_set,
        scene=action.scene,
        # It tells what its action did, so it belongs among the same readers.
        room=action.room if in_place else request.caller.room,
        place=Location(action.place.channel if in_place else request.caller.channel),
    )
    return new.number


def start_from(request: Request, number: int, *, today: bool) -> None:
    """Have an open correction use today's numbers, or those that its action had."""
    request.require_gm(tr("Only a GM may choose the numbers of a correction."))
    action = confirming.still_open(request, number)
    entry = replay.corrected(request, action)
    if not entry:
        raise Refusal(
            tr("#{number} corrects nothing, so it always has today's numbers.", number=number)
        )
    then = [] if today else _as_played(request, entry)
    change = tr("Now with today's numbers") if today else tr("Now with the numbers as they were")
    action = replay.starting_from(action, then)
    changes.revise(request, action, setup_of(request, action), change, strict=False)


def _widen(request: Request, waiting: Action, entry: Entry, later: list[Entry]) -> None:
    """Have an open correction undo what has come since, and so read no edit that it undoes."""
    assert waiting.correction
    edits = (each for each in later if not (each.play or each.id in waiting.correction.undoes))
    undone = {(effect.thing, effect.path) for edit in edits for effect in edit.effects}
    undoes = tuple(each.id for each in (entry, *later))
    waiting = waiting.updated(correction=waiting.correction.updated(undoes=undoes))
    then = replay.as_it_was(request, waiting)
    for played in _as_played(request, entry) if undone else ():
        if thing := then.get(played.id):
            back = effects_of(thing, played, adds=False)
            then[thing.id] = applied(
                thing, [step for step in back if (thing.id, step.path) in undone]
            )
    waiting = replay.starting_from(waiting, then.values())
    changes.refresh(request, waiting, setup_of(request, waiting))


def _as_played(request: Request, entry: Entry) -> list[Thing]:
    assert entry.play
    action = actions.get(request, entry.play.action)
    return list(replay.as_played(request, action, entry).values())


def _overtaken(request: Request, entry: Entry) -> bool:
    """Whether an action was undone, and what it had changed has since been changed again."""
    steps = by_thing(entry.effects if entry.undone else ())
    today = things.by_ids(request, steps)
    return any(overwrites(thing, steps[each]) for each, thing in today.items())
