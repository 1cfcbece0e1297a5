"""The handlers of buttons, menus and forms, and the buttons that turn pages.

A verb is stored in the custom ids of cards that may stay open for months, so once released it
keeps its name and the meaning of its numbers.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, ParamSpec, TypeVar

from bot.cards import text
from bot.cards.phrases import dots
from bot.model.reply import Button, Control, Message, Reply, Verb, VerbId
from bot.model.report import Line
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

_Options = ParamSpec("_Options")
_Reply = TypeVar("_Reply", bound=Reply, covariant=True)  # noqa: PLC0105


@dataclass(frozen=True)
class Handler(Verb, Generic[_Options, _Reply]):
    """The function that answers a control. It is called as before, and makes that control too."""

    control: str
    work: Callable[_Options, _Reply]

    @property
    def name(self) -> str:
        return f"{self.control} {self.id}"

    def __call__(self, *args: _Options.args, **kwargs: _Options.kwargs) -> _Reply:
        return self.work(*args, **kwargs)


@dataclass(frozen=True)
class _Decorator:
    controls: list[Handler[..., Reply]]
    control: str
    verb: str | Verb

    def __call__(self, work: Callable[_Options, _Reply]) -> Handler[_Options, _Reply]:
        verb = self.verb.id if isinstance(self.verb, Verb) else VerbId(self.verb)
        self.controls.append(handler := Handler(verb, self.control, work))
        return handler


class Controls(list[Handler[..., Reply]]):
    """One module's handlers.

    A control is made from its handler, as in `undo.button(label, number)`. One that is drawn by
    code which its handler imports is made from a `Verb` instead, and the handler names that.
    """

    def button(self, verb: str | Verb) -> _Decorator:
        """Handle a button: `handler(request, *numbers)`."""
        return _Decorator(self, "button", verb)

    def menu(self, verb: str | Verb) -> _Decorator:
        """Handle a menu: `handler(request, values, *numbers)`."""
        return _Decorator(self, "menu", verb)

    def form(self, verb: str | Verb) -> _Decorator:
        """Handle a form: `handler(request, typed, *numbers)`. Its button has the same verb."""
        return _Decorator(self, "form", verb)

    def page(
        self, verb: str
    ) -> Callable[[Callable[_Options, Message]], Handler[_Options, Message]]:
        """Handle a button that shows something in private, and its `show_to_all` button."""

        def add(work: Callable[_Options, Message]) -> Handler[_Options, Message]:
            draw: Callable[..., Message] = work

            @self.button(f"{verb}-all")
            def to_all(request: Request, *numbers: int) -> Message:
                # It is drawn for nobody in particular, so it holds only what any player may see.
                shown = draw(request.for_all(), *numbers)
                kept = [control for control in shown.controls if control.verb != f"{verb}-all"]
                footer = dots(shown.footer, tr("Shown by {name}", name=request.caller.name))
                return replace(shown, public=True, controls=kept, footer=footer)

            return self.button(verb)(work)

        return add


def handler(request: Request, control: str, verb: str) -> Handler[..., Reply]:
    """The handler of a control that someone has used."""
    if found := request.registry.named(Handler).get(f"{control} {verb}"):
        return found
    raise Refusal(tr("I do not know that button. /pending can post its card anew."))


def show_to_all(page: Verb, *numbers: int) -> Button:
    """The button that posts a private page for the whole channel."""
    return Verb(VerbId(f"{page.id}-all")).button(tr("Show to all"), *numbers)


def paged(
    title: str, lines: Iterable[Line], verb: Verb, *numbers: int, extra: Sequence[Control] = ()
) -> Message:
    """One page of many lines. The last of the verb's numbers is the page, counting from 0."""
    shown, more = text.page(lines, numbers[-1])
    return turning(
        Message(shown or [Line(text=tr("Nothing here."))], title, controls=extra),
        more,
        verb,
        *numbers,
    )


def turning(note: Message, more: bool, verb: Verb, *numbers: int) -> Message:
    """A message as one page among others, with buttons to its neighbours."""
    *which, page = numbers
    turns = [verb.button(tr("◀ Back"), *which, page - 1)] if page else []
    if more:
        turns.append(verb.button(tr("More ▶"), *which, page + 1))
    footer = dots(note.footer, turns and tr("Page {page}", page=page + 1))
    return replace(note, footer=footer, controls=[*turns, *note.controls])
