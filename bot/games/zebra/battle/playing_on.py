"""Play on: a GM confirms round after round with one press, until the table has a say again."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.phrases import roll_call
from bot.core.actions import answers, confirming
from bot.core.actions.rounds import without_card
from bot.core.controls import Controls
from bot.core.verbs import MANAGE
from bot.games.zebra import recap
from bot.games.zebra.battle.moves import OpenRound
from bot.games.zebra.verbs import ONE_ROUND, PLAY_ON
from bot.model.action import Action, State
from bot.model.reply import Message, ShowCard
from bot.store import actions
from bot.store.request import Request
from rules.language import tr, tr_n

CONTROLS = Controls()

MOST_TURNS = 2000
"""Fighters times rounds for one press, since the whole server waits while they are played."""


@CONTROLS.button(PLAY_ON)
def play_on(request: Request, number: int, seen: int) -> ShowCard:
    """Play rounds until a player's character is hit, a side falls, or ten have passed."""
    request.require_gm(tr("Only a GM may confirm an action."))
    current = OpenRound.of(request, number)
    first = confirming.confirm(request, number, seen)
    if first.state is State.OPEN:
        return answers.left_open(first)
    rounds, news = _played_on(request, first, current)
    if not rounds[1:]:
        return answers.opened(request, first)
    told = recap.told(request, rounds, news)
    for action in rounds[1:]:
        without_card(request, action.number)
    if first.secret:
        # Reveal shows one action, so its card must not hold the others.
        return ShowCard(number, replace(told, title=first.heading))
    actions.put(request, actions.get(request, number).updated(board=told))
    return ShowCard(number)


@CONTROLS.menu(ONE_ROUND)
def one_round(request: Request, values: Sequence[int], first: int) -> Message:
    """The Details of the round that was picked, from where a GM can undo or correct it."""
    page = answers.details(request, values[0])
    if not request.gm:
        return page
    return replace(page, controls=[*page.controls, MANAGE.button(tr("Manage…"), values[0])])


def _played_on(request: Request, first: Action, before: OpenRound) -> tuple[list[Action], str]:
    """All the rounds from the first on, and the news that has stopped them, if any has."""
    rounds = [first]
    most = min(recap.MOST_ROUNDS, MOST_TURNS // max(len(before.field.standing), 1))
    while following := rounds[-1].followed_by:
        after = OpenRound.of(request, following)
        news = _players_hit(before, after) or _side_fallen(before, after)
        if news or after.action.card.preview.missing or len(rounds) >= most:
            return rounds, news
        rounds.append(confirming.settle(request, after.action, after.battle, None, after.world))
        before = after
    return rounds, recap.result(request, rounds[-1]).headline


def _players_hit(before: OpenRound, after: OpenRound) -> str:
    now = {sheet.id: sheet for side in after.field.listed for sheet in side}
    hit = [
        sheet.name
        for sheet in before.standing()
        if sheet.owner and now.get(sheet.id, sheet).crossed != sheet.crossed
    ]
    names = roll_call(hit, {}, most=3)
    return tr_n("{names} is hit", "{names} are hit", len(hit), names=names) if hit else ""


def _side_fallen(before: OpenRound, after: OpenRound) -> str:
    for side, name in before.field.names.items():
        if before.field.side(side) and not after.field.side(side):
            return tr("{side}: nobody is left standing", side=name)
    return ""
