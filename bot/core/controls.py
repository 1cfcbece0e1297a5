"""The handlers of buttons, menus and forms, and the buttons that turn pages.

A verb is stored in the custom ids of cards that may stay open for months, so once released it
keeps its name and the meaning of its numbers.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from bot.cards import text
from bot.cards.phrases import dots
from bot.model.reply import Button, Control, Message, Reply
from bot.model.report import Line
from bot.store.request import Request
from rules.language import tr

Handler = Callable[..., Reply]
_Page = TypeVar("_Page", bound=Callable[..., Message])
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

    def page(self, verb: str) -> Callable[[_Page], _Page]:
        """Handle a button that shows something in private, and its `show_to_all` button."""

        def add(handler: _Page) -> _Page:
            def to_all(request: Request, *numbers: int) -> Message:
                # It is drawn for nobody in particular, so it holds only what any player may see.
                shown = handler(request.for_all(), *numbers)
                kept = [it for it in shown.controls if it.verb != f"{verb}-all"]
                footer = dots(shown.footer, tr("Shown by {name}", name=request.caller.name))
                return replace(shown, public=True, controls=kept, footer=footer)

            self._add("button", f"{verb}-all", to_all)
            return self._add("button", verb, handler)

        return add

    def _add(self, control: str, verb: str, handler: _Handler) -> _Handler:
        self.append(((control, verb), handler))
        return handler


def show_to_all(verb: str, *numbers: int) -> Button:
    """The button that posts a private page for the whole channel."""
    return Button(tr("Show to all"), f"{verb}-all", numbers)


def paged(
    title: str, lines: Iterable[Line], verb: str, *numbers: int, extra: Sequence[Control] = ()
) -> Message:
    """One page of many lines. The last of the verb's numbers is the page, counting from 0."""
    shown, more = text.page(lines, numbers[-1])
    return turning(
        Message(shown or [Line(text=tr("Nothing here."))], title, controls=extra),
        more,
        verb,
        *numbers,
    )


def turning(note: Message, more: bool, verb: str, *numbers: int) -> Message:
    """A message as one page among others, with buttons to its neighbours."""
    *which, page = numbers
    turns = [Button(tr("◀ Back"), verb, (*which, page - 1))] if page else []
    turns += [Button(tr("More ▶"), verb, (*which, page + 1))] if more else []
    footer = dots(note.footer, turns and tr("Page {page}", page=page + 1))
    return replace(note, footer=footer, controls=[*turns, *note.controls])
