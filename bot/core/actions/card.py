"""The card of any action, in any state, and its Details."""

from collections.abc import Iterator
from dataclasses import replace

from bot.cards.phrases import dots
from bot.model.action import AGAIN, Action, State
from bot.model.entry import Entry, Play
from bot.model.registry import REGISTRY
from bot.model.reply import Button, Message
from bot.model.report import Line, Report, Tag, Tone, for_players
from rules.errors import listing

_TONES = {State.OPEN: Tone.WAITING, State.CANCELLED: Tone.VOID, State.UNDONE: Tone.VOID}


def card(action: Action, entry: Entry | None, way_in: str = "") -> Message:
    """What the whole channel sees. If the bot cannot see it, `way_in` says how to mend that."""
    report = Report() if action.secret else _report(action, entry, veiled=True)
    return Message(
        title=action.public_heading,
        lines=for_players(_body(report)) if action.state is not State.UNDONE else [],
        closing=[*_warnings(action, report), *_status(action, entry, report, way_in)],
        controls=list(_buttons(action)),
        tone=_TONES.get(action.state, report.tone),
        public=True,
        overflow="Press Details for all of it.",
    )


def details(action: Action, entry: Entry | None, *, gm: bool) -> list[Line]:
    """Every member, die, sum, ruling and effect. The caller has checked any secrecy."""
    report = _report(action, entry, veiled=not gm)
    lines = [Line(report.headline)] if report.headline else []
    body = report.details or report.lines
    lines += [*(body if gm else for_players(body)), *_warnings(action, report)]
    if entry and entry.play:
        lines += _record(entry, entry.play)
    return lines + list(_status(action, entry, report))


def details_button(action: Action) -> Button:
    """Details, which is called View where it shows a GM what the card hides."""
    hides = action.secret or action.veil is not None
    return Button("View" if hides else "Details", "details", (action.number,))


def _report(action: Action, entry: Entry | None, *, veiled: bool) -> Report:
    if entry and entry.play:
        return entry.play.result
    preview = action.preview or Report()
    if veiled and action.veil is not None:
        hidden = "The numbers are hidden until the GM confirms"
        return Report(
            headline=hidden, lines=action.veil, missing=preview.missing, terms=preview.terms
        )
    return preview


def _body(report: Report) -> Iterator[Line]:
    if report.headline:
        yield Line(report.headline)
    for place, line in enumerate(report.lines):
        yield replace(line, gap=True) if not place and report.lines[1:] else line


def _warnings(action: Action, report: Report) -> Iterator[Line]:
    news = () if action.secret else action.news
    warnings = [f"⚠️ {text}" for text in report.missing] + [f"✏️ {text}" for text in news]
    yield from (Line(text=text, gap=not place) for place, text in enumerate(warnings))


def _notes(action: Action, entry: Entry | None, report: Report) -> list[str]:
    notes = [report.terms]
    if action.corrects:
        numbers = "the numbers as they were" if action.then else "today's numbers"
        notes.append(f"corrects #{action.corrects}, keeping its dice, with {numbers}")
    if entry and entry.play and entry.play.fresh:
        notes.append(f"{entry.play.fresh} newly rolled")
    if entry and entry.play and entry.play.typed:
        notes.append("dice typed in")
    elif action.state is State.OPEN and action.rolled and not action.secret:
        notes.append(f"dice typed in: {listing(list(map(str, action.rolled)), most=20)}")
    return notes


def _status(
    action: Action, entry: Entry | None, report: Report, way_in: str = ""
) -> Iterator[Line]:
    notes = _notes(action, entry, report)
    if action.state is State.OPEN:
        if action.deadline:
            due = "Was due" if action.overdue_at else "Due"
            yield Line(text=due, tags=(Tag("time", (action.deadline.at,)),), gap=True)
        prompt = "Changed: GM, look again and confirm" if action.news else "Waiting for the GM's ✅"
        if way_in and not action.news:
            prompt = "Waiting for the GM to press Confirm"
        yield Line(text=prompt, small=dots(*notes), gap=not action.deadline)
        if way_in:
            yield Line(small=f"I cannot see reactions here, so use the buttons. {way_in}")
    elif action.closed:
        done = (
            "Done" if action.at_once and action.state is State.CONFIRMED else action.state.title()
        )
        if action.corrected_by:
            done = f"Corrected in #{action.corrected_by}"
        yield Line(text=f"{done} by {action.closed.name}", small=dots(*notes), gap=True)


def _record(entry: Entry, play: Play) -> Iterator[Line]:
    if play.rolls:
        yield Line("Dice, in order", gap=True)
    for who, what, sides, faces in play.rolls:
        yield Line(text=f"{who}'s {what}, d{sides}: {' '.join(map(str, faces))}")
    for what, drawn in play.lots:
        yield Line(text=f"{what}: {', '.join(drawn)}")
    if entry.changes:
        yield Line("Effects", gap=True)
        yield from entry.changes
    if play.rulings:
        yield Line("House rulings in force", gap=True)
        yield from (Line(text=f"{name}: {value}") for name, value in play.rulings.items())


def _buttons(action: Action) -> Iterator[Button]:
    this = (action.number,)
    if action.state is State.CANCELLED:
        return
    if not action.secret:
        yield from REGISTRY.kinds[action.kind].buttons(action)
    if action.state is State.OPEN:
        yield Button("Confirm", "confirm", (action.number, action.revision), "success")
    yield details_button(action)
    if action.secret:
        yield Button("Reveal", "reveal", this)
    if action.state is State.CONFIRMED and AGAIN in action.offers and not action.secret:
        yield Button("Go again", "again", this)
    yield Button("Manage…", "manage", this)
