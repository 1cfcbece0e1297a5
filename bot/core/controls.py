"""The handlers of buttons, menus and forms, and the buttons that turn pages.

A verb is stored in the custom ids of cards that may stay open for months, so once released it
keeps its name and the meaning of its numbers.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.cards import text
from bot.model.reply import Button, Control, Message, Reply
from bot.model.report import Line

Handler = Callable[..., Reply]
_Handler = TypeVar("_Handler", bound=Handler)


class Controls(list[tuple[tuple[str, str], Handler]]):
    """One module's handlers, each under its type of control and its verb."""

    def button(self, verb: str) -> Callable[[_Handler], _Handler]:
        """Handle a button: `handler(request, *numbers)`."""
        return partial(self._add, "button", verb)

    def menu(self, verb: str) -> Callable[[_Handler], _Handler]:
        """Handle a menu: `handler(request, values, *numbers)`."""
        return partial(self._add, "menu", verb)

    def form(self, verb: str) -> Callable[[_Handler], _Handler]:
        """Handle a form: `handler(request, typed, *numbers)`. Its button has the same verb."""
        return partial(self._add, "form", verb)

    def _add(self, control: str, verb: str, handler: _Handler) -> _Handler:
        self.append(((control, verb), handler))
        return handler


def paged(
    title: str, lines: Iterable[Line], verb: str, *numbers: int, extra: Sequence[Control] = ()
) -> Message:
    """One page of many lines. The last of the verb's numbers is the page, counting from 0."""
    shown, more = text.page(lines, numbers[-1])
    return turning(
        Message(shown or [Line(text="Nothing here.")], title, controls=extra), more, verb, *numbers
    )


def turning(note: Message, more: bool, verb: str, *numbers: int) -> Message:
    """A note as one page among others, with buttons to its neighbours."""
    *which, page = numbers
    turns = [Button("◀ Back", verb, (*which, page - 1))] if page else []
    turns += [Button("More ▶", verb, (*which, page + 1))] if more else []
    closing = [Line(small=f"Page {page + 1}", gap=True)] if turns else []
    return replace(note, closing=[*note.closing, *closing], controls=[*turns, *note.controls])
