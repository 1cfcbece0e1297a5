"""Opening a card, and adjusting one that is open."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.core.actions import changes, confirming, corrections, pings, previews
from bot.core.actions.kind import Draft
from bot.model.action import Action, Place, State
from bot.store import actions
from bot.store.request import Scope
from rules.errors import Refusal

MOST_OPEN = 200
LONGEST_TASK = 100


@dataclass(frozen=True)
class Opening:
    """The options of every command that opens a card."""

    task: str | None = None
    now: bool = False
    rolled: str | None = None
    secret: bool = False


async def open_typed(
    scope: Scope, kind: type[Draft], typed: Mapping[str, str], opening: Opening
) -> Action:
    """Open an action from its options as they were typed."""
    scope.secret = opening.secret or kind.SECRET
    draft = await kind().with_options(scope, {name: typed.get(name, "") for name in kind.OPTIONS})
    gm_set = tuple(name for name in kind.OPTIONS if scope.gm and typed.get(name))
    return await open_draft(scope, await draft.completed(scope, typed), opening, gm_set=gm_set)


async def open_draft(scope: Scope, draft: Draft, opening: Opening, **more: object) -> Action:
    """Open an action, and settle it if it needs no confirmation. A correction always needs one.

    Args:
        scope: The request.
        draft: Its choices.
        opening: The options that every card has.
        more: Other fields of the `Action`.
    """
    corrects = more.get("corrects")
    if opening.now:
        scope.require_gm("confirm at once with now")
    scope.secret = opening.secret or (draft.SECRET and not corrects)
    betrayed = None if scope.secret else await draft.betrays(scope)
    scope.secret |= bool(betrayed)
    task = " ".join((opening.task or "").split())
    if len(task) > LONGEST_TASK:
        raise Refusal(f"A task may have {LONGEST_TASK} characters at most. Shorten it.")
    number, waiting = await actions.tally(scope)
    action = Action(
        number=number,
        kind=draft.TAG,
        title=draft.TITLE,
        task=task,
        secret=scope.secret,
        opened=scope.stamp,
        draft={},
        at_once=draft.AT_ONCE and not corrects,
        shields=betrayed or "",
        probing=not scope.gm,
        rolled=await confirming.typed_faces(scope, opening.rolled) if opening.rolled else None,
        place=Place(scope.caller.channel),
    ).but(**more)

    if opening.now or action.at_once:
        cast = await draft.cast(scope, number)
        if missing := " ".join(draft.missing(cast)):
            raise Refusal(
                "It cannot be rolled at once, so nothing was opened. Leave out now, and you get "
                f"a card that says this: {missing}"
            )
        draft = draft.arranged(cast)
        action = previews.holding(scope, action, draft, cast)
        await actions.add(scope, [action])
        return await confirming.settle(scope, action, draft, action.rolled)

    if waiting >= MOST_OPEN:
        raise Refusal(
            f"A campaign may have {MOST_OPEN} open cards at most. "
            "Confirm or cancel some first: /pending lists them."
        )
    if action.rolled and not any(draft.missing(cast := await draft.cast(scope, number))):
        previews.try_dice(draft, cast, action.rolled)
    action = await previews.previewed(scope, action, draft, strict=not action.corrects)
    action = action.but(pings=pings.also(scope, action, () if scope.gm else pings.gms(scope)))
    await actions.add(scope, [action])
    scope.redraw.add(number)
    return action


async def again(scope: Scope, number: int) -> int:
    """Open a confirmed action's sequel, once, and give its number."""
    action = await actions.get(scope, number)
    sequel = await actions.get(scope, action.sequel) if action.sequel else None
    if sequel and sequel.state in {State.OPEN, State.CONFIRMED}:
        return sequel.number
    if action.secret:
        scope.require_gm("go again on a secret action")
    old = Draft.of(action)
    draft = old.again(await old.cast(scope, number)) if action.state is State.CONFIRMED else None
    if not draft:
        raise Refusal(f"#{number} cannot go again as things now stand. Open a new action.")
    opening = Opening(action.task, secret=action.secret)
    new = await open_draft(scope, draft, opening, gm_set=action.gm_set)
    await actions.replace(scope, action, action.but(sequel=new.number))
    return new.number


async def adjust(scope: Scope, number: int, typed: Mapping[str, str]) -> None:
    """Change some of an open action's options."""
    action = await confirming.managed(scope, number, "adjust")
    old = Draft.of(action)
    before = await corrections.cast_of(scope, action, old)
    changed = {
        name: typed[name]
        for name, option in old.OPTIONS.items()
        if option.form and name in typed and typed[name].strip() != old.shown(before, name)
    }
    if not changed:
        return
    for name in changed.keys() & action.gm_set:
        scope.require_gm(f"change the {old.OPTIONS[name].label}, since a GM set it")
    new = await old.with_options(scope, changed)
    after = await corrections.cast_of(scope, action, new)
    change = ", ".join(
        f"{old.OPTIONS[name].label} {old.shown(before, name) or 'none'} → "
        f"{new.shown(after, name) or 'none'}"
        for name in changed
    )
    gm_set = tuple(dict.fromkeys((*action.gm_set, *changed))) if scope.gm else action.gm_set
    probing = action.probing or not scope.gm
    await changes.revise(scope, action.but(gm_set=gm_set, probing=probing), new, change)
