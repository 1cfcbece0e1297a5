"""What a correction starts from: the things as they were, and the dice as they fell.

Nothing is undone until the correction is confirmed, so cancelling it leaves all as it was.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from bot.core import journal, questions
from bot.core.actions.kind import ActionKind
from bot.core.actions.world import World
from bot.model.action import Action
from bot.model.effects import Effect, applied, by_thing, effects_of, inverses, overwrites
from bot.model.entry import Entry
from bot.model.report import Line
from bot.model.thing import NEW, Snapshot, Thing, restored
from bot.store import entries, things
from bot.store.request import ByHand, Request
from rules.dice import KeptDice, Label, Lot, Roll
from rules.errors import Refusal
from rules.language import tr
from rules.names import fold


def corrected(request: Request, action: Action) -> Entry | None:
    """The entry of the action that this one corrects, if it is a correction."""
    return entries.of_action(request, action.correction.of) if action.correction else None


def as_it_was(request: Request, action: Action) -> dict[int, Thing]:
    """The things that a correction reads as they were, and not as they are today."""
    return restored(request.registry, action.correction.as_it_was if action.correction else ())


def starting_from(action: Action, things_then: Iterable[Thing]) -> Action:
    """A correction that reads these things as they were."""
    assert action.correction
    return action.updated(
        correction=action.correction.updated(as_it_was=tuple(map(Snapshot.of, things_then)))
    )


def as_played(request: Request, action: Action, entry: Entry) -> dict[int, Thing]:
    """The things that a confirmed action read, as it read them."""
    return journal.before(request, entry, entry.names) | as_it_was(request, action)


def world_of(request: Request, action: Action, setup: ActionKind) -> World:
    """What an open action reads. A correction reads as if what it undoes were already undone."""
    if not action.correction:
        return World.load(request, setup.things(), action.number)
    undone = [effect for entry in standing(request, action) for effect in entry.effects]
    steps, then = by_thing(inverses(undone)), as_it_was(request, action)
    today = things.by_ids(request, [*steps, *then])
    instead = {
        each: applied(today[each], steps[each]).bounded() for each in steps.keys() - then.keys()
    }
    for each, thing in then.items():
        instead[each] = thing.updated(name=today[each].name, owner=today[each].owner)
    return World.load(request, setup.things(), action.number, instead)


def standing(request: Request, action: Action) -> list[Entry]:
    """The entries that confirming a correction would undo, in order."""
    undoes = action.correction.undoes if action.correction else ()
    found = [entries.by_id(request, each) for each in undoes]
    return [entry for entry in found if entry and not entry.undone]


def following(request: Request, action: Action) -> Action:
    """Apply this request's edits by hand to the earlier state that a correction starts from."""
    then = as_it_was(request, action)
    if not (then and (entry := corrected(request, action))):
        return action
    for edit in request.unit.by_hand:
        for key, effects in by_thing(edit.effects).items():
            # An edit to a part that did not exist then, such as a later ship, is left out.
            with suppress(Refusal):
                if key in then:
                    fixed = _fixed(then[key], effects, edit, entry)
                    fixed.check()
                    then[key] = fixed
    return starting_from(action, then.values())


def _fixed(thing: Thing, effects: Sequence[Effect], edit: ByHand, action: Entry) -> Thing:
    """A thing as it was, after those effects of an edit that put it right.

    Setting a value does. So does undoing an earlier edit. But what is added or taken today,
    such as a new wound, had not happened then.
    """
    if edit.entry < action.id:
        return applied(thing, effects).bounded()

    def sets(effect: Effect) -> bool:
        comes_or_goes = effect.before is None or effect.after is None
        return (
            not (edit.adds and effect.tally) or comes_or_goes or fold(effect.path[-1]) in edit.sets
        )

    return applied(thing, [each.updated(tally=False) for each in effects if sets(each)]).bounded()


def require_room(request: Request, action: Action, world: World, changed: Sequence[Thing]) -> None:
    """Ask before a correction leaves one of today's counters past 0 or its maximum."""
    effects = journal.reversal(standing(request, action))
    for thing in changed:
        if thing.id != NEW:
            effects += effects_of(world.things[thing.id], thing, adds=True)
    if past := list(journal.overshoots(request, (effect for effect in effects if effect.counts))):
        why = tr(
            "With today's counters, this correction goes past 0 or a maximum. Manage can have it "
            "use today's numbers instead."
        )
        lines = [Line(text=sentence) for sentence in past]
        go_ahead = questions.Question(why, {"yes": tr("Confirm it anyway")}, lines, harmful="yes")
        questions.answer_to(request, go_ahead)


def carried_over(
    request: Request, world: World, changed: Sequence[Thing], undone: Sequence[Entry]
) -> list[Thing]:
    """Today's things, with the changes that a correction made to those that it read.

    If taking back what is `undone` has just stopped at a counter's bounds, that is made up for, so
    that the counter moves only by what the correction changes.
    """
    stored = (entries.by_id(request, entry.id) or entry for entry in undone)
    uncut = by_thing(inverses([effect for entry in stored for effect in entry.cut_short]))
    today, carried = things.by_ids(request, [thing.id for thing in changed]), []
    for thing in changed:
        if thing.id == NEW:
            carried.append(thing)
            continue
        effects = effects_of(world.things[thing.id], thing, adds=True)
        if overwrites(today[thing.id], effects):
            raise Refusal(
                tr(
                    "{name} has changed since, and this result would overwrite that. Press "
                    "Manage, then Use today's numbers.",
                    name=thing.name,
                )
            )
        carried.append(applied(today[thing.id], [*uncut.get(thing.id, ()), *effects]).bounded())
    return carried


def kept_dice(request: Request, entry: Entry) -> KeptDice:
    """The dice of an action's entry, ready to be rolled again."""
    play = entry.play
    assert play
    # A roll's stored key is that of its roller and its purpose together.
    rolls = [
        Roll(who=Label(roll.who, *key), what=Label(roll.what), sides=roll.sides, faces=roll.faces)
        for roll, key in play.keyed_rolls()
    ]
    lots = [Lot(Label(lot.what, *key), lot.names) for lot, key in play.keyed_lots()]
    return KeptDice(request.chance, rolls, lots)
