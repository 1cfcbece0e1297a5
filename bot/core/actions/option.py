"""One choice of an action, as people type and read it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.core.actions.world import World
from bot.core.prompts import Prompt
from bot.store.request import Request


@dataclass(frozen=True)
class Option:
    """One field of a kind of action, from which its slash option and its form field are made.

    Attributes:
        read: From what was typed to the field's value. Nothing typed gives the default.
        show: From the value, unless it is None, back to what would be typed.
        type: What Discord lets people type.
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
