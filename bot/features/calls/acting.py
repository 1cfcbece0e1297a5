"""Act… on a turn order: the macros of whoever's turn it is, and then the targets."""

from collections.abc import Sequence
from typing import cast

from bot.core import dice, game_checks, pickers
from bot.core.controls import Controls, turning
from bot.core.pickers import EDGES, MOST_BUTTONS
from bot.core.verbs import ACT_ROLL, NEW_MACRO, ORDER_ACT
from bot.features.calls import turns
from bot.features.calls.model import TurnOrder, passed_over
from bot.features.calls.order import under_way
from bot.model.reply import MOST_CHOICES, Button, Control, Message, checksum, picked
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

CONTROLS = Controls()
_NOBODY = 0


@CONTROLS.button(ORDER_ACT)
def act(request: Request, order_id: int, edge: int = 0, page: int = 0) -> Message:
    """The macros of whoever's turn it is. One that is no attack rolls when it is pressed."""
    _, sheet = _actor(request, order_id)
    names = list(dice.macros(request, sheet))
    new = NEW_MACRO.button(tr("New macro…"), sheet.id, order_id)
    if not names:
        told = tr("{name} has no macros. Save an attack once, and it is here.", name=sheet.name)
        return Message([Line(text=told)], controls=[new])

    def button(macro: int, name: str) -> Button:
        if _is_attack(request, sheet, name):
            return aim.button(name, order_id, macro, edge, style="primary")
        return ACT_ROLL.button(name, *_to_roll(request, sheet, name, edge), _NOBODY)

    choices = [(checksum(name), name) for name in names]
    shown = pickers.page(choices, page, aim_picked, (order_id, edge), button=button)
    edges = pickers.edge_buttons(act, (order_id,), edge) if _has_edges(request, sheet) else ()
    line = Line(sheet.name, tr(EDGES[edge]) if edge else "")
    message = Message([line], controls=[*shown.buttons, *edges, new, *shown.menus])
    return turning(message, shown.more, act, order_id, edge, page)


@CONTROLS.menu("order-aim")
def aim_picked(
    request: Request, values: Sequence[int], order_id: int, edge: int, _: int
) -> Message:
    """The same as `aim`, for a macro that had no room for a button."""
    return aim(request, order_id, values[0], edge)


@CONTROLS.button("order-aim")
def aim(request: Request, order_id: int, macro: int, edge: int) -> Message:
    """The targets, with the other side first."""
    order, sheet = _actor(request, order_id)
    name, world = picked([macro], dice.macros(request, sheet)), turns.world(request, order)
    others = [
        cast("Sheet", world[member])
        for member in order.members(world)
        if member != sheet.id and not passed_over(member, world)
    ]
    others.sort(key=lambda other: other.private == sheet.private)
    if not _is_attack(request, sheet, name):
        others = []
    this = _to_roll(request, sheet, name, edge)
    controls: list[Control] = [
        ACT_ROLL.button(
            other.name,
            *this,
            other.id,
            style="secondary" if other.private == sheet.private else "danger",
        )
        for other in others[:MOST_BUTTONS]
    ]
    if _has_edges(request, sheet):
        controls += pickers.edge_buttons(aim, (order_id, macro), edge)
    controls.append(ACT_ROLL.button(tr("No target"), *this, _NOBODY))
    if len(others) > 1:
        choices = [(other.id, other.name) for other in others[:MOST_CHOICES]]
        controls.append(ACT_ROLL.menu(tr("Several…"), this, choices, several=True))
    told = Line(sheet.name, name, small=tr(EDGES[edge]) if edge else "")
    return Message([told], controls=controls)


def _actor(request: Request, order_id: int) -> tuple[TurnOrder, Sheet]:
    order = under_way(request, order_id)
    world = turns.world(request, order)
    _, turn = order.current(world)
    if not turn:
        raise Refusal(tr("Nobody is left"))
    sheet = cast("Sheet", world[turn])
    if sheet.owner != request.caller.user:
        request.require_gm(
            tr("It is {name}'s turn. Out of turn, use /roll with at.", name=sheet.name)
        )
    return order, sheet


def _is_attack(request: Request, sheet: Sheet, macro: str) -> bool:
    """Whether it is two rolls, in a game that has attacks."""
    game = things.rulings(request).game
    if game and not game.against:
        return False
    try:
        return len(dice.read(request, f'"{macro}"', sheet, stored=True)) == 2
    except Refusal:
        return False


def _to_roll(request: Request, sheet: Sheet, macro: str, edge: int) -> tuple[int, ...]:
    """The numbers of a control that rolls. The next action's tells a second press from a first."""
    return sheet.id, checksum(macro), edge, pickers.next_action(request)


def _has_edges(request: Request, sheet: Sheet) -> bool:
    game = game_checks.of(type(sheet), things.rulings(request))
    return not (game and game.file) or bool(game.usage.most_edge)
