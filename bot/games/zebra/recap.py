"""Several rounds that one press has played, told on the card of the first.

The others have no card. The telling is made from the journal alone, so an undo can shorten it.
"""

from collections.abc import Container, Iterator, Sequence
from typing import cast

from bot.cards import signs
from bot.cards.phrases import dots
from bot.core.actions.kind import kinds
from bot.games.zebra.verbs import ONE_ROUND
from bot.model.action import Action
from bot.model.reply import Menu, Message
from bot.model.report import Line, Report, for_players
from bot.store import actions, entries, things
from bot.store.request import Request
from rules.language import tr, tr_n

MOST_ROUNDS = 10

_ROOM_FOR_DEEDS = 900
"""The characters that a card can spare for what players' characters did in the earlier rounds."""


def told(request: Request, rounds: Sequence[Action], headline: str = "") -> Message:
    """A line for each round, and then the last in full."""
    results = [result(request, action) for action in rounds]
    last = rounds[-1]
    players = {sheet.name for sheet in things.sheets(request, last.watching) if sheet.owner}
    deeds = [dots(*_deeds(report, players)) for report in results[:-1]]
    if sum(map(len, deeds)) > _ROOM_FOR_DEEDS:
        deeds = [""] * len(deeds)
    played = tr_n("{n} round is played", "{n} rounds are played", len(rounds))
    lines = [Line(text=headline or played, big=True)]
    lines += (line for line in results[0].lines if line.sign == signs.LEADER)
    for action, report, small in zip(rounds, results, [*deeds, ""], strict=True):
        lines.append(Line(tr("{round}:", round=action.stage.capitalize()), report.headline, small))
    lines.append(Line(small=tr("Below: {round}", round=last.stage)))
    choices = [(action.number, action.heading) for action in rounds]
    return Message(
        for_players([*lines, *results[-1].lines]),
        controls=[
            ONE_ROUND.menu(tr("Details of a round…"), (rounds[0].number,), choices),
            *kinds(request.registry)[last.kind].buttons(last),
        ],
    )


def shorten(request: Request, undone: Action) -> None:
    """Take an undone round, and those after it, off any earlier card that tells of it."""
    rounds = [undone]
    while not rounds[0].board and len(rounds) < MOST_ROUNDS:
        before = cast("int", rounds[0].setup.get("follows", 0))
        if not before:
            return
        rounds.insert(0, actions.get(request, before))
    first, standing = rounds[0], rounds[:-1]
    if standing and undone.number in _numbers(first):
        board = told(request, standing) if standing[1:] else None
        actions.put(request, first.revised(board=board))


def _numbers(first: Action) -> list[int]:
    """The rounds that a card tells of."""
    controls = first.board.controls if first.board else ()
    menus = (menu for menu in controls if isinstance(menu, Menu) and menu.verb == ONE_ROUND.id)
    return [number for menu in menus for number, _ in menu.choices]


def result(request: Request, action: Action) -> Report:
    """How a round went."""
    entry = entries.of_action(request, action.number)
    return entry.play.result if entry and entry.play else Report()


def _deeds(report: Report, players: Container[str]) -> Iterator[str]:
    """The blows that players' characters dealt, and their escapes."""
    for line in report.lines:
        if line.lead in players and line.sign in {signs.STRIKE, signs.FLED}:
            yield f"{line.lead} {line.text}"
