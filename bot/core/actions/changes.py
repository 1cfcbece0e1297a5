"""Changes to an open card, and making sure that a GM has seen them before confirming.

A change is noted with the revision that first shows it. A confirmation carries the revision that
the GM saw, and is sent back if any change is later.
"""

from collections.abc import Iterable

from bot.cards.phrases import roll_call
from bot.core.actions import replay
from bot.core.actions.kind import ActionKind, kinds, setup_of
from bot.core.actions.previews import previewed
from bot.core.actions.world import World
from bot.model.action import Action
from bot.model.campaign import OPEN
from bot.model.effects import in_words
from bot.model.report import Tone
from bot.model.rulings import CampaignSheet
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import actions
from bot.store.request import Change, Request
from rules.language import tr

_MOST_CHANGES = 4
_MOST_NEWS = 6


def revise(
    request: Request,
    old: Action,
    setup: ActionKind,
    change: str,
    *,
    strict: bool = True,
    world: World | None = None,
) -> Action:
    """Store a changed setup. One that is already at fault may be changed in any way."""
    sound = old.card.preview.tone is not Tone.BAD
    new = _noting(old.revised(), [change]).with_card(
        news=old.card.news if old.card.ask_again else ()
    )
    deadline = old.card.deadline
    if (
        request.gm
        and deadline
        and deadline.rolls_as_of
        and not sent_back(old, deadline.rolls_as_of)
    ):
        new = new.with_card(deadline=deadline.updated(rolls_as_of=new.revision))
    new = previewed(request, new, setup, strict=strict and sound, world=world)
    return actions.put(request, new)


def refresh(request: Request, old: Action, setup: ActionKind, world: World | None = None) -> Action:
    """Store a change that a GM need not have seen before confirming, such as a player's own die."""
    return actions.put(request, previewed(request, old.revised(), setup, strict=False, world=world))


def follow(request: Request) -> None:
    """Bring up to date every open card that reads a thing which this request has changed."""
    changed, now = request.unit.changed, request.unit.things
    cards = actions.watching(request, changed) if changed else []
    # A correction follows every edit, since it keeps its own copy of the things as they were.
    cards = [card for card in cards if card.correction or card.number not in request.unit.opened]
    watched = {key for card in cards for key in card.watching if key in changed}
    fields = {key: now[key].fields_unlike(changed[key].was) for key in watched}
    for old in cards:
        unread = kinds(request.registry)[old.kind].UNREAD
        if not old.correction and all(fields[key] <= unread for key in watched & {*old.watching}):
            continue
        setup = setup_of(request, old)
        pairs = [(changed[key], now[key]) for key in old.watching if key in changed]
        if all(_other_rulings(request, old, change.was, thing) for change, thing in pairs):
            continue
        new = previewed(request, replay.following(request, old).revised(), setup, strict=False)
        if new.updated(revision=old.revision, pings=old.pings) != old:
            actions.put(request, _followed(request, old, new, pairs))


def sent_back(action: Action, seen: int) -> Action | None:
    """If an action has changed since revision `seen`, a copy that asks the GM to look again."""
    unseen = [change for revision, change in action.card.changes if revision > seen]
    if not (unseen or action.card.ask_again):
        return None
    news = tuple(dict.fromkeys((*action.card.news, *unseen)))[-_MOST_NEWS:]
    asked = action.revised().with_card(news=news, ask_again=False, changes=())
    # Whoever confirms at the same moment has not seen it either. But a stranded card shows no
    # revision at all, and there the refusal itself tells the news.
    return asked if action.place.stranded else _noting(asked, news)


def _noting(action: Action, changes: Iterable[str]) -> Action:
    noted = (*action.card.changes, *((action.revision, change) for change in changes))
    return action.with_card(changes=noted[-_MOST_CHANGES:])


def _other_rulings(request: Request, action: Action, was: Thing, now: Thing) -> bool:
    """Whether a change is only to the campaign's macros, or to settings that are not used."""
    if not (isinstance(was, CampaignSheet) and isinstance(now, CampaignSheet)):
        return False
    if was.purse != now.purse or was.voice != now.voice or was.game_file != now.game_file:
        return False
    setup = setup_of(request, action)
    used = setup.settings(World.load(request, setup.things(), action.number))
    return all(was[setting] == now[setting] for setting in used)


def _followed(
    request: Request, old: Action, new: Action, pairs: list[tuple[Change, Thing]]
) -> Action:
    edited = [(change, now) for change, now in pairs if change.was.updated(name=now.name) != now]
    if new.voice != old.voice:
        return new
    if new.card.preview == old.card.preview or not edited:
        return new
    cause = next((change.cause for change, _ in edited if change.cause), "")
    hidden = any(change.secret for change, _ in edited) or request.caller.room not in {
        OPEN,
        old.room,
    }
    unreadable = all(
        (change.was.private or now.private) and change.was.gone == now.gone
        for change, now in edited
    )
    if hidden:
        news = [tr("New numbers, after {cause}", cause=cause or tr("an edit"))]
    elif cause or unreadable or len(edited) > _MOST_CHANGES:
        squads = {
            thing.name: thing.squad
            for _, thing in edited
            if isinstance(thing, Sheet) and thing.squad
        }
        news = [
            _renumbered(roll_call([thing.shown_name for _, thing in edited], squads, most=3), cause)
        ]
    else:
        news = [_news(request, change.was, now) for change, now in edited]
    return _noting(new, news).with_card(
        news=(*old.card.news, *news)[-_MOST_CHANGES:],
        ask_again=old.card.ask_again or not request.gm,
    )


def _news(request: Request, was: Thing, now: Thing) -> str:
    readable = was.gone != now.gone or not (was.private or now.private)
    words = in_words(was, now, request.unit.things) if readable else ""
    return f"{now.shown_name}: {words[:200]}" if words else _renumbered(now.shown_name, "")


def _renumbered(names: str, cause: str) -> str:
    return tr("New numbers for {names}, after {cause}", names=names, cause=cause or tr("an edit"))
