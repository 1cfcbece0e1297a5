"""Changes to an open card, and making sure that a GM has seen them before confirming.

A change is noted with the revision that first shows it. A confirmation carries the revision that
the GM saw, and is sent back if any change is later.
"""

from collections.abc import Iterable

from bot.cards.phrases import roll_call
from bot.core.actions import corrections
from bot.core.actions.kind import ActionKind
from bot.core.actions.previews import previewed
from bot.core.pacing import paced
from bot.model.action import Action
from bot.model.effects import in_words
from bot.model.report import Tone
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import actions
from bot.store.request import Request

_MOST_CHANGES = 4
_MOST_NEWS = 6


async def revise(
    request: Request, old: Action, setup: ActionKind, change: str, *, strict: bool = True
) -> Action:
    """Store a changed draft. One that is already at fault may be changed in any way."""
    sound = old.preview is not None and old.preview.tone is not Tone.BAD
    new = _noting(old.revised(), [change]).updated(news=old.news if old.ask_again else ())
    new = await previewed(request, new, setup, strict=strict and sound)
    return await actions.replace(request, old, new)


async def follow(request: Request) -> None:
    """Bring up to date every open card that reads a thing which this scope has changed."""
    if not request.changed:
        return
    async for old in paced(await actions.watching(request, request.changed), 1):
        setup = ActionKind.of(old)
        pairs = [
            (request.changed[it], request.loaded[it])
            for it in old.watching
            if it in request.changed
        ]
        if all(_other_rulings(setup, was, now) for was, now in pairs):
            continue
        new = await previewed(
            request, corrections.following(request, old).revised(), setup, strict=False
        )
        if new.updated(revision=old.revision, pings=old.pings) != old:
            await actions.replace(request, old, _followed(request, old, new, pairs))


def sent_back(action: Action, seen: int) -> Action | None:
    """The action asking for another look, if it has changed since revision `seen`."""
    unseen = [change for revision, change in action.changes if revision > seen]
    if not (unseen or action.ask_again):
        return None
    news = tuple(dict.fromkeys((*action.news, *unseen)))[-_MOST_NEWS:]
    asked = action.revised(news=news, ask_again=False, changes=())
    # Whoever confirms at the same moment has not seen it either. But a stranded card shows no
    # revision at all, and there the refusal itself tells the news.
    return asked if action.place.stranded else _noting(asked, news)


def _noting(action: Action, changes: Iterable[str]) -> Action:
    noted = (*action.changes, *((action.revision, change) for change in changes))
    return action.updated(changes=noted[-_MOST_CHANGES:])


def _other_rulings(setup: ActionKind, was: Thing, now: Thing) -> bool:
    """Whether a change is only to settings that this kind of action does not use."""
    if not (isinstance(was, Rulings) and isinstance(now, Rulings)):
        return False
    return all(was[setting] == now[setting] for setting in setup.SETTINGS)


def _followed(
    request: Request, old: Action, new: Action, pairs: list[tuple[Thing, Thing]]
) -> Action:
    edited = [(was, now) for was, now in pairs if was.updated(name=now.name) != now]
    if new.preview == old.preview or not edited:
        return new
    if request.cause and request.secret:
        news = [f"New numbers, after {request.cause}"]
    elif (
        request.cause
        or len(edited) > _MOST_CHANGES
        or all(was.private and was.gone == now.gone for was, now in edited)
    ):
        squads = {it.name: it.squad for _, it in edited if isinstance(it, Sheet) and it.squad}
        names = roll_call([now.name for _, now in edited], squads, most=3)
        news = [f"New numbers for {names}, after {request.cause or 'an edit'}"]
    else:
        news = [_news(request, was, now) for was, now in edited]
    return _noting(new, news).updated(
        news=(*old.news, *news)[-_MOST_CHANGES:], ask_again=old.ask_again or not request.gm
    )


def _news(request: Request, was: Thing, now: Thing) -> str:
    hidden = was.private or now.private or request.secret
    words = in_words(was, now, request.loaded) if was.gone != now.gone or not hidden else ""
    return f"{now.name}: {words[:200]}" if words else f"New numbers for {now.name}, after an edit"
