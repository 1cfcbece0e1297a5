"""What an open card says: its odds, what it waits for, and what it hides from players."""

import json
from collections.abc import Sequence
from dataclasses import replace

from bot.cards import text
from bot.cards.phrases import by_squad
from bot.core.actions import own_dice, pings, replay, wording
from bot.core.actions.kind import ActionKind
from bot.core.actions.world import World
from bot.model.action import Action, Outline
from bot.model.report import Line, Report, Tone
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.dice import TypedDice
from rules.errors import Lacking, Refusal
from rules.language import tr

_LONGEST_SUBJECT = 80


def with_setup(request: Request, action: Action, setup: ActionKind, world: World) -> Action:
    """The action with this setup, and all that follows from it but the preview."""
    players = tuple(dict.fromkeys(setup.players(world)))
    done = {*action.card.ready, *own_dice.done(setup, world)}
    names = {
        sheet.owner: sheet.name
        for sheet in [*world.things.values()][::-1]
        if isinstance(sheet, Sheet)
    }
    awaited = tuple((user, names[user]) for user in players if user not in done)
    return action.with_card(awaited=awaited).updated(
        setup=json.loads(setup.stored()),
        title=tr(setup.TITLE),
        stage=setup.stage(),
        voice=things.rulings(request).voice,
        watching=tuple(world.things),
        players=players,
        pings=pings.with_new(request, action, set(players) - set(action.players)),
    )


def previewed(
    request: Request, action: Action, setup: ActionKind, *, strict: bool, world: World | None = None
) -> Action:
    """The action with this setup and its preview. Unless `strict`, a fault goes on the card."""
    world = world or replay.world_of(request, action, setup)
    if setup.blanks:
        return _unset(request, action, setup, world)
    setup = setup.arranged(world)
    outline = None
    if action.card.by_player and any(thing.private for thing in world.things.values()):
        missing = _missing_but_for_npcs(setup, world, strict=strict)
        outline = Outline(lines=_outline(setup, world, tr("NPC")), missing=missing)
    try:
        preview = setup.preview(world).updated(missing=tuple(setup.missing(world)))
    except Refusal as fault:
        if strict and (request.gm or not outline) and not _waits(request, action, fault, world):
            raise
        preview = Report(lines=_outline(setup, world, ""), missing=(str(fault),), tone=Tone.BAD)
    if action.card.typed_faces and not preview.missing:
        try:
            try_dice(setup, world, action.card.typed_faces)
        except Refusal as fault:
            preview = preview.updated(missing=(f"{fault} {tr('/confirm takes them, as rolled.')}",))
    action = with_setup(request, action, setup, world)
    return action.with_card(
        preview=wording.finished(setup, world, preview),
        outline=outline,
        subject=text.cut(setup.subject(world), _LONGEST_SUBJECT),
        blank=False,
    )


def _waits(request: Request, action: Action, fault: Refusal, world: World) -> bool:
    """Whether a GM's change to a card stands, though a player must first add to their sheet."""
    players = {
        each.name for each in world.things.values() if isinstance(each, Sheet) and each.owner
    }
    is_a_players = isinstance(fault, Lacking) and fault.name in players
    return is_a_players and request.gm and action.revision > 1


def _unset(request: Request, action: Action, setup: ActionKind, world: World) -> Action:
    """A card with blanks has no numbers yet: it shows who is on it, and all that it waits for."""
    preview = Report(
        lines=_outline(setup, world, ""),
        missing=tuple(setup.missing(world)),
        terms=wording.terms(setup, world),
    )
    action = with_setup(request, action, setup, world)
    return action.with_card(preview=preview, outline=None, subject="", blank=True)


def try_dice(setup: ActionKind, world: World, rolled: Sequence[int]) -> None:
    """Refuse typed dice that do not fit."""
    dice = TypedDice(rolled)
    setup.resolve(world, dice)
    dice.finish()


def _missing_but_for_npcs(setup: ActionKind, world: World, *, strict: bool) -> tuple[str, ...]:
    """What a card waits for, as a player is told. A fault could give away what an NPC lacks.

    So it is tried with each NPC in the likeness of a player's character, and only a fault that
    names no NPC is told.
    """
    sheets = [thing for thing in world.things.values() if isinstance(thing, Sheet)]
    likeness = {type(sheet): sheet for sheet in sheets if sheet.owner}
    masked = {npc.id: _masked(npc, likeness.get(type(npc))) for npc in sheets if npc.private}
    world = replace(world, things={**world.things, **masked})

    def is_told(fault: str) -> bool:
        return not any(npc.name in fault for npc in masked.values())

    try:
        setup.preview(world)
    except Refusal as fault:
        if is_told(str(fault)):
            if strict:
                raise
            return (str(fault),)
    return tuple(setup.missing(world))


def _masked(npc: Sheet, likeness: Sheet | None) -> Sheet:
    masked = npc.with_stats_of(likeness or type(npc)(name=npc.name))
    required = {stat: npc.limits(stat)[1] for stat in npc.REQUIRED}
    return masked.updated(stats=required | masked.stats)


def _outline(setup: ActionKind, world: World, npc: str) -> tuple[Line, ...]:
    """Who and what is in it, with no numbers."""
    named = [world.things[each] for each in setup.things() if each in world.things and each]
    named = [each for each in named if not each.gone]
    groups = by_squad([each.name for each in named], named, world.squads)
    return tuple(Line(label, npc if group[0].private else "") for label, group in groups)
