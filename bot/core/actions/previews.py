"""What an open card says: its odds, what it waits for, and what it hides from players."""

import json
from collections.abc import Sequence

from bot.cards.phrases import by_squad
from bot.core.actions import corrections, pings
from bot.core.actions.kind import ActionKind, World
from bot.model.action import Action
from bot.model.report import Line, Report, Tone
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.dice import TypedDice
from rules.errors import Refusal
from rules.language import tr


def with_setup(request: Request, action: Action, setup: ActionKind, world: World) -> Action:
    """The action with this setup, and all that follows from it but the preview."""
    players = tuple(dict.fromkeys(setup.players(world)))
    done = {*action.ready, *setup.done(world)}
    names = {it.owner: it.name for it in [*world.things.values()][::-1] if isinstance(it, Sheet)}
    return action.updated(
        awaited=tuple((user, names[user]) for user in players if user not in done),
        setup=json.loads(setup.stored()),
        title=tr(setup.TITLE),
        stage=setup.stage(),
        voice=things.rulings(request).voice,
        offers=tuple(setup.offers()),
        watching=tuple(world.things),
        players=players,
        pings=pings.with_new(request, action, set(players) - set(action.players)),
    )


def previewed(request: Request, action: Action, setup: ActionKind, *, strict: bool) -> Action:
    """The action with this setup and its preview. Unless `strict`, a fault goes on the card."""
    world = corrections.world_of(request, action, setup)
    setup = setup.arranged(world)
    try:
        preview = setup.preview(world).updated(missing=tuple(setup.missing(world)))
    except Refusal as fault:
        if strict:
            raise
        preview = Report(lines=_outline(setup, world, ""), missing=(str(fault),), tone=Tone.BAD)
    if action.rolled and not preview.missing:
        try:
            try_dice(setup, world, action.rolled)
        except Refusal as fault:
            preview = preview.updated(missing=(f"{fault} {tr('/confirm takes them, as rolled.')}",))
    veiled = action.probing and any(each.private for each in world.things.values())
    return with_setup(request, action, setup, world).updated(
        preview=setup.told(world, preview),
        veil=_outline(setup, world, tr("NPC")) if veiled else None,
    )


def try_dice(setup: ActionKind, world: World, rolled: Sequence[int]) -> None:
    """Refuse typed dice that do not fit."""
    dice = TypedDice(rolled)
    setup.resolve(world, dice)
    dice.finish()


def _outline(setup: ActionKind, world: World, npc: str) -> tuple[Line, ...]:
    """Who and what is in it, with no numbers."""
    named = [world.things[each] for each in setup.things() if each in world.things and each]
    named = [each for each in named if not each.gone]
    groups = by_squad([each.name for each in named], named, world.squads)
    return tuple(Line(label, npc if group[0].private else "") for label, group in groups)
