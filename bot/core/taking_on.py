"""Choosing a campaign's game. A file, shipped or a GM's own, is previewed and then confirmed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.core import campaigns, game_preview, journal, known_games, panel
from bot.core.controls import Controls, paged
from bot.core.edits import told, unchanged, undo_hint
from bot.core.game_change import GameChange
from bot.core.known_games import KnownGame
from bot.model.reply import Button, Message, Style, checksum, say
from bot.model.report import Line, Tone
from bot.model.rulings import CampaignSheet
from bot.store import names, things, unapplied
from bot.store.request import Request
from rules.gamefile.document import Faulty
from rules.gamefile.reading import read
from rules.language import tr, tr_n

CONTROLS = Controls()


class Proposed(unapplied.Unapplied):
    """The text of a game file that waits for a GM's go-ahead. With none, the game is given up.

    Attributes:
        greeting: The message on which it was picked, if that is the greeting.
    """

    PURPOSE = "game"

    text: str = ""
    greeting: int | None = None


class _Preview(NamedTuple):
    """What a proposal would do, as things now stand."""

    campaign: CampaignSheet
    change: GameChange
    lines: Sequence[Line]
    has_modifiers: bool

    @property
    def seal(self) -> int:
        """What tells it from a preview that said anything else."""
        return checksum(repr(self.lines))


def require_gm(request: Request) -> None:
    """Refuse anyone else."""
    request.require_gm(tr("Only a GM may choose the game."))


def needs_preview(request: Request, game: KnownGame) -> bool:
    """Whether choosing a game changes how any sheets are read."""
    return bool(game.text or game.system.followed(things.rulings(request)))


def choose(request: Request, game: KnownGame) -> Message:
    """Make a game that Muster knows the campaign's, or first show what that would do."""
    require_gm(request)
    if needs_preview(request, game):
        return propose(request, game.text)
    answer = told(campaigns.rule(request, "system", game.system.TAG), public=True)
    return panel.after_choosing(answer, request.caller.pressed)


def propose(request: Request, text: str) -> Message:
    """Hold a file, and show its faults or its preview."""
    ticket = unapplied.put(request, Proposed(text=text, greeting=request.caller.pressed))
    return _shown(request, text, ticket, 0)


@CONTROLS.button("game-page")
def turn(request: Request, ticket: int, page: int) -> Message:
    """Another page of the faults, or of the preview."""
    require_gm(request)
    return _shown(request, unapplied.get(request, Proposed, ticket).text, ticket, page)


@CONTROLS.button("take-on")
def confirm(request: Request, ticket: int, seal: int, convert: int) -> Message:
    """Take the game on, in one edit, if the GM has seen what that now does."""
    require_gm(request)
    proposed = unapplied.get(request, Proposed, ticket)
    preview = _preview(request, proposed.text)
    if preview.seal != seal:
        again = Line(text=tr("The sheets have changed since you looked. Look again."))
        return replace(_page(preview, ticket, 0), caption=again)
    unapplied.drop(request, Proposed, ticket)
    changed = [preview.campaign, *preview.change.changed(convert=bool(convert))]
    saved = journal.edit(request, tr("Game chosen"), changed)
    if not saved.label:
        return panel.after_choosing(unchanged(), proposed.greeting)
    game = preview.campaign.game
    if game:
        news = Line(text=tr("This campaign now plays {game}.", game=game.name), small=game.credit)
    else:
        news = Line(text=tr("This campaign no longer follows a game file."))
    examples = Line(text=tr("For examples, type:"), code="/help")
    answer = Message([news, examples, undo_hint(saved)], public=True)
    return panel.after_choosing(answer, proposed.greeting)


@CONTROLS.button("keep-game")
def cancel(request: Request, ticket: int) -> Message:
    """Change nothing."""
    unapplied.get(request, Proposed, ticket)
    unapplied.drop(request, Proposed, ticket)
    return say(tr("The game stays as it was."))


def _shown(request: Request, text: str, ticket: int, page: int) -> Message:
    try:
        if text:
            read(text)
    except Faulty as faulty:
        heading = Line(text=f"⚠️ {str(faulty).splitlines()[0]}")
        lines = (Line(fault.key, fault.advice) for fault in faulty.faults)
        message = paged(tr("Faults"), lines, turn, ticket, page)
        return replace(message, caption=heading, tone=Tone.BAD)
    return _page(_preview(request, text), ticket, page)


def _preview(request: Request, text: str) -> _Preview:
    system = known_games.following_files(request.registry)
    sheet = campaigns.with_setting(request, "system", system.TAG).updated(game_file=text)
    change = GameChange(request, system, sheet)
    fitted = change.fitted()
    lines = list(game_preview.lines(change, fitted))
    if others := sum(listed.tag != system.TAG for listed in names.sheets(request)):
        kept = tr_n(
            "{n} sheet is for another game, and keeps that game's rules.",
            "{n} sheets are for other games, and keep those games' rules.",
            others,
        )
        lines.append(Line(small=kept, gap=True))
    return _Preview(sheet, change, lines, any(each.scores for each in fitted))


def _page(preview: _Preview, ticket: int, page: int) -> Message:
    def go_ahead(label: str, *, convert: bool = False, first: bool = True) -> Button:
        style: Style = "success" if first else "secondary"
        return confirm.button(label, ticket, preview.seal, int(convert), style=style)

    game = preview.campaign.game
    title = tr("Play {game}?", game=game.name) if game else tr("Play without a game file?")
    if preview.has_modifiers:
        buttons = [
            go_ahead(tr("Convert to scores, and play"), convert=True),
            go_ahead(tr("They are scores: play"), first=False),
        ]
    else:
        buttons = [go_ahead(tr("Play it"))]
    buttons.append(cancel.button(tr("Cancel"), ticket))
    return paged(title, preview.lines, turn, ticket, page, extra=buttons)
