"""The card of any action, in any state, and its Details."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cards import signs
from bot.cards.phrases import dots
from bot.core.actions import finishing
from bot.core.actions.kind import ActionKind
from bot.core.actions.own_dice import OwnDice
from bot.core.actions.rounds import InRounds
from bot.core.verbs import AGAIN, CONFIRM, DETAILS, LEAVE, MANAGE, NUDGE, READY, REVEAL, SET_UP
from bot.model.action import Action, State
from bot.model.entry import Entry, Play
from bot.model.reply import Button, Control, Message
from bot.model.report import Line, Report, Tag, Tone, for_players
from rules.errors import listing
from rules.language import marked, tr, tr_n

_MOST_BUTTONS = 5
_NEED = {
    **{verb.id: 0 for verb in (CONFIRM, MANAGE, REVEAL, SET_UP)},
    DETAILS.id: 2,
    LEAVE.id: 3,
    NUDGE.id: 3,
}
"""Which buttons keep their place on a full card, the lowest first. Any other is 1."""
_TONES = {State.OPEN: Tone.WAITING, State.CANCELLED: Tone.VOID, State.UNDONE: Tone.VOID}


def card(kind: type[ActionKind], action: Action, entry: Entry | None, way_in: str = "") -> Message:
    """What the whole channel sees. If the bot cannot see it, `way_in` says how to mend that."""
    report = Report() if action.secret else _report(action, entry, for_all=True)
    body = for_players(_body(report))
    status = _status(kind, action, unseen=bool(way_in))
    if action.state in {State.UNDONE, State.CANCELLED}:
        body, status = (Line(text=status, big=True),), ""
    elif action.secret:
        body = (Line(text=tr("Only a GM can view this, until it is revealed.")),)
    closing = list(_warnings(action, report))
    if board := _board(action):
        body, closing = tuple(board.lines), list(board.closing)
    if way_in and action.state is State.OPEN:
        closing.append(
            Line(small=f"{tr('I cannot see reactions here, so use the buttons.')} {way_in}")
        )
    return Message(
        title=dots(action.public_heading, not action.secret and action.card.subject),
        lines=body,
        closing=closing,
        footer=dots(status, *_notes(action, entry, report)),
        controls=_fitted(list(_buttons(kind, action, report))),
        tone=_TONES.get(action.state, report.tone),
        public=True,
        overflow=tr("Press Details for all of it."),
    )


def details(kind: type[ActionKind], action: Action, entry: Entry | None, *, gm: bool) -> list[Line]:
    """Every member, die, sum, ruling and effect. The caller has checked any secrecy."""
    report = _report(action, entry, for_all=not gm)
    lines = [Line(report.headline)] if report.headline else []
    body = report.details or report.lines
    lines += [*(body if gm else for_players(body)), *_warnings(action, report)]
    if entry and entry.play:
        lines += _record(entry, entry.play)
    return [
        *lines,
        Line(small=dots(_status(kind, action), *_notes(action, entry, report)), gap=True),
    ]


def details_button(action: Action) -> Button:
    """Details, which is called View where it shows a GM what the card hides."""
    hides = action.secret or action.card.outline is not None
    return DETAILS.button(tr("View") if hides else tr("Details"), action.number)


def under_manage(kind: type[ActionKind], action: Action) -> list[Control]:
    """The buttons that a card has no room for, or that few will press."""
    every = list(_buttons(kind, action, Report()))
    shown = _fitted(every)
    return [*kind.under_manage(action), *(control for control in every if control not in shown)]


def deadline(action: Action) -> Iterator[Line]:
    """When an open card is due."""
    if not (set_for := action.card.deadline):
        return
    if set_for.overdue_at:
        text = tr("Was due")
    else:
        text = tr("Rolls by itself at") if set_for.rolls_as_of else tr("Due")
    yield Line(text=text, tags=(Tag("time", (set_for.due.at,)),), sign=signs.WAITING)


def _report(action: Action, entry: Entry | None, *, for_all: bool) -> Report:
    if entry and entry.play:
        return entry.play.result
    preview, outline = action.card.preview, action.card.outline
    if for_all and outline:
        hidden = Line(small=tr("The numbers are hidden until the GM confirms"))
        return Report(lines=(*outline.lines, hidden), missing=outline.missing, terms=preview.terms)
    return preview


def _body(report: Report) -> Iterator[Line]:
    if report.headline:
        yield Line(text=report.headline, big=True)
    for place, line in enumerate(report.lines):
        yield replace(line, gap=False) if line.gap and not place else line


def _warnings(action: Action, report: Report) -> Iterator[Line]:
    news = () if action.secret else action.card.news
    warnings = [f"⚠️ {text}" for text in report.missing] + [f"✏️ {text}" for text in news]
    yield from (Line(text=text, gap=not place) for place, text in enumerate(warnings))
    if action.card.news and not report.missing:
        yield Line(tr("Changed: GM, look again and confirm"))
    yield from deadline(action)
    if _awaits(action) and (action.card.ready or action.card.deadline):
        names = listing([name for _, name in action.card.awaited])
        told = tr("Awaited: {names}", names=names) if names else tr("Everyone is ready")
        yield Line(text=told, sign=signs.WAITING if names else signs.SUCCESS)


def _awaits(action: Action) -> bool:
    """Whether it is an open card on which it helps to know who is done."""
    return action.state is State.OPEN and bool(action.players) and not action.secret


def _can_nudge(kind: type[ActionKind], action: Action) -> bool:
    is_slow = action.card.deadline or issubclass(kind, InRounds)
    return _awaits(action) and bool(is_slow and action.card.awaited)


def _board(action: Action) -> Message | None:
    return action.board if action.state is State.CONFIRMED and not action.secret else None


def _status(kind: type[ActionKind], action: Action, *, unseen: bool = False) -> str:
    if not action.closed and issubclass(kind, OwnDice) and finishing.by_itself(kind, action):
        return kind.finishes(action)
    if not action.closed:
        return (
            tr("Waiting for the GM to press Confirm") if unseen else tr("Waiting for the GM's ✅")
        )
    if action.corrected_by:
        text = marked("Corrected in #{number} by {name}")
    elif action.state is State.CONFIRMED:
        text = marked("Done by {name}") if action.at_once else marked("Confirmed by {name}")
    else:
        undone = action.state is State.UNDONE
        text = marked("Undone by {name}") if undone else marked("Cancelled by {name}")
    return tr(text, name=action.closed.name, number=action.corrected_by)


def _notes(action: Action, entry: Entry | None, report: Report) -> list[str]:
    """What the GM typed, and where the dice came from."""
    notes = [report.terms]
    if action.correction:
        text = (
            marked("corrects #{number}, keeping its dice, with the numbers as they were")
            if action.correction.as_it_was
            else marked("corrects #{number}, keeping its dice, with today's numbers")
        )
        notes.append(tr(text, number=action.correction.of))
    if entry and entry.play and entry.play.fresh:
        notes.append(tr_n("{n} newly rolled", "{n} newly rolled", entry.play.fresh))
    if entry and entry.play and entry.play.typed:
        notes.append(tr("dice typed in"))
    elif action.card.typed_faces and not (action.secret or report.hides_dice):
        notes.append(
            tr(
                "dice typed in: {faces}",
                faces=listing(list(map(str, action.card.typed_faces)), most=20),
            )
        )
    return notes


def _record(entry: Entry, play: Play) -> Iterator[Line]:
    if play.rolls:
        yield Line(tr("Dice, in order"), gap=True)
    for who, what, sides, faces in play.rolls:
        shown = " ".join(map(str, faces))
        yield Line(
            text=tr(
                "{who}'s {what}, d{sides}: {faces}", who=who, what=what, sides=sides, faces=shown
            )
        )
    for what, drawn in play.lots:
        yield Line(text=f"{what}: {', '.join(drawn)}")
    if entry.changes:
        yield Line(tr("Effects"), gap=True)
        yield from entry.changes
    if play.rulings:
        yield Line(tr("House rulings in force"), gap=True)
        yield from (Line(text=f"{name}: {value}") for name, value in play.rulings.items())


def _fitted(controls: Sequence[Control]) -> list[Control]:
    """The controls that a card has room for. Of the kind's own, the last give way first."""
    buttons = [control for control in controls if isinstance(control, Button)]
    needed_first = sorted(buttons, key=lambda button: _NEED.get(button.verb, 1))
    return [control for control in controls if control not in needed_first[_MOST_BUTTONS:]]


def _buttons(kind: type[ActionKind], action: Action, report: Report) -> Iterator[Control]:
    this = (action.number,)
    if action.state is State.CANCELLED:
        if action.offers.resume:
            yield AGAIN.button(tr("Resume"), *this)
        return
    if (board := _board(action)) and board.controls:
        yield from board.controls
        yield MANAGE.button(tr("Manage…"), *this)
        return
    players_roll = issubclass(kind, OwnDice)  # They do so even in secret, and need no Ready.
    can_nudge = _can_nudge(kind, action)
    ready = [READY.button(tr("Ready"), *this)] if can_nudge and not players_roll else []
    own = list(kind.buttons(action)) if players_roll or not action.secret else []
    # With a deadline, Ready is what each player presses second.
    yield from (*own[:1], *ready, *own[1:]) if action.card.deadline else (*own, *ready)
    if can_nudge:
        yield NUDGE.button(tr("Nudge"), *this)
    if action.state is State.OPEN:
        if action.card.missing_for_all and kind.has_menus() and not action.secret:
            yield SET_UP.button(tr("Set up…"), *this, 0)
        seen = (action.number, action.revision)
        yield CONFIRM.button(tr("Confirm"), *seen, style="success", disabled=bool(report.missing))
    yield details_button(action)
    if action.secret:
        yield REVEAL.button(tr("Reveal"), *this)
    if action.state is State.CONFIRMED and action.offers.again and not action.secret:
        yield AGAIN.button(tr("Go again"), *this)
    yield MANAGE.button(tr("Manage…"), *this)
