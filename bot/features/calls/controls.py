"""Help, Roll with…, and the form of a newcomer, who may be in time for the turn order at least."""

from collections.abc import Mapping

from bot.core import checks, game_checks, sheets
from bot.core.actions import card, newcomers, rolling, seating
from bot.core.actions.roster import Roster
from bot.core.controls import Controls
from bot.features.calls import cards, order, reading
from bot.features.calls.actions import Call
from bot.features.calls.verbs import CALL_HELP, CALL_NEW, CALL_WITH
from bot.model.action import Action, State
from bot.model.reply import Form, FormField, Reply, ShowCard, say
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

CONTROLS = Controls()


@CONTROLS.button(CALL_HELP)
def offer_help(request: Request, number: int) -> Reply:
    """Join as a helper, or first ask for what that needs of a sheet."""
    action, roster = seating.joinable(request, number)
    mine = things.owned(request, Sheet, request.caller.user)
    if there := next((sheet for sheet in mine if sheet.id in roster.seated), None):
        told = tr("{name} is already on this card.", name=there.name)
        return say(told, *card.under_manage(Call, action))
    _call(roster).require_room()
    if not mine or seating.lacks(request, roster, mine[0]):
        return helper_form(request, number, mine[0].id if mine else newcomers.NO_SHEET)
    seating.join(request, number, mine[0])
    return ShowCard(number)


@CONTROLS.button("help-new")
def helper_form(request: Request, number: int, sheet_id: int) -> Form:
    """Ask a helper for a sheet."""
    action, setup = rolling.of_form(request, number)
    if action.state is State.OPEN:
        rolling.await_form(request, action, setup)
    return newcomers.form(request, setup, sheet_id, help_with_sheet, (number, sheet_id))


@CONTROLS.form("help-new")
def help_with_sheet(
    request: Request, typed: Mapping[str, str], number: int, sheet_id: int
) -> Reply:
    """Make or complete the sheet, and help. The sheet is kept even if that is too late."""
    action, setup = rolling.of_form(request, number)
    sheet = newcomers.saved(request, setup, sheet_id, typed)
    if action.state is not State.OPEN or _call(setup).leader_has_rolled:
        return newcomers.too_late(sheet, action)
    seating.join(request, number, sheet)
    return ShowCard(number)


@CONTROLS.button(CALL_WITH)
def with_form(request: Request, number: int) -> Form:
    """Ask for a bonus and, where there are dice for it, for advantage."""
    found = rolling.roller(request, number)
    if not found.sheet or found.lacks_stats(request):
        return sheet_form(request, number, found.sheet_id, 1)
    most = _most_edge(request, found.action, _call(found.setup), type(found.sheet))
    return roll_with.form(tr("Roll for {name}", name=found.sheet.name), (number,), _boxes("", most))


@CONTROLS.form(CALL_WITH)
def roll_with(request: Request, typed: Mapping[str, str], number: int) -> Reply:
    """Roll with what was typed."""
    action, setup, sheet = rolling.roller(request, number)
    if not sheet:
        raise Refusal(tr("You have no character on this card. Press Join to take part."))
    choice = reading.choice(request, sheet, typed["bonus"], typed.get("edge", ""))
    return rolling.roll(request, action, _call(setup).choosing(sheet, choice), sheet)


@CONTROLS.button(CALL_NEW)
def sheet_form(request: Request, number: int, sheet_id: int, extras: int = 0) -> Form:
    """Ask for a sheet, with any `extras` of Roll with…, and have the call wait for it."""
    more: tuple[FormField, ...] = ()
    if extras:
        action, setup = rolling.of_form(request, number)
        sheet = things.by_ids(request, [sheet_id]).get(sheet_id)
        system = type(sheet) if isinstance(sheet, Sheet) else sheets.system_of(request, None)
        more = _boxes(":", _most_edge(request, action, _call(setup), system))
    return rolling.form_with(request, (number, sheet_id, extras), more)


@CONTROLS.form(CALL_NEW)
def roll_new(
    request: Request, typed: Mapping[str, str], number: int, sheet_id: int, extras: int = 0
) -> Reply:
    """Make or complete the sheet, and roll. The sheet is kept even if the call is over."""
    action, setup = rolling.of_form(request, number)
    sheet = newcomers.saved(request, setup, sheet_id, typed)
    choice = reading.choice(request, sheet, typed.get(":bonus", ""), typed.get(":edge", ""))
    if action.state is not State.OPEN:
        return order.arrive(request, action, sheet, choice)
    if _call(setup).leader_has_rolled:
        return newcomers.too_late(sheet, action)
    return rolling.roll(request, action, _call(setup).choosing(sheet, choice), sheet)


def _call(setup: Roster) -> Call:
    assert isinstance(setup, Call)
    return setup


def _most_edge(request: Request, action: Action, call: Call, system: type[Sheet]) -> int:
    """How many advantages to offer. In a secret call, that must not tell what is rolled."""
    rulings = things.rulings(request)
    if action.secret:
        game = game_checks.of(system, rulings)
        return max(1, game.usage.most_edge) if game else 1
    game = checks.game_of(call.read, system, rulings, call.bare_aim, called=True)
    return game.usage.most_edge if game else 1


def _boxes(prefix: str, most_edge: int) -> tuple[FormField, ...]:
    """The boxes of Roll with…. Beside boxes for stats, their keys need a `prefix`."""
    bonus = FormField(key=f"{prefix}bonus", label=tr("Bonus"), hint=tr("Like: +2, -1, or 1d4"))
    if not most_edge:
        return (bonus,)
    counts = [*range(1, most_edge + 1), *range(-1, -most_edge - 1, -1)]
    edges = tuple((reading.edge_key(count), cards.edge(count)) for count in counts)
    label = tr("Roll the die twice") if most_edge == 1 else tr("Advantage or disadvantage")
    return bonus, FormField(key=f"{prefix}edge", label=label, choices=edges)
