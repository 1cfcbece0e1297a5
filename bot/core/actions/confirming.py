"""The end of an open card: confirmed or cancelled."""

from dataclasses import replace

from bot.cards.phrases import dots
from bot.core import journal, stand_ins
from bot.core.actions import changes, own_dice, pings, replay, undoing, wording
from bot.core.actions.kind import ActionKind, setup_of
from bot.core.actions.world import World
from bot.model.action import Action, Correction, OpenCard, State
from bot.model.campaign import OPEN
from bot.model.entry import Drawn, Entry, Play, Rolled
from bot.model.rulings import TYPED_DICE
from bot.model.sheet import Sheet
from bot.store import actions, entries, sight, things
from bot.store.request import Request
from rules.dice import Dice, KeptDice, RandomDice, TypedDice, key_of, read_faces, worded
from rules.errors import Refusal
from rules.language import tr
from rules.names import fold


def confirm(request: Request, number: int, seen: int | None, rolled: str | None = None) -> Action:
    """Confirm an action as it was at revision `seen`, by default the last that was drawn.

    If it has changed since, it stays open, and its `news` says how.
    """
    request.require_gm(tr("Only a GM may confirm an action."))
    action = still_open(request, number)
    if asked := changes.sent_back(action, action.place.shown if seen is None else seen):
        return actions.put(request, asked)
    faces = action.card.typed_faces if rolled is None else typed_faces(request, rolled)
    return settle(request, action, setup_of(request, action), faces)


def settle(
    request: Request,
    action: Action,
    setup: ActionKind,
    faces: tuple[int, ...] | None,
    world: World | None = None,
) -> Action:
    """Roll, claim the action, apply its effects and journal it, all in one unit of work.

    Whoever has just loaded its `world` passes that on.
    """
    request = request.in_room(action.room)  # It is played on its card, wherever it is confirmed.
    world = replace(world or replay.world_of(request, action, setup), scene=action.scene)
    if missing := list(setup.missing(world)):
        raise Refusal(" ".join(missing))
    corrected = replay.corrected(request, action)
    dice, typed = _dice(request, corrected, faces)
    resolution = setup.resolve(world, dice)
    play = Play(
        action=action.number,
        kind=action.kind,
        inputs=action.setup,
        rulings={setting.name: world.rulings.worded(setting) for setting in setup.settings(world)},
        rolls=tuple(
            Rolled(worded(roll.who), worded(roll.what), roll.sides, roll.faces)
            for roll in dice.finish()
        ),
        lots=tuple(Drawn(lot.what, lot.drawn) for lot in dice.lots),
        keys=(*(roll.key for roll in dice.rolls), *(key_of(lot.what) for lot in dice.lots)),
        fresh=dice.fresh if isinstance(dice, KeptDice) else 0,
        typed=typed,
        stopped=tuple(resolution.stopped),
        result=wording.finished(setup, world, resolution.report),
    )
    after = World(
        world.number, {**world.things, **{thing.id: thing for thing in resolution.changed}}
    )
    offers = resolution.offers.updated(again=setup.again(after) is not None)
    done = _closed(request, action, State.CONFIRMED).updated(offers=offers)
    told = pings.with_new(request, done, (*action.players, action.opened.user))
    done = actions.put(request, done.updated(settled_at=done.revision, pings=told))
    request = request.with_secrecy(action.secret, cause=f"#{action.number}")
    changed = resolution.changed
    if corrected:
        replay.require_room(request, action, world, changed)
        undone = replay.standing(request, action)
        _supersede(request, action, corrected)
        changed = replay.carried_over(request, world, changed, undone)
    title = dots(action.title, action.stage, action.task)
    saved = journal.play(request, title, play, world.things, changed)
    if corrected:
        undoing.keep_in_step(request, corrected)
    setup.after_confirming(request, done, replace(resolution, changed=saved.things))
    return actions.get(request, action.number)


def cancel(request: Request, number: int) -> Action:
    """Cancel an open action."""
    return withdraw(request, managed(request, number))


def withdraw(request: Request, action: Action) -> Action:
    """Cancel an open action without checking that the caller may."""
    correction = action.correction and Correction(of=action.correction.of)
    return actions.put(
        request, _closed(request, action, State.CANCELLED).updated(correction=correction)
    )


def reveal(request: Request, number: int) -> None:
    """Publish a secret action, and the stand-ins who took part."""
    request.require_gm(tr("Only a GM may reveal a secret action."))
    action = actions.get(request, number)
    if not action.secret:
        raise Refusal(tr("#{number} is not secret. Its card shows everything.", number=number))
    actions.put(request, action.revised(secret=False))
    if entry := entries.of_action(request, number):
        entries.put(request, entry.updated(secret=False))
    world = things.by_ids(request, action.watching).values()
    stand_ins.bring_on(
        request, [thing for thing in world if isinstance(thing, Sheet) and not thing.gone]
    )


def repost(request: Request, action: Action) -> None:
    """Note that a card is about to be posted where the caller is, and so among other readers."""
    room = request.caller.room
    if action.room not in {OPEN, room}:
        actions.put(request, action.updated(room=room))
        if entry := entries.of_action(request, action.number):
            entries.put(request, entry.updated(room=room))


def still_open(request: Request, number: int) -> Action:
    """An action that can still be changed."""
    action = actions.get(request, number)
    if not sight.sees_card(request, action):
        raise actions.not_here(number)
    if action.state is not State.OPEN:
        raise Refusal(
            tr(
                "#{number} is already {state}. /pending lists the open cards.",
                number=number,
                state=tr(action.state),
            )
        )
    return action


def managed(request: Request, number: int) -> Action:
    """An open action that the caller opened, or may manage as a GM."""
    action = still_open(request, number)
    if action.secret or action.opened.user != request.caller.user:
        request.require_gm(
            tr("Only a GM may manage a card that is secret, or that someone else opened.")
        )
    if not request.gm and own_dice.anyone_has_rolled(setup_of(request, action)):
        request.require_gm(tr("Only a GM may change a card once anyone has rolled."))
    return action


def typed_faces(request: Request, typed: str) -> tuple[int, ...] | None:
    """Read dice from a real table, if the caller may type them. `none` leaves them to the bot."""
    if things.rulings(request)[TYPED_DICE] != "anyone":
        request.require_gm(
            tr("Only a GM may type in dice, unless the setting typed_dice is anyone.")
        )
    return None if fold(typed) == "none" else read_faces(typed)


def _closed(request: Request, action: Action, state: State) -> Action:
    return action.revised(state=state, closed=request.stamp, card=OpenCard())


def _supersede(request: Request, action: Action, entry: Entry) -> None:
    """Undo the action that is corrected, and whatever the GM agreed to undo with it."""
    assert action.correction
    if not entry.undone:
        later = journal.in_the_way(request, entry)
        if any(other.id not in action.correction.undoes for other in later):
            raise Refusal(
                tr(
                    "Something that builds on {label} has happened since this card was "
                    "opened. Press Correct on {label} again to see what, or cancel this card.",
                    label=entry.label,
                )
            )
        undoing.take_back(request, [entry, *later], corrected=True)
    old = actions.get(request, action.correction.of)
    actions.put(request, old.revised(corrected_by=action.number))


def _dice(
    request: Request, corrected: Entry | None, faces: tuple[int, ...] | None
) -> tuple[Dice, bool]:
    """The dice to roll with, and whether they come from a real table."""
    if faces is not None:
        return TypedDice(faces), True
    if corrected and corrected.play:
        return replay.kept_dice(request, corrected), corrected.play.typed
    return RandomDice(request.chance), False
