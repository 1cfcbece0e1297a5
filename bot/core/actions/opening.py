"""Opening a card, and adjusting one that is open."""

from collections.abc import Mapping
from dataclasses import dataclass

from bot.core.actions import changes, confirming, pings, previews, replay, wording
from bot.core.actions.kind import ActionKind, MustBeSecret, setup_of
from bot.core.actions.world import World
from bot.model.action import Action, Location, Offers, OpenCard, State
from bot.store import actions, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr

MOST_OPEN = 200
LONGEST_TASK = 100


@dataclass(frozen=True)
class Opening:
    """The options of every command that opens a card."""

    task: str | None = None
    now: bool = False
    rolled: str | None = None
    secret: bool = False


def open_typed(
    request: Request, kind: type[ActionKind], typed: Mapping[str, str], opening: Opening
) -> Action:
    """Open an action from its options as they were typed."""
    request = request.with_secrecy(opening.secret or kind.SECRET)
    setup = kind().with_options(request, {name: typed.get(name, "") for name in kind.OPTIONS})
    gm_set = tuple(name for name in kind.OPTIONS if request.gm and typed.get(name))
    return open_with(request, setup.completed(request, typed), opening, gm_set=gm_set)


def open_with(
    request: Request,
    setup: ActionKind,
    opening: Opening,
    *,
    lenient: bool = False,
    by_player: bool = True,
    **more: object,
) -> Action:
    """Open an action, and settle it if it needs no confirmation. A correction always needs one.

    Args:
        request: Whose it is.
        setup: Its members and numbers.
        opening: The options that every card has.
        lenient: Put any fault on the card, instead of refusing.
        by_player: Whether a caller who is no GM has chosen what it reads.
        more: Other fields of the `Action`.
    """
    corrects = more.get("correction")
    exposed = _permitted(request, setup)
    if opening.now:
        request.require_gm(tr("Only a GM may confirm at once with now."))
    secret = opening.secret or (setup.SECRET and not corrects)
    task = " ".join((opening.task or "").split())
    if len(task) > LONGEST_TASK:
        raise Refusal(
            tr("A task may have {most} characters at most. Shorten it.", most=LONGEST_TASK)
        )
    number, waiting = actions.tally(request)
    action = Action(
        number=number,
        kind=setup.TAG,
        title=tr(setup.TITLE),
        task=task,
        secret=secret or bool(exposed),
        opened=request.stamp,
        scene=things.scene(request),
        room=request.caller.room,
        setup={},
        at_once=setup.AT_ONCE and not corrects,
        secret_because="" if secret else exposed,
        card=OpenCard(
            by_player=by_player and not request.gm,
            typed_faces=confirming.typed_faces(request, opening.rolled) if opening.rolled else None,
        ),
        place=Location(request.caller.channel),
    ).updated(**more)

    if opening.now or action.at_once:
        world = World.load(request, setup.things(), number)
        if missing := " ".join(setup.missing(world)):
            raise Refusal(
                tr(
                    "It cannot be rolled at once, so nothing was opened. Leave out now, and "
                    "you get a card that says this: {missing}",
                    missing=missing,
                )
            )
        setup = setup.arranged(world)
        action = previews.with_setup(request, action, setup, world)
        return confirming.settle(request, action, setup, action.card.typed_faces)

    if waiting >= MOST_OPEN:
        raise Refusal(
            tr(
                "A campaign may have {most} open cards at most. Confirm or cancel some first: "
                "/pending lists them.",
                most=MOST_OPEN,
            )
        )
    if action.card.typed_faces and not any(
        setup.missing(world := World.load(request, setup.things(), number))
    ):
        previews.try_dice(setup, world, action.card.typed_faces)
    action = previews.previewed(request, action, setup, strict=not (lenient or corrects))
    action = action.updated(
        pings=pings.with_new(request, action, () if request.gm else pings.gms(request))
    )
    request.unit.opened.add(number)
    return actions.put(request, action)


def again(request: Request, number: int) -> int:
    """Open a confirmed action again or resume a cancelled one, once, and give its number."""
    action = actions.get(request, number)
    follower = actions.get(request, action.followed_by) if action.followed_by else None
    if follower and action.state is State.CANCELLED:
        # Another card has taken its place, so only the latest may be resumed.
        action = follower = latest_card(request, follower)
    if follower and follower.state in {State.OPEN, State.CONFIRMED}:
        return follower.number
    if action.secret:
        request.require_gm(tr("Only a GM may go again on a secret action."))
    setup, opening = setup_of(request, action), Opening(action.task, secret=action.secret)
    if action.state is State.CANCELLED and action.offers.resume:
        # It stays its opener's card: whoever resumes it gets no say over its numbers.
        new = open_with(
            request.in_scene(action.scene),
            setup,
            opening,
            lenient=True,
            by_player=False,
            gm_set=action.gm_set,
            offers=Offers(resume=True),
            opened=action.opened.updated(at=request.now),
        )
    elif action.state is State.CONFIRMED and (
        repeated := setup.again(World.load(request, setup.things(), number))
    ):
        new = open_with(request, repeated, opening, gm_set=action.gm_set)
    else:
        raise Refusal(
            tr("#{number} cannot go again as things now stand. Open a new action.", number=number)
        )
    actions.put(request, action.updated(followed_by=new.number))
    return new.number


def latest_card(request: Request, action: Action) -> Action:
    """The last of the cards that have followed one another since this one."""
    while action.followed_by and action.followed_by > action.number:
        action = actions.get(request, action.followed_by)
    return action


def adjust(request: Request, number: int, typed: Mapping[str, str]) -> None:
    """Change some of an open action's options."""
    action = confirming.managed(request, number)
    old = setup_of(request, action)
    before = replay.world_of(request, action, old)
    changed = {
        name: typed[name]
        for name in old.adjustable
        if name in typed and typed[name].strip() != wording.as_typed(old, before, name)
    }
    if not changed:
        return
    for name in changed.keys() & action.gm_set:
        request.require_gm(
            tr(
                "Only a GM may change the {label}, since a GM set it.",
                label=tr(old.OPTIONS[name].label),
            )
        )
    new = old.with_options(request.with_secrecy(action.secret), changed)
    if (exposed := _permitted(request, new)) and not action.secret:
        action = action.updated(secret=True, secret_because=exposed)
    after = replay.world_of(request, action, new)
    change = ", ".join(
        f"{tr(old.OPTIONS[name].label)} {wording.as_typed(old, before, name) or tr('none')} → "
        f"{wording.as_typed(new, after, name) or tr('none')}"
        for name in changed
    )
    gm_set = tuple(dict.fromkeys((*action.gm_set, *changed))) if request.gm else action.gm_set
    action = action.updated(gm_set=gm_set).with_card(
        by_player=action.card.by_player or not request.gm
    )
    changes.revise(request, action, new, change)


def _permitted(request: Request, setup: ActionKind) -> str:
    """Refuse a caller who may not open this. Say which secret its card would give away, if any."""
    try:
        setup.permit(request)
    except MustBeSecret as exposed:
        return str(exposed)
    return ""
