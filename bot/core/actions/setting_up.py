"""The private panel whose menus set an open card up, so that only numbers and names are typed."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil

from bot.cards.phrases import dots
from bot.core import questions
from bot.core.actions import confirming, replay, setup_hints, wording
from bot.core.actions.kind import ActionKind, setup_of
from bot.core.actions.option import IN_A_MENU, MOST_PICKS, Option
from bot.core.actions.roster import Roster
from bot.core.actions.world import World
from bot.core.verbs import ADD, ADJUST, MANAGE, MEMBERS, PICK, SET_UP
from bot.model.action import Action
from bot.model.reply import Button, Menu, Message, checksum, picked
from bot.model.report import Line
from bot.store import names
from bot.store.request import Request
from rules.errors import quote
from rules.language import tr

EVERYONE = 0
"""In a menu of members, in place of a sheet's id."""
ON_MANAGE = -1
"""In place of a page of this panel, for a menu that stands under Manage."""

_ROWS = 5
_IN_A_ROW = 5


def panel(request: Request, number: int, page: int = 0) -> Message:
    """A page of menus, under all that the card still waits for."""
    action = confirming.managed(request, number)
    setup = setup_of(request, action)
    buttons = list(_buttons(request, action, setup))
    room = room_for_menus(len(buttons) + 1)
    menus = [menu for menu in _menus(request, action, setup, page) if menu.choices]
    if menus[room:]:
        following = page + 1 if menus[(page + 1) * room :] else 0
        buttons.insert(0, SET_UP.button(tr("More ▶"), number, following))
    missing = action.card.missing_for(gm=request.gm)
    lines = [Line(text=f"⚠️ {text}") for text in missing]
    shown = (menus[page * room :] or menus)[:room]
    return Message(
        [
            Line(tr("Set up {heading}", heading=dots(action.heading, action.card.subject))),
            *why_secret(action),
            *(lines or [Line(text=tr("Nothing is missing. The card has the odds."))]),
            *setup_hints.lines(request, setup, forms(request, action, setup)),
            *_picks_in_words(shown),
        ],
        controls=[*shown, *buttons],
    )


def why_secret(action: Action) -> list[Line]:
    """For a GM: the secret that has made an action secret too, if one has."""
    if not (action.secret and action.secret_because):
        return []
    warning = tr("So this one is secret too, and Reveal would show both.")
    return [Line(text=f"⚠️ {action.secret_because} {warning}")]


def room_for_menus(buttons: int) -> int:
    """How many menus fit in a message beside so many buttons."""
    return _ROWS - ceil(buttons / _IN_A_ROW)


def forms(request: Request, action: Action, setup: ActionKind) -> dict[str, list[str]]:
    """Each form's title, with the options on it that the caller may change."""
    titles: dict[str, list[str]] = {}
    for name, option in setup.OPTIONS.items():
        if option.form:
            titles.setdefault(option.form, [])
            if _is_free(request, action, name, option):
                titles[option.form].append(name)
    return titles


def member_menus(request: Request, number: int, roster: Roster, page: int) -> dict[str, Menu]:
    """For each list of members, a menu that adds to it."""
    choices = names.choices(request, roster.SHEET, roster.seated, IN_A_MENU)
    menus = {}
    for side, (name, label) in enumerate(roster.LISTS.items()):
        everyone = [] if side else [(EVERYONE, tr("Everyone"))]
        menus[name] = ADD.menu(
            f"{tr(label)}…", (number, side, page), everyone + choices, several=True
        )
    return menus


def as_typed(request: Request, action: Action, name: str, values: Sequence[int], start: int) -> str:
    """An option as it would be typed, with these picked in the menu that begins at `start`."""
    setup = setup_of(request, action)
    picks = setup.OPTIONS[name].picks
    assert picks
    choices = picks.choices(request, setup)
    world = replay.world_of(request, action, setup)
    now, shown = _chosen(setup, world, name, choices), wording.as_typed(setup, world, name)
    this_menu = list(choices)[start:][:IN_A_MENU]
    kept = [text for text in now if picks.joint and text not in this_menu]
    new = [picked([value], choices) for value in values if value != checksum("")]
    parts = list(dict.fromkeys([*kept, *new])) if new else []
    if kept and new and len(kept) == len(now):
        # Nothing in this menu was ticked, so the pick may as well be a change of mind.
        readings = {"both": parts, "new": new}
        labels = {
            reading: picks.joint.join(choices[text] for text in texts)
            for reading, texts in readings.items()
        }
        parts = readings[questions.ask(request, tr("Which do you mean?"), labels)]
    if parts and shown and picks.joint and len(now) < len(shown.split(picks.joint)):
        # It has dice, a number or a minus, which no menu has.
        warning = tr(
            "{picked} would replace all of {typed}. To keep some of that, type it under Manage.",
            picked=quote(picks.joint.join(choices[part] for part in parts)),
            typed=quote(shown),
        )
        questions.ask(request, warning, {"replace": tr("Replace it")})
    return picks.joint.join(parts)


def _picks_in_words(menus: Sequence[Menu]) -> Iterator[Line]:
    """Discord shows what is ticked in place of a menu's label, so that two can look alike."""
    told = []
    for menu in menus:
        if ticked := [label for value, label in menu.choices if value in menu.ticked]:
            label = menu.label.removesuffix("…")
            told.append(tr("{label}: {value}", label=label, value=", ".join(ticked)))
    if told:
        yield Line(small=dots(*told))


def _is_free(request: Request, action: Action, name: str, option: Option) -> bool:
    return request.gm or not (option.gm_only or name in action.gm_set)


def _buttons(request: Request, action: Action, setup: ActionKind) -> Iterator[Button]:
    """The forms for whatever no menu can give."""
    if isinstance(setup, Roster):
        yield MEMBERS.button(tr("Members by name…"), action.number)
    for which, (title, free) in enumerate(forms(request, action, setup).items()):
        if any(_may_need_typing(setup.OPTIONS[name]) for name in free):
            yield ADJUST.button(f"{tr(title)}…", action.number, which, style="primary")
    yield MANAGE.button(tr("Manage…"), action.number)


def _may_need_typing(option: Option) -> bool:
    """Whether it has no menu, or waits for someone who may be a new stand-in."""
    return not option.picks or (option.sheet and option.required)


def _menus(request: Request, action: Action, setup: ActionKind, page: int) -> Iterator[Menu]:
    world = replay.world_of(request, action, setup)
    lists = member_menus(request, action.number, setup, page) if isinstance(setup, Roster) else {}
    seldom = {
        name for name, option in setup.OPTIONS.items() if option.picks and option.picks.seldom
    }
    for name in sorted(setup.OPTIONS, key=lambda name: name in seldom):
        if name in lists:
            yield lists[name]
        elif name in setup.adjustable and _is_free(request, action, name, setup.OPTIONS[name]):
            yield from _option_menus(request, setup, world, name, (action.number, page))


def _option_menus(
    request: Request, setup: ActionKind, world: World, name: str, numbers: tuple[int, int]
) -> Iterator[Menu]:
    """One menu, or for a long list several, each called after its first and last choice."""
    option = setup.OPTIONS[name]
    if not (picks := option.picks):
        return
    choices = picks.choices(request, setup)
    chosen = _chosen(setup, world, name, choices)
    listed = [(checksum(text), label) for text, label in choices.items()][:MOST_PICKS]
    for start in range(0, len(listed), IN_A_MENU):
        part, label = listed[start:][:IN_A_MENU], tr(picks.prompt or option.label)
        if len(part) < len(listed):
            label = f"{label} ({part[0][1][:30]} – {part[-1][1][:30]})"
        if chosen and (len(part) < len(listed) or not option.required):
            part.append((checksum(""), tr("None")))
        yield PICK.menu(
            f"{label}…",
            (*numbers, checksum(name), start),
            part,
            several=bool(picks.joint),
            ticked=[checksum(text) for text in chosen],
            about={checksum(text): tr(about) for text, about in picks.about.items()},
        )


def _chosen(setup: ActionKind, world: World, name: str, choices: Mapping[str, str]) -> list[str]:
    """Those of an option's choices that it now has."""
    picks, shown = setup.OPTIONS[name].picks, wording.as_typed(setup, world, name)
    parts = shown.split(picks.joint) if picks and picks.joint else [shown]
    by_label = {label: text for text, label in choices.items()}
    return [by_label[part] for part in parts if part in by_label]
