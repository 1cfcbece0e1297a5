"""Forms lose nothing: neither what was typed, nor what others changed while one was open."""

from dataclasses import replace
from zlib import crc32

from bot.core.controls import Controls, handler
from bot.model.reply import Form, Message, Reply
from bot.model.report import Line
from bot.store import unapplied
from bot.store.request import NeedsGoAhead, Request
from rules.errors import Refusal
from rules.language import tr

CONTROLS = Controls()


class Typed(unapplied.Unapplied):
    """A form as it was sent."""

    PURPOSE = "Typed"

    verb: str
    numbers: tuple[int, ...]
    values: dict[str, str]


def sealed(form: Form) -> Form:
    """A form that replaces what it shows, with a checksum of that as its last number."""
    shown = repr([(field.key, field.value) for field in form.fields])
    return form.updated(numbers=(*form.numbers, crc32(shown.encode())))


def require_unchanged(now: Form, seal: int) -> None:
    """Refuse a sealed form if it would not open with the same values now."""
    if now.numbers[-1] != seal:
        values = (
            f"{field.label}: {' / '.join(field.value.splitlines())}"
            for field in now.fields
            if field.value
        )
        raise Refusal(
            tr(
                "That was changed while your form was open. Sending it again will replace what is "
                "there now, which is: {values}.",
                values="; ".join(values)[:1000] or tr("nothing"),
            )
        )


def refused(request: Request, why: Refusal, typed: Typed) -> Message:
    """The reason, what was typed, and a button that opens the form with it filled in."""
    rows = [row for value in typed.values.values() for row in value.splitlines() if row.strip()]
    lines = [
        Line(text=f"⚠️ {why}"),
        Line(small=tr("You typed: {text}", text=" / ".join(rows)), gap=True),
    ]
    again = retry.button(tr("Try again"), unapplied.put(request, typed), style="primary")
    anyway = go_ahead.button(tr("Go ahead"), *again.numbers, style="danger")
    controls = [anyway, again] if isinstance(why, NeedsGoAhead) else [again]
    return Message(lines, controls=controls, overflow=tr("Try again has all of it."))


@CONTROLS.button("anyway")
def go_ahead(request: Request, ticket: int) -> Reply:
    """Send a form again, now that its warning has been read."""
    typed = unapplied.get(request, Typed, ticket)
    unapplied.drop(request, Typed, ticket)
    return handler(request, "form", typed.verb)(
        replace(request, sure=True), typed.values, *typed.numbers
    )


@CONTROLS.button("retry")
def retry(request: Request, ticket: int) -> Reply:
    """Open a refused form again."""
    typed = unapplied.get(request, Typed, ticket)
    form = handler(request, "button", typed.verb)(request, *typed.numbers)
    if not isinstance(form, Form):
        return form
    fields = (
        field.updated(value=typed.values.get(field.key, field.value)) for field in form.fields
    )
    return form.updated(fields=tuple(fields))
