"""Roll and Roll with…: a player's own dice, which are stored before they are shown."""

from collections.abc import Mapping
from typing import cast

from bot.core.actions import confirming, corrections, newcomers, seating
from bot.core.actions.kind import setup_of
from bot.core.actions.newcomers import NO_SHEET
from bot.core.controls import Controls
from bot.features.calls import order, reading
from bot.features.calls.actions import Call
from bot.features.calls.model import OwnRoll
from bot.features.calls.own_dice import one_each
from bot.features.calls.verbs import CALL_ROLL, CALL_WITH
from bot.model.action import Action, State
from bot.model.reply import Form, FormField, Reply, ShowCard, say
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.dice import RandomDice
from rules.errors import Refusal
from rules.language import term, tr

CONTROLS = Controls()


@CONTROLS.button(CALL_ROLL)
def roll_own(request: Request, number: int) -> Reply:
    """Roll for the presser's character, or first ask for what that needs of a sheet."""
    action, call, sheet = _roller(request, number)
    if sheet and not _lacks_stats(action, call, sheet):
        return _roll(request, action, call, sheet, OwnRoll())
    return sheet_form(request, number, sheet.id if sheet else NO_SHEET, 0)


@CONTROLS.button(CALL_WITH)
def with_form(request: Request, number: int) -> Form:
    """Ask for a bonus and, where there are dice for it, for advantage."""
    action, call, sheet = _roller(request, number)
    if not sheet or _lacks_stats(action, call, sheet):
        return sheet_form(request, number, sheet.id if sheet else NO_SHEET, 1)
    return roll_with.form(
        tr("Roll for {name}", name=sheet.name),
        (number,),
        _extras("", edge=action.secret or not call.read.own_check(sheet)),
    )


@CONTROLS.form(CALL_WITH)
def roll_with(request: Request, typed: Mapping[str, str], number: int) -> Reply:
    """Roll with what was typed."""
    action, call, sheet = _roller(request, number)
    if not sheet:
        raise Refusal(tr("You have no character on this card. Press Join to take part."))
    own = reading.own_roll(request, sheet, typed["bonus"], typed.get("edge"))
    return _roll(request, action, call, sheet, own)


@CONTROLS.button("call-new")
def sheet_form(request: Request, number: int, sheet_id: int, extras: int) -> Form:
    """Ask for a sheet, with any `extras` of Roll with…, and have the call wait for it."""
    action, call = seating.of_form(request, number)
    if action.state is State.OPEN:
        call.await_form(request, action)
    more = _extras(":", edge=True) if extras else ()
    return newcomers.form(request, call, sheet_id, roll_new, (number, sheet_id, extras), more)


@CONTROLS.form("call-new")
def roll_new(
    request: Request, typed: Mapping[str, str], number: int, sheet_id: int, extras: int
) -> Reply:
    """Make or complete the sheet, and roll. The sheet is kept even if the call is over."""
    action, call = seating.of_form(request, number)
    sheet = newcomers.saved(request, call, sheet_id, typed)
    own = reading.own_roll(request, sheet, typed.get(":bonus", ""), typed.get(":edge"))
    if action.state is not State.OPEN:
        return order.arrive(request, action, sheet, own)
    return _roll(request, action, cast("Call", call), sheet, own)


def _extras(prefix: str, *, edge: bool) -> tuple[FormField, ...]:
    """The boxes of Roll with…. Beside boxes for stats, their keys need a `prefix`."""
    bonus = FormField(key=f"{prefix}bonus", label=tr("Bonus"), hint=tr("Like: +2, -1, or 1d4"))
    edges = (("h", term("with advantage")), ("l", term("with disadvantage")))
    twice = FormField(key=f"{prefix}edge", label=tr("Roll the die twice"), choices=edges)
    return (bonus, twice) if edge else (bonus,)


def _roll(request: Request, action: Action, call: Call, sheet: Sheet, own: OwnRoll) -> ShowCard:
    """Seat a character and roll their dice. The last roll finishes a call that a GM opened."""
    if sheet.id not in call.seated:
        seating.join(request, action.number, sheet)
        action = confirming.still_open(request, action.number)
        call = cast("Call", setup_of(request, action))
    if sheet.id not in call.own:
        own = own.updated(faces=_faces(request, action, call, sheet, own))
    call.carry_on(request, action, call.updated(own={sheet.id: own} | call.own))
    told = say(tr("{name} has rolled, in secret.", name=sheet.name)) if action.secret else None
    return ShowCard(action.number, told)


def _faces(
    request: Request, action: Action, call: Call, sheet: Sheet, own: OwnRoll
) -> tuple[tuple[int, int], ...]:
    world, dice = corrections.world_of(request, action, call), RandomDice(request.chance)
    seats = tuple(seat for seat in call.members if seat.sheet == sheet.id)
    try:
        call.updated(members=seats, own={sheet.id: own}).parts(world)[0].roll(dice)
    except Refusal:
        if not action.secret:
            raise
        raise Refusal(tr("That cannot be rolled as it is. Press Roll, or ask the GM.")) from None
    return tuple((roll.sides, face) for roll in dice.rolls for face in roll.faces)


def _lacks_stats(action: Action, call: Call, sheet: Sheet) -> bool:
    """Whether to ask for stats first. In a secret call, that would tell what is being rolled."""
    own_formula = any(seat.formula for seat in call.members if seat.sheet == sheet.id)
    settled = action.secret or own_formula or sheet.id in call.own
    return not settled and bool(seating.lacks(call, sheet))


def _roller(request: Request, number: int) -> tuple[Action, Call, Sheet | None]:
    """The caller's character who is to roll, on the card or not. None if they must make one."""
    action = confirming.still_open(request, number)
    call = setup_of(request, action)
    if not isinstance(call, Call) or action.correction:
        raise Refusal(
            tr("#{number} has no dice for you to roll. The GM's ✅ rolls them.", number=number)
        )
    mine = [sheet for sheet in things.owned(request, Sheet, request.caller.user) if not sheet.out]
    for sheet in mine:
        if sheet.id in call.seated and sheet.id not in call.own:
            return action, call, sheet
    rolled = call.characters(request, request.caller.user)
    for sheet in rolled:
        if sheet.id in call.seated:
            raise Refusal(tr("{name} has already rolled, and the dice stand.", name=sheet.name))
    if action.secret or (request.gm and not mine):
        raise Refusal(tr("You have no character who can roll. The GM's ✅ rolls for the rest."))
    if rolled and not request.gm:
        # A GM has removed them, and they come back with the same dice.
        mine = [sheet for sheet in mine if sheet.id in call.own]
        if not mine:
            raise one_each(rolled[0])
    return action, call, next(iter(mine), None)
