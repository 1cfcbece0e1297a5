"""Roll and Roll with…: a player's own dice, which are stored before they are shown."""

from collections.abc import Mapping
from typing import cast

from bot.core.actions import changes, confirming, corrections, seating
from bot.core.actions.kind import ActionKind
from bot.core.controls import Controls
from bot.features.calls.actions import Call
from bot.features.calls.model import OwnRoll
from bot.model.action import Action
from bot.model.reply import Form, FormField, ShowCard, say
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.language import marked, term, tr
from rules.notation.expression import Edge
from rules.numbers import whole

CONTROLS = Controls()


@CONTROLS.button("call-roll")
def roll_own(request: Request, number: int, bonus: int = 0, edge: Edge | None = None) -> ShowCard:
    """Roll for the presser's character. The last roll finishes a call that a GM opened."""
    action, call, sheet = _roller(request, number)
    if sheet.id not in call.seated:
        seating.join(request, number, sheet)
        action = confirming.still_open(request, number)
        call = cast("Call", ActionKind.of(action))
    own = OwnRoll(bonus=bonus, edge=edge)
    world, dice = corrections.world_of(request, action, call), RandomDice(request.chance)
    if sheet.id not in call.own:
        alone = call.updated(
            members=tuple(it for it in call.members if it.sheet == sheet.id), own={sheet.id: own}
        )
        try:
            alone.parts(world)[0].roll(dice)
        except Refusal:
            if not action.secret:
                raise
            raise Refusal(
                tr("That cannot be rolled as it is. Press Roll, or ask the GM.")
            ) from None
        faces = tuple((it.sides, face) for it in dice.rolls for face in it.faces)
        call = call.updated(own=call.own | {sheet.id: own.updated(faces=faces)})
    action = changes.refresh(request, action, call)
    stuck = action.probing or action.ask_again or (action.preview and action.preview.missing)
    if not (stuck or action.awaited):
        confirming.settle(request, action.updated(at_once=True), call, action.rolled)
    told = say(tr("{name} has rolled, in secret.", name=sheet.name)) if action.secret else None
    return ShowCard(number, told)


@CONTROLS.button("call-with")
def with_form(request: Request, number: int) -> Form:
    """Ask for a bonus and, where there are dice for it, for advantage."""
    action, call, sheet = _roller(request, number)
    fields = [FormField(key="bonus", label=tr("Bonus"), hint=tr("Like: +2, or -1"))]
    if action.secret or not call.read.own_check(sheet):
        edges = (("h", term("with advantage")), ("l", term("with disadvantage")))
        fields.append(FormField(key="edge", label=tr("Roll the die twice"), choices=edges))
    return Form(
        title=tr("Roll for {name}", name=sheet.name),
        verb="call-with",
        numbers=(number,),
        fields=tuple(fields),
    )


@CONTROLS.form("call-with")
def roll_with(request: Request, typed: Mapping[str, str], number: int) -> ShowCard:
    """Roll with what was typed."""
    edge = Edge(typed["edge"]) if typed.get("edge") else None
    return roll_own(request, number, whole(typed["bonus"].strip() or "0", tr("Bonus")), edge)


def _roller(request: Request, number: int) -> tuple[Action, Call, Sheet]:
    """The caller's character who has yet to roll. Someone who is not on the card joins it."""
    action = confirming.still_open(request, number)
    call = ActionKind.of(action)
    if not isinstance(call, Call) or action.corrects:
        raise Refusal(
            tr("#{number} has no dice for you to roll. The GM's ✅ rolls them.", number=number)
        )
    mine = [it for it in things.owned(request, Sheet, request.caller.user) if not it.out]
    seated = [it for it in mine if it.id in call.seated]
    if waiting := [it for it in seated if it.id not in call.own]:
        return action, call, waiting[0]
    if seated:
        raise Refusal(tr("{name} has already rolled, and the dice stand.", name=seated[0].name))
    if action.secret or not mine:
        text = marked("You have no character who can roll. The GM's ✅ rolls for the rest.")
        raise Refusal(
            tr(text)
            if action.secret or request.gm
            else tr("You have no character on this card. Press Join to take part.")
        )
    return action, call, mine[0]
