"""One choice of an action, as people type and read it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.core.actions.world import World
from bot.core.prompts import Prompt
from bot.model.reply import MOST_CHOICES
from bot.store.request import Request

IN_A_MENU = MOST_CHOICES - 1
"""That leaves room for Everyone or None."""
MOST_PICKS = 4 * IN_A_MENU
"""How many choices an option's menus have in all. Any other is typed."""


@dataclass(frozen=True)
class Picks:
    """How an option is chosen from a menu. What is picked is read as if it had been typed.

    Attributes:
        choices: From the setup to each text that could be typed, with its label.
        joint: What stands between several, if several may be picked.
        prompt: What the menu says, if that is not the option's label.
        seldom: Few cards need it, so its menu comes after the others.
        about: What some of the choices mean.
    """

    choices: Callable[[Request, Any], Mapping[str, str]]
    joint: str = ""
    prompt: str = ""
    seldom: bool = False
    about: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Option:
    """One field of a kind of action, from which its slash option and its form field are made.

    Attributes:
        read: From what was typed to the field's value. Nothing typed gives the default.
        show: From the value, unless it is None, back to what would be typed.
        type: What Discord lets people type.
        required: Nothing can be rolled without it. A card opens all the same, and waits for it.
        form: The Manage form that it is on, if it can be adjusted.
        sheet: Its value is a sheet's id.
        term: Whether the card's small print shows it.
    """

    label: str
    prompt: Prompt
    read: Callable[[Request, Any, str], object]
    show: Callable[[World, Any], str] = lambda _, value: str(value)
    type: type = str
    required: bool = False
    gm_only: bool = False
    form: str | None = None
    term: bool = True
    sheet: bool = False
    picks: Picks | None = None
