"""A private message in which to pick one of many things, in as few taps as can be."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bot.model.action import Action
from bot.model.reply import MOST_CHOICES, Button, Control, Verb
from bot.store import actions
from bot.store.request import Request
from rules.language import marked, tr

MOST_BUTTONS = 10
"""Two rows. A button is one tap, where a menu is two or three."""
EDGES = {1: marked("Advantage"), -1: marked("Disadvantage")}

_IN_MENUS = 2 * MOST_CHOICES
_LOOKED_BACK = 20
_A_MOMENT = 60
"""The seconds within which a second press on a picker is taken for a repeat of the first."""


class Page(NamedTuple):
    """Some of the choices, and whether `more` follow. It leaves a row for five other buttons."""

    buttons: list[Control]
    menus: list[Control]
    more: bool


def page(
    choices: Sequence[tuple[int, str]],
    number: int,
    menu: Verb,
    numbers: tuple[int, ...],
    *,
    button: Callable[[int, str], Button] | None = None,
    label: str = "",
) -> Page:
    """One page of (value, label) pairs: the very first as buttons, and the rest in menus.

    Args:
        choices: All of them, the likeliest first.
        number: The page, counting from 0.
        menu: The menus' verb. It gets `numbers`, and then one that only tells the menus apart.
        numbers: What that verb needs.
        button: Makes the button of a value and its label. Without it there are only menus.
        label: That of the first menu.
    """
    buttons: list[Control] = []
    if button:
        if not number:
            buttons += (button(*choice) for choice in choices[:MOST_BUTTONS])
        choices = choices[MOST_BUTTONS:]
    end = (number + 1) * _IN_MENUS
    menus: list[Control] = []
    for start in range(number * _IN_MENUS, min(end, len(choices)), MOST_CHOICES):
        shown = choices[start : start + MOST_CHOICES]
        heading = tr("More, from {name}…", name=shown[0][1]) if start else label or tr("More…")
        menus.append(menu.menu(heading, (*numbers, start), shown))
    return Page(buttons, menus, len(choices) > end)


def edge_buttons(verb: Verb, numbers: tuple[int, ...], edge: int) -> Iterator[Button]:
    """Advantage and Disadvantage. Each draws its picker again, with itself turned on or off."""
    for each, label in EDGES.items():
        if each == edge:
            yield verb.button(tr(label), *numbers, 0, style="success")
        else:
            yield verb.button(tr(label), *numbers, each)


def next_action(request: Request) -> int:
    """The number that a picker's controls carry, to tell a second press from a first."""
    return actions.tally(request)[0]


def just_made(request: Request, since: int, is_same: Callable[[Action], bool]) -> Action | None:
    """What a first press on a picker has made, so that a second makes no other."""
    for action in actions.latest(request, min(next_action(request) - since, _LOOKED_BACK)):
        is_recent = request.now - action.opened.at <= _A_MOMENT
        if is_recent and action.opened.user == request.caller.user and is_same(action):
            return action
    return None
