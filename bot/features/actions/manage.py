"""Manage…: a private panel with whatever the presser may do to a card."""

from collections.abc import Mapping, Sequence

from bot.core import forms, lookup
from bot.core.actions import confirming, correcting, corrections, opening, seating
from bot.core.actions.answers import option_form
from bot.core.actions.kind import Draft
from bot.core.actions.opening import Opening
from bot.core.actions.roster import Roster
from bot.core.actions.scene import EndScene
from bot.core.controls import Controls
from bot.model.action import Action, State
from bot.model.reply import Blank, Button, Control, Draw, Form, Menu, Note, say
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store import actions, names, things
from bot.store.request import Scope
from rules.errors import Refusal

CONTROLS = Controls()

_EVERYONE = 0


@CONTROLS.button("manage")
async def panel(scope: Scope, number: int, done: str = "") -> Note:
    """The panel, under a word on what has just been `done`."""
    action = await actions.get(scope, number)
    if action.state is State.OPEN:
        controls = await _for_open(scope, await confirming.managed(scope, number, "manage"))
    else:
        scope.require_gm("manage a finished card")
        controls = await _for_finished(scope, action)
    if action.secret and scope.gm and not action.place.link(scope.caller.guild):
        controls.append(Button("Reveal", "reveal", (number,)))
    return Note([Line(f"Manage {action.heading}"), Line(text=done)], controls=controls)


@CONTROLS.menu("add")
async def add_chosen(scope: Scope, values: Sequence[int], number: int, side: int) -> Draw:
    """Add the members that were picked."""
    roster = seating.roster_of(await confirming.managed(scope, number, "add members to"))
    everyone = await lookup.everyone(scope, roster.SHEET) if _EVERYONE in values else []
    picked = [sheet for sheet in everyone if not sheet.out]
    picked += [await lookup.by_id(scope, roster.SHEET, it) for it in values if it != _EVERYONE]
    await seating.add(scope, number, roster.LISTS[side], picked)
    return Draw(number, await panel(scope, number, "Added."))


@CONTROLS.menu("remove")
async def remove_chosen(scope: Scope, values: Sequence[int], number: int) -> Draw:
    """Remove the members that were picked. A stand-in stands for their whole squad."""
    groups = await _removable(scope, seating.roster_of(await actions.get(scope, number)))
    picked = [sheet.id for group in groups if group[0].id in values for sheet in group]
    await seating.remove(scope, number, picked)
    return Draw(number, await panel(scope, number, "Removed."))


@CONTROLS.button("members")
async def members_form(scope: Scope, number: int) -> Form:
    """Ask for members by name: for counts, stand-ins, and whoever the menus have no room for."""
    roster = seating.roster_of(await confirming.managed(scope, number, "add members to"))
    hint = "Like: Ann, Sailor x12, Guard x3 (Strength 5), Bo: Dexterity + 2"
    blanks = [Blank(key=it, label=f"Add {it}", hint=hint, long=True) for it in roster.LISTS]
    if scope.gm:
        blanks.append(Blank(key=":remove", label="Remove", hint="Like: Ann, Guard 2"))
    return Form(
        title=f"Members of #{number}", verb="members", numbers=(number,), blanks=tuple(blanks)
    )


@CONTROLS.form("members")
async def members_typed(scope: Scope, typed: Mapping[str, str], number: int) -> Draw:
    """Add and remove the members that were typed."""
    roster = seating.roster_of(await confirming.managed(scope, number, "add members to"))
    if typed.get(":remove", "").strip():
        await seating.remove_named(scope, number, typed[":remove"])
    for side in roster.LISTS:
        if typed.get(side, "").strip():
            await seating.add(scope, number, side, typed[side])
    return Draw(number, await panel(scope, number, "Done."))


@CONTROLS.button("adjust")
async def adjust_form(scope: Scope, number: int, which: int, seal: int = 0) -> Form:
    """One of the forms that a kind's options are spread over."""
    action = await confirming.managed(scope, number, "adjust")
    draft = Draft.of(action)
    cast = await corrections.cast_of(scope, action, draft)
    title, free = list(_forms(scope, action, draft).items())[which]
    if not free:
        raise Refusal("A GM has set all of those numbers. Ask one to change them.")
    values = {name: draft.shown(cast, name) for name in free}
    form = option_form(f"{title} of #{number}", "adjust", (number, which), type(draft), values)
    return forms.sealed(form)


@CONTROLS.form("adjust")
async def adjust(
    scope: Scope, typed: Mapping[str, str], number: int, which: int, seal: int
) -> Draw:
    """Change the options that were typed."""
    forms.require_unchanged(await adjust_form(scope, number, which), seal)
    await opening.adjust(scope, number, typed)
    return Draw(number, await panel(scope, number, "Adjusted."))


@CONTROLS.button("numbers")
async def start_from(scope: Scope, number: int, today: int) -> Draw:
    """Choose the numbers that a correction starts from."""
    await correcting.start_from(scope, number, today=bool(today))
    return Draw(number, await panel(scope, number, "Done."))


@CONTROLS.button("cancel")
async def cancel(scope: Scope, number: int) -> Draw:
    """Cancel an open action."""
    await confirming.cancel(scope, number)
    return Draw(number, say(f"#{number} is cancelled."))


@CONTROLS.button("end-scene")
async def end_scene(scope: Scope) -> Draw:
    """End the scene."""
    action = await opening.open_typed(scope, EndScene, {}, Opening())
    return Draw(action.number, say("The scene is over."))


async def _for_open(scope: Scope, action: Action) -> list[Control]:
    draft, this = Draft.of(action), (action.number,)
    controls: list[Control] = []
    if isinstance(draft, Roster):
        choices = await names.choices(scope, draft.SHEET, draft.seated, 24)
        for side, name in enumerate(draft.LISTS):
            everyone = [] if side else [(_EVERYONE, "Everyone")]
            controls.append(Menu(f"Add {name}…", "add", (*this, side), everyone + choices, True))
        if scope.gm:
            groups = await _removable(scope, draft)
            seated = [
                (it[0].id, f"{it[0].squad} ×{len(it)}" if it[1:] else it[0].name) for it in groups
            ]
            controls.append(Menu("Remove…", "remove", this, seated, several=True))
        controls.append(Button("Members by name…", "members", this))
    for which, (title, free) in enumerate(_forms(scope, action, draft).items()):
        controls += [Button(f"{title}…", "adjust", (*this, which), "primary")] if free else []
    if action.corrects and scope.gm:
        label = "Use today's numbers" if action.then else "Use the numbers as they were"
        controls.append(Button(label, "numbers", (*this, int(bool(action.then)))))
    return [*controls, Button("Cancel the action", "cancel", this, "danger")]


async def _for_finished(scope: Scope, action: Action) -> list[Control]:
    this = (action.number,)
    controls: list[Control] = []
    if action.state is State.CONFIRMED:
        controls.append(Button("Undo", "undo", this, "danger"))
    if action.state is not State.CANCELLED:
        controls.append(Button("Correct", "correct", this, "primary"))
    if await things.in_scene(scope):
        controls.append(Button("End the scene", "end-scene"))
    return controls


def _forms(scope: Scope, action: Action, draft: Draft) -> dict[str, list[str]]:
    """Each form's title, with the options on it that the caller may change."""
    titles: dict[str, list[str]] = {}
    for name, option in draft.OPTIONS.items():
        if option.form:
            reserved = option.gm_only or name in action.gm_set
            titles.setdefault(option.form, []).extend([name] if scope.gm or not reserved else [])
    return titles


async def _removable(scope: Scope, roster: Roster) -> list[list[Sheet]]:
    groups: dict[str | int, list[Sheet]] = {}
    for sheet in (await things.by_ids(scope, roster.seated)).values():
        if isinstance(sheet, Sheet):
            groups.setdefault(sheet.squad or sheet.id, []).append(sheet)
    return list(groups.values())
