"""The panel of /play, which the greeting turns into."""

from dataclasses import replace

from bot.core.verbs import MY_ROLLS, MY_SHEET, NEW_CARD, PANEL, PENDING
from bot.model.reply import Message, Rewrite
from bot.model.report import Line
from rules.language import tr


def message() -> Message:
    """The panel. It names no game and no campaign, so it stays true however long it is pinned."""
    buttons = [
        MY_ROLLS.button(tr("Roll…"), style="primary"),
        MY_SHEET.button(tr("My sheet")),
        PENDING.button(tr("Open cards")),
        NEW_CARD.button(tr("Group action…")),
    ]
    line = Line(
        tr("Play from here."), small=tr("Pin this message to keep it near, or post it with /play.")
    )
    return Message([line], controls=buttons, public=True, of_channel=True)


def after_choosing(answer: Message, greeting: int | None) -> Message:
    """The answer to choosing a game. The greeting becomes the panel, or else one is offered."""
    if greeting:
        return replace(answer, rewrites=Rewrite(greeting, message()))
    offer = PANEL.button(tr("Post a panel to play from"), style="primary")
    return replace(answer, controls=[*answer.controls, offer])
