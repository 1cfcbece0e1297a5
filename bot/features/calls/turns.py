"""Keeping each turn order's turn where it belongs, whatever else a request has changed."""

from bot.features.calls import rounds
from bot.features.calls.model import TurnOrder
from bot.model.rulings import RULINGS_ID
from bot.model.scene import SHARED, Scene
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import actions, entries, live, things
from bot.store.request import Request


def world(request: Request, order: TurnOrder) -> dict[int, Thing]:
    """What an order reads: its members, and the rulings that say who is down."""
    return things.by_ids(request, [RULINGS_ID, *order.places])


def keep(request: Request) -> list[TurnOrder]:
    """Pass on the turn of any member who has left, and give the orders that have changed.

    A member can leave by a removal, a deletion, an undo or a correction, so this follows them all.
    """
    unit = request.unit
    changed = [unit.things[thing] for thing in unit.changed]
    if not any(isinstance(thing, Sheet | Scene | TurnOrder) for thing in changed):
        return []
    rounds.keep_through_a_correction(request)
    for order in live.in_play(request, TurnOrder):
        if unit.changed.keys() & {order.id, order.scene, *order.places}:
            kept = _in_a_scene(request, _passed_on(request, order))
            if kept != order:
                things.put(request, [kept])
    changed = [unit.things[thing] for thing in unit.changed]
    return [thing for thing in changed if isinstance(thing, TurnOrder) and not thing.gone]


def take_over(request: Request, order: TurnOrder, corrected: int) -> None:
    """Have a correction's order go on from the round and the turn of the one that it replaces."""
    entry = entries.of_action(request, corrected)
    for old in things.by_ids(request, entry.names if entry else ()).values():
        if isinstance(old, TurnOrder) and old.id != order.id and old.begun:
            moved = order.updated(
                round=old.round, turn=old.turn, begun=True, continues=old.continues or old.id
            )
            sheets = world(request, order)
            things.put(request, [moved.passed_on(sheets, old)])


def _passed_on(request: Request, order: TurnOrder) -> TurnOrder:
    changed = request.unit.changed
    was = changed[order.id].was if order.id in changed else order
    assert isinstance(was, TurnOrder)
    sheets = world(request, order) | world(request, was)
    if not was.gone and (was.round, was.turn) == (order.round, order.turn):
        # What the card showed is what counts, and a stored order need not name its turn.
        before = sheets | {sheet: changed[sheet].was for sheet in sheets if sheet in changed}
        shown = was.passed_on(before)
        order = order.updated(round=shown.round, turn=shown.turn)
    passed = order.passed_on(sheets, was)
    if passed != order:
        rounds.begin(request, passed)
    return passed


def _in_a_scene(request: Request, order: TurnOrder) -> TurnOrder:
    """An order ends with the scene of its call, or if that is no more, with the campaign's."""
    own = actions.get(request, order.action).scene
    scene = things.by_ids(request, [own]).get(own)
    return order.updated(scene=own if scene and not scene.gone else SHARED)
