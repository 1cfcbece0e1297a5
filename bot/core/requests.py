"""A request, from finding its campaign to queueing its writes."""

from collections.abc import Callable
from typing import TypeVar

from bot.core import live
from bot.core.actions import changes
from bot.core.actions.kind import kinds
from bot.model.action import State
from bot.model.campaign import Caller, Campaign
from bot.store import actions, campaigns, entries, sight, stat_counts, things
from bot.store import live as live_messages
from bot.store.database import Transaction
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import marked, tr

_Result = TypeVar("_Result")

DEFAULT = Campaign(name=marked("Default"))


def campaign_of(tx: Transaction, caller: Caller, campaign: int | None) -> Campaign:
    """A campaign by id, or the one where the caller is. The default is made when first needed."""
    if campaign is None:
        found = campaigns.here(tx, caller)
        return found or campaigns.create(
            tx,
            caller.guild,
            campaigns.ELSEWHERE,
            DEFAULT.updated(name=tr(DEFAULT.name)),
            caller.language,
        )
    if found := campaigns.by_id(tx, caller.guild, campaign):
        return found
    raise Refusal(tr("That belongs to a campaign that this server does not have. Start afresh."))


def perform(request: Request, work: Callable[[Request], _Result]) -> _Result:
    """Do some work, bring along every message that it affects, and queue all the writes."""
    with things.rulings(request).voice.spoken():
        result = work(request)
    with things.rulings(request).voice.spoken():
        changes.follow(request)
        live.follow(request)
    _show_npcs(request)
    for store in (things, stat_counts, actions, entries, live_messages, sight):
        store.flush(request)
    return result


def _show_npcs(request: Request) -> None:
    """Note the NPCs on each public card that has changed."""
    for action in (request.unit.actions[number] for number in request.unit.claimed):
        public = not action.secret and action.state in {State.OPEN, State.CONFIRMED}
        if public and kinds(request.registry)[action.kind].NAMES_NPCS:
            sight.show(request, action.watching, action.room)
