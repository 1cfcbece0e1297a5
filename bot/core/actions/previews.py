"""What an open card says: its odds, what it waits for, and what it hides from players."""

import json
from collections.abc import Sequence

from bot.cards.phrases import by_squad
from bot.core.actions import corrections, pings
from bot.core.actions.kind import Cast, Draft
from bot.model.action import Action
from bot.model.report import Line, Report, Tone
from bot.store.request import Scope
from rules.dice import TypedDice
from rules.errors import Refusal


def holding(scope: Scope, action: Action, draft: Draft, cast: Cast) -> Action:
    """The action with this draft, and all that follows from it but the preview."""
    players = tuple(dict.fromkeys(draft.players(cast)))
    return action.but(
        draft=json.loads(draft.stored()),
        offers=tuple(draft.offers()),
        watching=tuple(cast.things),
        players=players,
        pings=pings.also(scope, action, set(players) - set(action.players)),
    )


async def previewed(scope: Scope, action: Action, draft: Draft, *, strict: bool) -> Action:
    """The action with this draft and its preview. Unless `strict`, a fault goes on the card."""
    cast = await corrections.cast_of(scope, action, draft)
    draft = draft.arranged(cast)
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


def _outline(draft: Draft, cast: Cast, npc: str) -> tuple[Line, ...]:
    """Who and what is in it, with no numbers."""
    named = [cast.things[each] for each in draft.things() if each in cast.things and each]
    named = [each for each in named if not each.gone]
    groups = by_squad([each.name for each in named], named, cast.squads)
    return tuple(Line(label, npc if group[0].private else "") for label, group in groups)
