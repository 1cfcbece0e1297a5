"""The end of an open card: confirmed or cancelled."""

from bot.cards.phrases import dots
from bot.core import journal, stand_ins
from bot.core.actions import changes, corrections, pings, undoing
from bot.core.actions.kind import Cast, Draft
from bot.model.action import AGAIN, Action, State
from bot.model.entry import Entry, Play
from bot.model.rulings import TYPED_DICE
from bot.model.sheet import Sheet
from bot.store import actions, entries, things
from bot.store.request import Scope
from rules.dice import Dice, KeptDice, RandomDice, TypedDice, key_of, read_faces
from rules.errors import Refusal
from rules.names import fold

_OPEN_ONLY = {
    name: Action.model_fields[name].default
    for name in (
        "preview",
        "veil",
        "changes",
        "news",
        "ask_again",
        "spent",
        "unheard",
        "rolled",
        "deadline",
        "undoes",
    )
}


async def confirm(scope: Scope, number: int, seen: int | None, rolled: str | None = None) -> Action:
    """Confirm an action as it was at revision `seen`, by default the last that was drawn.

    If it has changed since, it stays open, and its `news` says how.
    """
    scope.require_gm("confirm an action")
    action = await still_open(scope, number)
    if asked := changes.sent_back(action, action.place.shown if seen is None else seen):
        return await actions.replace(scope, action, asked)
    faces = action.rolled if rolled is None else await typed_faces(scope, rolled)
    return await settle(scope, action, Draft.of(action), faces)


async def settle(
    scope: Scope, action: Action, draft: Draft, faces: tuple[int, ...] | None
) -> Action:
    """Roll, claim the action, apply its effects and journal it, all in the scope's transaction."""
    cast = await corrections.cast_of(scope, action, draft)
    if missing := list(draft.missing(cast)):
        raise Refusal(" ".join(missing))
    corrected = await entries.of_action(scope, action.corrects) if action.corrects else None
    dice, typed = _dice(scope, corrected, faces)
    resolution = draft.resolve(cast, dice)
    play = Play(
        action=action.number,
        kind=action.kind,
        inputs=action.draft,
        rulings={setting.name: str(cast.rulings[setting]) for setting in draft.SETTINGS},
        rolls=tuple((it.who, it.what, it.sides, it.faces) for it in dice.finish()),
        lots=tuple((lot.what, lot.drawn) for lot in dice.lots),
        keys=(*(it.key for it in dice.rolls), *(key_of(lot.what) for lot in dice.lots)),
        fresh=dice.fresh if isinstance(dice, KeptDice) else 0,
        typed=typed,
        result=draft.told(cast, resolution.report),
    )
    after = Cast(cast.number, {**cast.things, **{each.id: each for each in resolution.changed}})
    offers = (*action.offers, AGAIN) if draft.again(after) else action.offers
    done = _closed(scope, action, State.CONFIRMED).but(offers=offers)
    told = pings.also(scope, done, (*action.players, action.opened.user))
    done = await actions.replace(scope, action, done.but(settled_at=done.revision, pings=told))
    scope.cause = f"#{action.number}"
    changed = resolution.changed
    if corrected:
        await _supersede(scope, action, corrected)
        changed = await corrections.carried_over(scope, cast, changed)
    title = dots(action.title, action.task)
    await journal.play(scope, title, play, cast.things, changed, secret=action.secret)
    if corrected:
        await undoing.keep_in_step(scope, corrected)
    return done


async def cancel(scope: Scope, number: int) -> Action:
    """Cancel an open action."""
    action = await managed(scope, number, "cancel")
    return await actions.replace(
        scope, action, _closed(scope, action, State.CANCELLED).but(then=())
    )


async def reveal(scope: Scope, number: int) -> None:
    """Publish a secret action, and the stand-ins who took part."""
    scope.require_gm("reveal a secret action")
    action = await actions.get(scope, number)
    if not action.secret:
        raise Refusal(f"#{number} is not secret. Its card shows everything.")
    await actions.replace(scope, action, action.revised(secret=False))
    if entry := await entries.of_action(scope, number):
        await entries.mark(scope, entry.but(secret=False))
    cast = (await things.by_ids(scope, action.watching)).values()
    await stand_ins.bring_on(scope, [it for it in cast if isinstance(it, Sheet) and not it.gone])


async def still_open(scope: Scope, number: int) -> Action:
    """An action that can still be changed. What is done to it is as secret as it is."""
    action = await actions.get(scope, number)
    if action.state is not State.OPEN:
        raise Refusal(f"#{number} is already {action.state}. /pending lists the open cards.")
    scope.secret = action.secret
    return action


async def managed(scope: Scope, number: int, verb: str) -> Action:
    """An open action that the caller opened, or may manage as a GM."""
    action = await still_open(scope, number)
    if action.secret or action.opened.user != scope.caller.user:
        scope.require_gm(f"{verb} a card that is secret, or that someone else opened")
    return action


async def typed_faces(scope: Scope, typed: str) -> tuple[int, ...] | None:
    """Read dice from a real table, if the caller may type them. `none` leaves them to the bot."""
    if (await things.rulings(scope))[TYPED_DICE] != "anyone":
        scope.require_gm("type in dice, unless the setting typed_dice is anyone")
    return None if fold(typed) == "none" else read_faces(typed)


def _closed(scope: Scope, action: Action, state: State) -> Action:
    return action.revised(state=state, closed=scope.stamp, **_OPEN_ONLY)


async def _supersede(scope: Scope, correction: Action, entry: Entry) -> None:
    """Undo the action that is corrected, and whatever the GM agreed to undo with it."""
    assert correction.corrects
    if not entry.undone:
        later = await journal.in_the_way(scope, entry)
        if any(each.id not in correction.undoes for each in later):
            raise Refusal(
                f"Something that builds on {entry.label} has happened since this card was opened. "
                f"Press Correct on {entry.label} again to see what, or cancel this card."
            )
        await undoing.take_back(scope, [entry, *later])
    old = await actions.get(scope, correction.corrects)
    await actions.replace(scope, old, old.revised(corrected_by=correction.number))


def _dice(
    scope: Scope, corrected: Entry | None, faces: tuple[int, ...] | None
) -> tuple[Dice, bool]:
    """The dice to roll with, and whether they come from a real table."""
    if faces is not None:
        return TypedDice(faces), True
    if corrected and corrected.play:
        return corrections.kept_dice(scope, corrected), corrected.play.typed
    return RandomDice(scope.chance), False
