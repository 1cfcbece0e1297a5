"""Manage…: a private panel with whatever the presser may do to a card."""

from collections.abc import Mapping, Sequence

from bot.core import forms, live, lookup
from bot.core.actions import card, confirming, correcting, opening, replay, seating, wording
from bot.core.actions.answers import option_form
from bot.core.actions.kind import ActionKind, kinds, setup_of
from bot.core.actions.roster import Roster
from bot.core.actions.rounds import InRounds
from bot.core.controls import Controls
from bot.core.verbs import MANAGE, SCENE_END
from bot.features.actions import buttons
from bot.features.actions.verbs import CORRECT, UNDO
from bot.model.action import Action, State
from bot.model.reply import Control, Form, FormField, Message, ShowCard, say
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import actions, names, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

CONTROLS = Controls()

_EVERYONE = 0


@CONTROLS.button(MANAGE)
def panel(request: Request, number: int, done: str = "") -> Message:
    """The panel, under a word on what has just been `done`."""
    action = actions.get(request, number)
    lines: Sequence[Line] = ()
    if action.state is State.OPEN:
        kind = kinds(request.registry)[action.kind]
        for_anyone = card.under_manage(kind, confirming.still_open(request, number))
        try:
            controls = [*_for_open(request, confirming.managed(request, number)), *for_anyone]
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
        request.require_gm(tr("Only a GM may manage a finished card."))
        controls = _for_finished(request, action)
    if action.secret and request.gm and not action.place.link(request.caller.guild):
        controls.append(buttons.reveal.button(tr("Reveal"), number))
    return Message(
        [Line(tr("Manage {heading}", heading=action.heading)), Line(text=done), *lines],
        controls=controls,
    )


@CONTROLS.menu("add")
def add_chosen(request: Request, values: Sequence[int], number: int, side: int) -> ShowCard:
    """Add the members that were picked."""
    roster = seating.roster_of(request, confirming.managed(request, number))
    everyone = lookup.everyone(request, roster.SHEET) if _EVERYONE in values else []
    picked = [sheet for sheet in everyone if not sheet.out]
    picked += [lookup.by_id(request, roster.SHEET, key) for key in values if key != _EVERYONE]
    seating.add(request, number, list(roster.LISTS)[side], picked)
    return ShowCard(number, panel(request, number, tr("Added.")))


@CONTROLS.menu("remove")
def remove_chosen(request: Request, values: Sequence[int], number: int) -> ShowCard:
    """Remove the members that were picked. A stand-in stands for their whole squad."""
    groups = _removable(request, seating.roster_of(request, actions.get(request, number)))
    picked = [sheet.id for group in groups if group[0].id in values for sheet in group]
    seating.remove(request, number, picked)
    return ShowCard(number, panel(request, number, tr("Removed.")))


@CONTROLS.button("members")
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


@CONTROLS.form("members")
def members_typed(request: Request, typed: Mapping[str, str], number: int) -> ShowCard:
    """Add and remove the members that were typed."""
    roster = seating.roster_of(request, confirming.managed(request, number))
    if typed.get(":remove", "").strip():
        seating.remove_named(request, number, typed[":remove"])
    for side in roster.LISTS:
        if typed.get(side, "").strip():
            seating.add(request, number, side, typed[side])
    return ShowCard(number, panel(request, number, tr("Done.")))


@CONTROLS.button("adjust")
def adjust_form(request: Request, number: int, which: int, seal: int = 0) -> Form:
    """One of the forms that a kind's options are spread over."""
    action = confirming.managed(request, number)
    setup = setup_of(request, action)
    world = replay.world_of(request, action, setup)
    title, free = list(_forms(request, action, setup).items())[which]
    if not free:
        raise Refusal(tr("A GM has set all of those numbers. Ask one to change them."))
    values = {name: wording.as_typed(setup, world, name) for name in free}
    form = option_form(f"{tr(title)} · #{number}", adjust, (number, which), type(setup), values)
    return forms.sealed(form)


@CONTROLS.form("adjust")
def adjust(
    request: Request, typed: Mapping[str, str], number: int, which: int, seal: int
) -> ShowCard:
    """Change the options that were typed."""
    forms.require_unchanged(adjust_form(request, number, which), seal)
    opening.adjust(request, number, typed)
    return ShowCard(number, panel(request, number, tr("Adjusted.")))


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


def _for_open(request: Request, action: Action) -> list[Control]:
    setup, this = setup_of(request, action), (action.number,)
    controls: list[Control] = []
    if isinstance(setup, Roster):
        choices = names.choices(request, setup.SHEET, setup.seated, 24)
        for side, label in enumerate(setup.LISTS.values()):
            everyone = [] if side else [(_EVERYONE, tr("Everyone"))]
            controls.append(
                add_chosen.menu(f"{tr(label)}…", (*this, side), everyone + choices, several=True)
            )
        if request.gm:
            groups = _removable(request, setup)
            seated = [
                (group[0].id, f"{group[0].squad} ×{len(group)}" if group[1:] else group[0].name)
                for group in groups
            ]
            controls.append(remove_chosen.menu(tr("Remove…"), this, seated, several=True))
        controls.append(members_form.button(tr("Members by name…"), *this))
    for which, (title, free) in enumerate(_forms(request, action, setup).items()):
        controls += (
            [adjust_form.button(f"{tr(title)}…", *this, which, style="primary")] if free else []
        )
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


def _forms(request: Request, action: Action, setup: ActionKind) -> dict[str, list[str]]:
    """Each form's title, with the options on it that the caller may change."""
    titles: dict[str, list[str]] = {}
    for name, option in setup.OPTIONS.items():
        if option.form:
            reserved = option.gm_only or name in action.gm_set
            titles.setdefault(option.form, []).extend([name] if request.gm or not reserved else [])
    return titles


def _removable(request: Request, roster: Roster) -> list[list[Sheet]]:
    groups: dict[str | int, list[Sheet]] = {}
    for sheet in things.by_ids(request, roster.seated).values():
        if isinstance(sheet, Sheet):
            groups.setdefault(sheet.squad or sheet.id, []).append(sheet)
    return list(groups.values())
