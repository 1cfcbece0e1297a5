"""Making an attack, and a GM's answers to what its target's sheet does not say."""

from collections.abc import Mapping

from bot.core import questions
from bot.core.actions import changes, confirming, opening, replay
from bot.core.actions.kind import setup_of
from bot.core.actions.opening import Opening
from bot.core.actions.world import World
from bot.core.controls import Controls
from bot.features.rolls import aiming, attack_cards
from bot.features.rolls.attack import JUDGE, WHICH_COUNTER, Attack, Doubt
from bot.model import health
from bot.model.action import Action
from bot.model.purse import Purse
from bot.model.reply import ShowCard
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.dice import RandomDice, TypedDice
from rules.errors import Refusal
from rules.language import term, tr

CONTROLS = Controls()


def read(request: Request, typed: Mapping[str, str], common: Opening) -> Attack:
    """An attack, from the options as they were typed."""
    if common.secret:
        request.require_gm(tr("A player's attack is always public. Leave out secret."))
    request = request.with_secrecy(common.secret)
    return Attack().with_options(request, {name: typed.get(name, "") for name in Attack.OPTIONS})


def open_with(request: Request, setup: Attack, common: Opening) -> Action:
    """Roll an attack. It lands at once if it is a GM's, or if there is nothing to land."""
    return open_rolled(request, rolled(request, setup, common), common)


def require_sound(request: Request, setup: Attack, common: Opening) -> None:
    """Refuse an attack that no stat of the attacker's could put right."""
    setup.permit(request)
    world = World.load(request, setup.things())
    if any(setup.missing(world)):
        raise Refusal(tr("There is nobody to attack. Name a target as at."))
    # This refuses a game that has no attacks.
    aiming.defence(world.get(Sheet, setup.seated[0], even_gone=True), world.rulings)
    if common.rolled:
        confirming.typed_faces(request, common.rolled)


def rolled(request: Request, setup: Attack, common: Opening) -> Attack:
    """An attack with its dice. Nothing is written."""
    require_sound(request, setup, common)
    world = World.load(request, setup.things())
    setup.preview(world)
    faces = confirming.typed_faces(request, common.rolled) if common.rolled else None
    dice = RandomDice(request.chance) if faces is None else TypedDice(faces)
    return setup.with_dice(world, dice).updated(typed_in=faces is not None)


def open_rolled(request: Request, setup: Attack, common: Opening) -> Action:
    """Open the card of an attack that has its dice."""
    request = request.with_secrecy(common.secret)
    world = World.load(request, setup.things())
    at_once = not setup.doubt and (request.gm or setup.lands_nothing(world))
    # Its card tells nothing but what the dice have shown, so it needs no veil for a player.
    return opening.open_with(
        request, setup, Opening(common.task, secret=common.secret), by_player=False, at_once=at_once
    )


@CONTROLS.button(JUDGE)
def judge(request: Request, number: int, seen: int, hits: int) -> ShowCard:
    """Say whether a blow hits a target that lacks the number."""
    action, setup, doubt = _in_doubt(request, number, seen)
    world = replay.world_of(request, action, setup)
    left = setup.outcomes_left(world, doubt.key)
    meant = {each.name: attack_cards.verdict(each) for each in left if each.succeeded == bool(hits)}
    if not meant:
        raise Refusal(tr("Those dice cannot come to that in this game. Press the other button."))
    name = next(iter(meant))
    if len(meant) > 1:
        name = questions.ask(request, tr("Which is it?"), meant)
    return _go_on(
        request, action, setup.updated(verdicts=setup.verdicts | {doubt.key: name}), world
    )


@CONTROLS.button(WHICH_COUNTER)
def which_counter(request: Request, number: int, seen: int) -> ShowCard:
    """Say what the damage comes off, for a target that has no health."""
    action, setup, doubt = _in_doubt(request, number, seen)
    world = replay.world_of(request, action, setup)
    target = world.get(Sheet, doubt.target)
    as_counters = target.updated(purse=Purse(values=target.stats))
    stat = health.counter(as_counters, world.rulings)
    choices = {"": tr("None")} | {name: term(name) for name in target.purse.foremost}
    if stat and target.may_count(stat):
        choices = {stat: tr("Make {name} a counter", name=term(stat))} | choices
    name = questions.ask(request, tr("What does {name} lose?", name=target.name), choices)
    return _go_on(
        request, action, setup.updated(counters=setup.counters | {target.id: name}), world
    )


def _in_doubt(request: Request, number: int, seen: int) -> tuple[Action, Attack, Doubt]:
    request.require_gm(tr("Only a GM may answer that."))
    action = confirming.still_open(request, number)
    setup = setup_of(request, action)
    if not (isinstance(setup, Attack) and setup.doubt and action.revision == seen):
        raise Refusal(tr("#{number} has changed. Look it over.", number=number))
    return action, setup, setup.doubt


def _go_on(request: Request, action: Action, setup: Attack, world: World) -> ShowCard:
    """Roll what an answer calls for. A GM's last answer is their ✅, unless they are correcting."""
    has_dice = any(setup.own.values())
    if has_dice:
        setup = setup.with_dice(world, RandomDice(request.chance))
    action = changes.refresh(request, action, setup, world)
    if has_dice and not action.card.preview.missing:
        confirming.confirm(request, action.number, action.revision)
    return ShowCard(action.number)
