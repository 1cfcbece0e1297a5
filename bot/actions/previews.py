"""Keeping open cards true: after a change to the draft, and after a change to what it reads."""

from collections.abc import Iterable, Sequence

from bot.actions import pings
from bot.actions.draft import Cast, Draft
from bot.campaign.pacing import paced
from bot.cards.phrases import by_squad
from bot.model.action import Action, State
from bot.model.effects import in_words
from bot.model.report import Line, Report, Tone
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import actions
from bot.store.scope import Scope
from rules.dice import TypedDice
from rules.errors import Refusal, listing

_MOST_CHANGES = 4


async def still_open(scope: Scope, number: int) -> Action:
    """An action that can still be changed. What is done to it is as secret as it is."""
    action = await actions.get(scope, number)
    if action.state is not State.OPEN:
        raise Refusal(f"#{number} is already {action.state}. /pending lists the open cards.")
    scope.secret = action.secret
    return action


def holding(scope: Scope, action: Action, draft: Draft, cast: Cast) -> Action:
    """The action with this draft, and all that follows from it but the preview."""
    owners = (each.owner for each in cast.things.values() if isinstance(each, Sheet))
    players = tuple(dict.fromkeys(filter(None, owners)))
    return action.but(
        draft=draft.model_dump(mode="json", exclude_defaults=True),
        offers=tuple(draft.offers()),
        watching=tuple(cast.things),
        players=players,
        pings=pings.also(scope, action, set(players) - set(action.players)),
    )


async def previewed(scope: Scope, action: Action, draft: Draft, *, strict: bool) -> Action:
    """The action with this draft and its preview. Unless `strict`, a fault goes on the card."""
    cast = await draft.cast(scope, action.number)
    try:
        preview = draft.preview(cast).but(missing=tuple(draft.missing(cast)))
    except Refusal as fault:
        if strict:
            raise
        preview = Report(lines=_outline(draft, cast, ""), missing=(str(fault),), tone=Tone.BAD)
    if action.rolled and not preview.missing:
        try:
            try_dice(draft, cast, action.rolled)
        except Refusal as fault:
            preview = preview.but(missing=(f"{fault} /confirm takes them, as rolled.",))
    veiled = action.probing and any(each.private for each in cast.things.values())
    return holding(scope, action, draft, cast).but(
        preview=draft.told(cast, preview), veil=_outline(draft, cast, "NPC") if veiled else None
    )


def try_dice(draft: Draft, cast: Cast, rolled: Sequence[int]) -> None:
    """Refuse typed dice that do not fit."""
    dice = TypedDice(rolled)
    draft.resolve(cast, dice)
    dice.finish()


def noting(action: Action, changes: Iterable[str]) -> Action:
    """The action, with these as changes that only its present revision shows."""
    noted = (*action.changes, *((action.revision, change) for change in changes))
    return action.but(changes=noted[-_MOST_CHANGES:])


async def revise(
    scope: Scope, old: Action, draft: Draft, change: str, *, strict: bool = True, **fields: object
) -> None:
    """Store a changed draft. One that is already at fault may be changed in any way."""
    sound = old.preview is not None and old.preview.tone is not Tone.BAD
    new = noting(old.revised(), [change]).but(news=old.news if old.ask_again else (), **fields)
    await actions.replace(scope, old, await previewed(scope, new, draft, strict=strict and sound))


async def follow(scope: Scope) -> None:
    """Bring up to date every open card that reads a thing which this scope has changed."""
    if not scope.changed:
        return
    async for old in paced(await actions.watching(scope, scope.changed), 1):
        new = await previewed(scope, old.revised(), Draft.of(old), strict=False)
        if new.but(revision=old.revision, pings=old.pings) != old:
            touched = [each for each in old.watching if each in scope.changed]
            await actions.replace(scope, old, _followed(scope, old, new, touched))
    scope.changed.clear()


def _followed(scope: Scope, old: Action, new: Action, touched: Iterable[int]) -> Action:
    pairs = [(scope.changed[each], scope.loaded[each]) for each in touched]
    edited = [(was, now) for was, now in pairs if was.but(name=now.name) != now]
    if new.preview == old.preview or not edited:
        return new
    if scope.cause or len(edited) > _MOST_CHANGES:
        names = listing([now.name for _, now in edited], most=3)
        news = [f"{names}: changed" + (f" by {scope.cause}" if scope.cause else "")]
    else:
        news = [_news(scope, was, now) for was, now in edited]
    return noting(new, news).but(
        news=(*old.news, *news)[-_MOST_CHANGES:], ask_again=old.ask_again or not scope.gm
    )


def _news(scope: Scope, was: Thing, now: Thing) -> str:
    hidden = was.private or now.private or scope.secret
    words = in_words(was, now, scope.loaded) if was.gone != now.gone or not hidden else ""
    return f"{now.name}: {words[:200] or 'changed'}"


def _outline(draft: Draft, cast: Cast, npc: str) -> tuple[Line, ...]:
    """Who and what is in it, with no numbers."""
    named = [cast.things[each] for each in draft.things() if each in cast.things and each]
    named = [each for each in named if not each.gone]
    groups = by_squad([each.name for each in named], named, cast.squads)
    return tuple(Line(label, npc * group[0].private) for label, group in groups)
