"""Manage…: a private panel with whatever the presser may do to a card."""

from collections.abc import Mapping, Sequence

from bot.core import forms, live, lookup
from bot.core.actions import (
    card,
    confirming,
    correcting,
    opening,
    replay,
    seating,
    setting_up,
    wording,
)
from bot.core.actions.answers import option_form
from bot.core.actions.kind import ActionKind, kinds, setup_of
from bot.core.actions.roster import Roster
from bot.core.actions.rounds import InRounds
from bot.core.actions.setting_up import EVERYONE, ON_MANAGE
from bot.core.controls import Controls
from bot.core.verbs import ADD, ADJUST, LEAVE, MANAGE, MEMBERS, PICK, READY, SCENE_END, SET_UP
from bot.features.actions import buttons
from bot.features.actions.verbs import CORRECT, UNDO
from bot.model.action import Action, State
from bot.model.reply import Control, Form, FormField, Menu, Message, ShowCard, picked, say
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import actions, sight, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

CONTROLS = Controls()


@CONTROLS.button(MANAGE)
def panel(request: Request, number: int, done: str = "") -> Message:
    """The panel, under a word on what has just been `done`."""
    action = actions.get(request, number)
    lines: Sequence[Line] = ()
    if action.state is State.OPEN:
        confirming.still_open(request, number)
        for_anyone = _off_the_card(request, action)
        try:
            controls = _for_open(request, confirming.managed(request, number), for_anyone)
        except Refusal:
            if not for_anyone:
                raise
            controls = for_anyone
    elif running := next((each for each in live.running(request) if each.action == number), None):
        lines, controls = running.lines, [*running.controls, card.details_button(action)]
        if action.offers.again and not action.secret:
            controls.append(buttons.again.button(tr("Go again"), number))
        if request.gm:
            controls += _for_finished(request, action)
    else:
        controls = _off_the_card(request, action) if sight.sees_card(request, action) else []
        if request.gm or not controls:
            request.require_gm(tr("Only a GM may manage a finished card."))
            controls += _for_finished(request, action)
    if action.secret and request.gm and not action.place.link(request.caller.guild):
        controls.append(buttons.reveal.button(tr("Reveal"), number))
    return Message(
        [Line(tr("Manage {heading}", heading=action.heading)), Line(text=done), *lines],
        controls=controls,
    )


@CONTROLS.button(SET_UP)
def set_up(request: Request, number: int, page: int) -> Message:
    """A page of the menus that set a card up."""
    return setting_up.panel(request, number, page)


@CONTROLS.menu(PICK)
def pick(
    request: Request, values: Sequence[int], number: int, page: int, option: int, start: int
) -> ShowCard:
    """Set an option to what was picked."""
    action = confirming.managed(request, number)
    name = picked([option], setup_of(request, action).adjustable)
    opening.adjust(
        request, number, {name: setting_up.as_typed(request, action, name, values, start)}
    )
    return ShowCard(number, setting_up.panel(request, number, page))


@CONTROLS.menu(ADD)
def add_chosen(
    request: Request, values: Sequence[int], number: int, side: int, page: int = ON_MANAGE
) -> ShowCard:
    """Add the members that were picked."""
    roster = seating.roster_of(request, confirming.managed(request, number))
    chosen = [lookup.by_id(request, roster.SHEET, key) for key in values if key != EVERYONE]
    everyone = "everyone" if EVERYONE in values else ""
    seating.add(request, number, list(roster.LISTS)[side], everyone, chosen)
    if page == ON_MANAGE:
        return ShowCard(number, panel(request, number, tr("Added.")))
    return ShowCard(number, setting_up.panel(request, number, page))


@CONTROLS.menu("remove")
def remove_chosen(request: Request, values: Sequence[int], number: int) -> ShowCard:
    """Remove the members that were picked. A stand-in stands for their whole squad."""
    groups = _removable(request, seating.roster_of(request, actions.get(request, number)))
    chosen = [sheet.id for group in groups if group[0].id in values for sheet in group]
    seating.remove(request, number, chosen)
    return ShowCard(number, panel(request, number, tr("Removed.")))


@CONTROLS.button(MEMBERS)
def members_form(request: Request, number: int) -> Form:
    """Ask for members by name: for counts, stand-ins, and whoever the menus have no room for."""
    roster = seating.roster_of(request, confirming.managed(request, number))
    hint = tr("Like: Ann, Sailor x12, Guard x3 (Strength 5), Bo: Dexterity + 2")
    fields = [
        FormField(key=name, label=tr(label), hint=hint, long=True)
        for name, label in roster.LISTS.items()
    ]
    if request.gm:
        fields.append(FormField(key=":remove", label=tr("Remove"), hint=tr("Like: Ann, Guard 2")))
    return members_typed.form(tr("Members of #{number}", number=number), (number,), fields)


@CONTROLS.form(MEMBERS)
def members_typed(request: Request, typed: Mapping[str, str], number: int) -> ShowCard:
    """Add and remove the members that were typed."""
    roster = seating.roster_of(request, confirming.managed(request, number))
    if typed.get(":remove", "").strip():
        seating.remove_named(request, number, typed[":remove"])
    for side in roster.LISTS:
        if typed.get(side, "").strip():
            seating.add(request, number, side, typed[side])
    return _after_a_form(request, number, tr("Done."))


@CONTROLS.button(ADJUST)
def adjust_form(request: Request, number: int, which: int, seal: int = 0) -> Form:
    """One of the forms that a kind's options are spread over."""
    action = confirming.managed(request, number)
    setup = setup_of(request, action)
    world = replay.world_of(request, action, setup)
    title, free = list(setting_up.forms(request, action, setup).items())[which]
    if not free:
        raise Refusal(tr("A GM has set all of those numbers. Ask one to change them."))
    values = {name: wording.as_typed(setup, world, name) for name in free}
    form = option_form(f"{tr(title)} · #{number}", adjust, (number, which), type(setup), values)
    return forms.sealed(form)


@CONTROLS.form(ADJUST)
def adjust(
    request: Request, typed: Mapping[str, str], number: int, which: int, seal: int
) -> ShowCard:
    """Change the options that were typed."""
    forms.require_unchanged(adjust_form(request, number, which), seal)
    opening.adjust(request, number, typed)
    return _after_a_form(request, number, tr("Adjusted."))


@CONTROLS.button("numbers")
def start_from(request: Request, number: int, today: int) -> ShowCard:
    """Choose the numbers that a correction starts from."""
    correcting.start_from(request, number, today=bool(today))
    return ShowCard(number, panel(request, number, tr("Done.")))


@CONTROLS.button("cancel")
def cancel(request: Request, number: int) -> ShowCard:
    """Cancel an open action."""
    confirming.cancel(request, number)
    return ShowCard(number, say(tr("#{number} is cancelled.", number=number)))


def _after_a_form(request: Request, number: int, done: str) -> ShowCard:
    """The menus again while the card waits for anything, and after that Manage."""
    action = actions.get(request, number)
    if action.card.preview.missing and request.gm and setup_of(request, action).has_menus():
        return ShowCard(number, setting_up.panel(request, number))
    return ShowCard(number, panel(request, number, done))


def _off_the_card(request: Request, action: Action) -> list[Control]:
    """Those of a card's buttons that are not on it, if the caller has a use for them."""
    if action.secret and not request.gm:
        return []
    unwanted = {SET_UP.id}
    if request.caller.user not in action.players:
        unwanted |= {LEAVE.id, READY.id}
    spare = card.under_manage(kinds(request.registry)[action.kind], action)
    return [control for control in spare if control.verb not in unwanted]


def _for_open(request: Request, action: Action, for_anyone: Sequence[Control]) -> list[Control]:
    setup = setup_of(request, action)
    own = _opener_buttons(request, action, setup)
    others = [control for control in for_anyone if control not in own]
    menus = _member_menus(request, action, setup) if isinstance(setup, Roster) else []
    # The form for members by name does all that a menu without room would.
    return [*menus[: setting_up.room_for_menus(len(own + others))], *own, *others]


def _member_menus(request: Request, action: Action, roster: Roster) -> list[Menu]:
    menus = list(setting_up.member_menus(request, action.number, roster, ON_MANAGE).values())
    if request.gm:
        seated = [
            (group[0].id, f"{group[0].squad} ×{len(group)}" if group[1:] else group[0].name)
            for group in _removable(request, roster)
        ]
        menus.append(remove_chosen.menu(tr("Remove…"), (action.number,), seated, several=True))
    return [menu for menu in menus if menu.choices]


def _opener_buttons(request: Request, action: Action, setup: ActionKind) -> list[Control]:
    this = (action.number,)
    controls: list[Control] = []
    if setup.has_menus():
        controls.append(set_up.button(tr("Set up…"), *this, 0, style="primary"))
    if isinstance(setup, Roster):
        controls.append(members_form.button(tr("Members by name…"), *this))
    for which, (title, free) in enumerate(setting_up.forms(request, action, setup).items()):
        if free:
            controls.append(adjust_form.button(f"{tr(title)}…", *this, which, style="primary"))
    if isinstance(setup, InRounds) and request.gm:
        controls += setup.gm_buttons(action.number)
    if action.correction and request.gm:
        label = (
            tr("Use today's numbers")
            if action.correction.as_it_was
            else tr("Use the numbers as they were")
        )
        controls.append(start_from.button(label, *this, int(bool(action.correction.as_it_was))))
    return [*controls, cancel.button(tr("Cancel the action"), *this, style="danger")]


def _for_finished(request: Request, action: Action) -> list[Control]:
    this = (action.number,)
    controls: list[Control] = []
    if action.state is State.CONFIRMED:
        controls.append(UNDO.button(tr("Undo"), *this, style="danger"))
    if action.state is not State.CANCELLED:
        controls.append(CORRECT.button(tr("Correct"), *this, style="primary"))
    if action.board and action.state is State.CONFIRMED:
        controls.append(buttons.post.button(tr("Post it here"), *this))
    if things.in_scene(request):
        controls.append(SCENE_END.button(tr("End the scene")))
    return controls


def _removable(request: Request, roster: Roster) -> list[list[Sheet]]:
    groups: dict[str | int, list[Sheet]] = {}
    for sheet in things.by_ids(request, roster.seated).values():
        if isinstance(sheet, Sheet):
            groups.setdefault(sheet.squad or sheet.id, []).append(sheet)
    return list(groups.values())
