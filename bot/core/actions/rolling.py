"""Roll: a player's own dice, which are stored before they are shown."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.core.actions import changes, confirming, finishing, newcomers, seating
from bot.core.actions.kind import setup_of
from bot.core.actions.newcomers import NO_SHEET
from bot.core.actions.own_dice import ROLL, SHEET_FORM, Newcomer, OwnDice, one_each
from bot.core.actions.roster import Roster
from bot.core.actions.world import World
from bot.core.controls import Controls
from bot.model.action import Action, Deadline, State
from bot.model.reply import Form, FormField, Reply, ShowCard, say
from bot.model.sheet import Sheet
from bot.store import actions, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import marked, tr

CONTROLS = Controls()
PATIENCE = 600
"""How many seconds a card waits for a form, since Discord does not say when one is abandoned."""


class Roller(NamedTuple):
    """A card, and the caller's character who is to roll on it. None if they must make one."""

    action: Action
    setup: OwnDice
    sheet: Sheet | None

    @property
    def sheet_id(self) -> int:
        return self.sheet.id if self.sheet else NO_SHEET

    def lacks_stats(self, request: Request) -> bool:
        """Whether to ask for stats first. On a secret card, that would tell what is rolled."""
        action, setup, sheet = self
        if not sheet or action.secret or not setup.has_dice_left(sheet.id):
            return False
        return setup.needs_form(request, sheet)


@CONTROLS.button(ROLL)
def roll_own(request: Request, number: int) -> Reply:
    """Roll for the presser's character, or first ask for what that needs of a sheet."""
    found = roller(request, number)
    if found.sheet and not found.lacks_stats(request):
        return roll(request, found.action, found.setup, found.sheet)
    return sheet_form(request, number, found.sheet_id)


@CONTROLS.button(SHEET_FORM)
def sheet_form(request: Request, number: int, sheet_id: int) -> Form:
    """Ask for a sheet, and have the card wait for it."""
    return form_with(request, (number, sheet_id), ())


@CONTROLS.form(SHEET_FORM)
def roll_new(request: Request, typed: Mapping[str, str], number: int, sheet_id: int) -> Reply:
    """Make or complete the sheet, and roll. The sheet is kept even if the card has closed."""
    action, setup = of_form(request, number)
    sheet = newcomers.saved(request, setup, sheet_id, typed)
    if action.state is not State.OPEN:
        return newcomers.too_late(sheet, action)
    return roll(request, action, setup, sheet)


def form_with(request: Request, numbers: tuple[int, ...], more: Sequence[FormField]) -> Form:
    """The form for a sheet, with more boxes. `numbers` begin with the action's and the sheet's."""
    number, sheet_id, *_ = numbers
    action, setup = of_form(request, number)
    if action.state is State.OPEN:
        await_form(request, action, setup)
    sheets = things.sheets(request, [sheet_id])
    lacking = newcomers.absent(request, sheets[0], setup.stats_of(sheet_id)) if sheets else []
    return newcomers.form(request, setup, sheet_id, setup.SHEET_FORM, numbers, more, lacking)


def of_form(request: Request, number: int) -> tuple[Action, OwnDice]:
    """The action that the form for a sheet belongs to. It may have closed since."""
    action, setup = seating.of_form(request, number)
    if not isinstance(setup, OwnDice):
        raise _nothing_to_roll(number)
    return action, setup


def roller(request: Request, number: int) -> Roller:
    """Which of the caller's characters is to roll, on the card or not."""
    action = confirming.still_open(request, number)
    setup = setup_of(request, action)
    if not isinstance(setup, OwnDice) or action.correction:
        raise _nothing_to_roll(number)
    if action.card.blank:
        raise Refusal(tr("#{number} is not set up yet, so nobody can roll.", number=number))
    owned = things.owned(request, setup.SHEET, request.caller.user)
    mine, seated = [sheet for sheet in owned if not sheet.out], set(setup.rollers)
    for sheet in mine:
        if sheet.id in seated and setup.has_dice_left(sheet.id):
            return Roller(action, setup, sheet)
    rolled = setup.characters(request, request.caller.user)
    for sheet in (*rolled, *mine):
        if sheet.id in seated:
            raise _no_dice_left(setup, sheet)
    if action.secret or (request.gm and not mine):
        raise Refusal(tr("You have no character who can roll. The GM's ✅ rolls for the rest."))
    if rolled and not request.gm:
        # A GM has removed them, and they come back with the same dice.
        mine = [sheet for sheet in mine if sheet.id in setup.own]
        if not mine:
            raise one_each(rolled[0])
    return Roller(action, setup, next(iter(mine), None))


def roll(request: Request, action: Action, setup: OwnDice, sheet: Sheet) -> ShowCard:
    """Seat a character, and roll their dice unless they have some. The world is loaded once."""
    if sheet.id in setup.own and sheet.id in request.unit.changed:
        # A form has changed stats after their dice were seen, so the GM is told as of any edit.
        changes.follow(request)
        action = actions.get(request, action.number)
    joined = ""
    if sheet.id not in setup.rollers:
        setup, joined = seating.with_player(request, setup, sheet)
    elif setup.ONE_PRESS and action.card.typed_faces and not action.card.missing_for_all:
        why = marked("The dice of #{number} were typed in, {name}'s among them.")
        raise Refusal(tr(why, number=action.number, name=sheet.name))
    world = World.load(request, setup.things(), action.number)
    for each in _rolling_with(request, setup, world, sheet):
        if setup.has_dice_left(each.id):
            setup = _thrown(request, action, setup.arranged(world), world, each)
    _carry_on(request, action, setup, world, joined)
    told = _unshown(actions.get(request, action.number), setup, sheet)
    return ShowCard(action.number, say(tr(told, name=sheet.name)) if told else None)


def await_form(request: Request, action: Action, setup: Roster) -> None:
    """Note that the caller will join by a form, so that the card does not finish without them."""
    if not (isinstance(setup, OwnDice) and setup.FINISHES_ITSELF):
        return
    caller = request.caller
    if all(newcomer.user != caller.user for newcomer in _still_awaited(request, setup)):
        newcomer = Newcomer(caller.user, caller.name, request.now + PATIENCE)
        setup = setup.updated(awaited=(*setup.awaited, newcomer))
    _carry_on(request, action, setup, World.load(request, setup.things(), action.number))


def _rolling_with(request: Request, setup: OwnDice, world: World, sheet: Sheet) -> list[Sheet]:
    """The characters for whom one press rolls, in dice order."""
    if not setup.ONE_PRESS:
        return [sheet]
    own = (each for each in setup.awaited_members(world) if each.owner == sheet.owner)
    return [each for each in own if each.id == sheet.id or not setup.needs_form(request, each)]


def _unshown(action: Action, setup: OwnDice, sheet: Sheet) -> str:
    """What to tell a player whose press the card does not show."""
    if action.secret:
        return marked("{name} has rolled, in secret.")
    if setup.ONE_PRESS and sheet.id not in setup.own:
        return marked("{name} has joined, and has no die to roll here.")
    if action.card.outline:
        return marked("{name} has rolled. The numbers are hidden until the GM confirms.")
    return ""


def _thrown(
    request: Request, action: Action, setup: OwnDice, world: World, sheet: Sheet
) -> OwnDice:
    try:
        return setup.thrown(world, sheet, request.chance)
    except Refusal:
        if not action.secret:
            raise
        raise Refusal(tr("That cannot be rolled as it is. Press Roll, or ask the GM.")) from None


def _carry_on(
    request: Request, action: Action, setup: OwnDice, world: World, change: str = ""
) -> None:
    """Store what a player did, with any `change` that a GM should see, and finish if it is time."""
    deadline = action.card.deadline
    if deadline and deadline.due.at in {newcomer.until for newcomer in setup.awaited}:
        action = action.with_card(deadline=None)
    setup = setup.updated(awaited=_still_awaited(request, setup))
    if change:
        action = changes.revise(request, action, setup, change, world=world)
    else:
        action = changes.refresh(request, action, setup, world)
    if action.card.awaited or not (setup.own and finishing.needs_no_gm(type(setup), action)):
        return
    if not setup.awaited:
        faces = action.card.typed_faces
        confirming.settle(request, action.updated(at_once=True), setup, faces, world)
    elif not action.card.deadline:
        actions.put(request, _waiting_for(action, setup.awaited))


def _waiting_for(action: Action, awaited: Sequence[Newcomer]) -> Action:
    """A deadline is stored, so the wait ends even across a restart."""
    due = action.opened.updated(at=max(newcomer.until for newcomer in awaited))
    return action.with_card(
        deadline=Deadline(due=due, rolls_as_of=action.revision),
        awaited=tuple((newcomer.user, newcomer.name) for newcomer in awaited),
    )


def _still_awaited(request: Request, setup: OwnDice) -> tuple[Newcomer, ...]:
    return tuple(
        newcomer
        for newcomer in setup.awaited
        if newcomer.until > request.now and not setup.characters(request, newcomer.user)
    )


def _no_dice_left(setup: OwnDice, sheet: Sheet) -> Refusal:
    if sheet.id in setup.own:
        return Refusal(tr("{name} has already rolled, and the dice stand.", name=sheet.name))
    return Refusal(tr("{name} has no die to roll here.", name=sheet.name))


def _nothing_to_roll(number: int) -> Refusal:
    return Refusal(
        tr("#{number} has no dice for you to roll. The GM's ✅ rolls them.", number=number)
    )
