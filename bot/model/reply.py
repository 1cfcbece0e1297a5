"""The answers that a command or a control can give."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NewType
from zlib import crc32

from bot.model.base import Frozen
from bot.model.report import Line, Tone
from rules.errors import Refusal
from rules.language import term, tr

VerbId = NewType("VerbId", str)
"""A verb as it stands in a custom id. Only a `Verb` gives one, so none can be misspelt."""
Style = Literal["primary", "secondary", "success", "danger"]
MOST_CHOICES = 25
"""What Discord allows in a menu, and in autocomplete."""


@dataclass(frozen=True, slots=True)
class Button:
    """A button. Pressing it calls the handler of `verb` with `numbers`."""

    label: str
    verb: VerbId
    numbers: tuple[int, ...] = ()
    style: Style = "secondary"
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    """A menu of (value, label) pairs, of which one or `several` may be chosen, or are `ticked`."""

    label: str
    verb: VerbId
    numbers: tuple[int, ...]
    choices: Sequence[tuple[int, str]]
    several: bool = False
    ticked: Sequence[int] = ()
    about: Mapping[int, str] | None = None


def checksum(name: str) -> int:
    """The number that stands for a name in a control."""
    return crc32(name.encode())


def picked(values: Sequence[int], names: Iterable[str]) -> str:
    """The name that a checksum stands for."""
    if found := next((name for name in names if checksum(name) in values), None):
        return found
    raise Refusal(tr("That is not there any more. Look again, and choose another."))


Control = Button | Menu


@dataclass(frozen=True, slots=True)
class File:
    """A file to attach. Its bytes are made on a worker thread, after the commit.

    A picture has `alt` text, and is shown in the message.
    """

    name: str
    make: Callable[[], bytes]
    alt: str = ""


@dataclass(frozen=True, slots=True)
class Message:
    """A message: an embed if it has a title, and bare text otherwise.

    Attributes:
        lines: As many are shown as fit.
        closing: Last lines, which are always shown.
        public: Whether the whole channel sees it, or only whoever asked.
        overflow: Where to find the lines that do not fit.
        caption: A line above the embed.
        footer: Small plain text at its foot.
        aside: Lines for whoever asked alone, which follow a public message.
        of_channel: Its controls serve whichever campaign the channel has when they are used.
        rewrites: An earlier public message in the channel, which is to change as well.
    """

    lines: Sequence[Line]
    title: str = ""
    closing: Sequence[Line] = ()
    controls: Sequence[Control] = ()
    tone: Tone = Tone.PLAIN
    public: bool = False
    file: File | None = None
    overflow: str = ""
    caption: Line | None = None
    footer: str = ""
    aside: Sequence[Line] = ()
    of_channel: bool = False
    rewrites: "Rewrite | None" = None


@dataclass(frozen=True, slots=True)
class Rewrite:
    """The id of a message of the bot's that is no card, and what it is to become."""

    message: int
    into: Message


def say(text: str, *controls: Control, public: bool = False) -> Message:
    """A message of one line."""
    return Message([Line(text=text)], controls=controls, public=public)


class FormField(Frozen):
    """One box of a form, or with `choices` a menu of (value, label) pairs."""

    key: str
    label: str
    hint: str = ""
    value: str = ""
    required: bool = False
    long: bool = False
    choices: tuple[tuple[str, str], ...] = ()


class Form(Frozen):
    """A form of up to five boxes. Sending it calls the handler of `verb`."""

    title: str
    verb: VerbId
    numbers: tuple[int, ...] = ()
    fields: tuple[FormField, ...]


@dataclass(frozen=True)
class Verb:
    """What a control does. Every button, menu and form is made by one."""

    id: VerbId

    def button(
        self, label: str, *numbers: int, style: Style = "secondary", disabled: bool = False
    ) -> Button:
        return Button(label, self.id, numbers, style, disabled)

    def menu(
        self,
        label: str,
        numbers: tuple[int, ...],
        choices: Sequence[tuple[int, str]],
        *,
        several: bool = False,
        ticked: Sequence[int] = (),
        about: Mapping[int, str] | None = None,
    ) -> Menu:
        return Menu(label, self.id, numbers, choices, several, ticked, about)

    def menu_of_names(self, label: str, numbers: tuple[int, ...], names: Iterable[str]) -> Menu:
        """A menu of names. Each value is a checksum, so it holds whatever comes and goes."""
        return self.menu(label, numbers, [(checksum(name), term(name)) for name in names])

    def form(self, title: str, numbers: tuple[int, ...], fields: Iterable[FormField]) -> Form:
        return Form(title=title, verb=self.id, numbers=numbers, fields=tuple(fields))


@dataclass(frozen=True, slots=True)
class ShowCard:
    """Draw an action's card from the store.

    Attributes:
        number: The action.
        note: Something for the caller's eyes as well.
        live: The number is that of a live message.
        here: Post the card anew in this channel, wherever it was.
        follows: If the card was pressed and is buried, post it anew at the foot of its channel.
    """

    number: int
    note: Message | None = None
    here: bool = False
    live: bool = False
    follows: bool = False


Reply = Message | Form | ShowCard
