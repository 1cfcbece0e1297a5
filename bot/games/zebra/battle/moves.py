"""Changing what fighters do, and who may."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.cards.phrases import roll_call
from bot.core import journal
from bot.core.actions import changes, confirming, corrections
from bot.core.actions.kind import World, setup_of
from bot.games.zebra.battle.actions import Battle, Order
from bot.games.zebra.model import Arms, ZebraSheet
from bot.games.zebra.weapons import tracked
from bot.model.action import Action
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr
from rules.zebra.battle import FLEEING
from rules.zebra.mastery import mastery
from rules.zebra.targets import MOST_ATTACKERS, Move


class OpenRound(NamedTuple):
    """A battle's open round, with everything that it reads."""

    action: Action
    battle: Battle
    world: World

    @classmethod
    def of(cls, request: Request, number: int) -> "OpenRound":
        action = confirming.still_open(request, number)
        if action.secret:
            request.require_gm(tr("Only a GM may change who is in a secret action."))
        if not isinstance(battle := setup_of(request, action), Battle):
            raise Refusal(
                tr("#{number} is no battle. /pending lists the open cards.", number=number)
            )
        return cls(action, battle, corrections.world_of(request, action, battle))

    def standing(self) -> list[ZebraSheet]:
        return [sheet for side in self.battle.sides(self.world) for sheet, _ in side]

    def open_to(self, request: Request, sheet: ZebraSheet, move: Move) -> list[ZebraSheet]:
        """The enemies whom a fighter may choose. For a player, others screen a shooter."""
        stances = self.battle.stances(self.world)
        enemies = [it for it in self.standing() if stances[it.id].side != stances[sheet.id].side]
        near = [it for it in enemies if stances[it.id].move is not Move.SHOOT]
        return enemies if request.gm or move is Move.SHOOT else near or enemies


def change(
    request: Request,
    current: OpenRound,
    sheets: Sequence[ZebraSheet],
    move: Move | None = None,
    targets: Sequence[ZebraSheet] = (),
    weapon: Arms | None = None,
    formula: str | None = None,
    bonus: int | None = None,
) -> None:
    """Give some fighters their orders. Several targets are shared out among them."""
    _permit(request, current, sheets)
    if bonus is not None:
        request.require_gm(tr("Only a GM may give a bonus."))
    action, battle, ids = current.action, current.battle, {it.id for it in sheets}
    if weapon:
        armed = [it.updated(weapon=weapon) for it in things.by_ids(request, ids).values()]
        journal.edit(request.with_secrecy(action.secret), tr("Weapon taken up"), armed)
        action = corrections.following(request, action)
        battle = battle.updated(given_arms=tuple(set(battle.given_arms) - ids))
    if formula:
        lists = {
            name: tuple(
                it.updated(formula=formula) if it.sheet in ids else it
                for it in getattr(battle, name)
            )
            for name in battle.lists
        }
        battle = battle.updated(**lists)
    current = OpenRound(action, battle, corrections.world_of(request, action, battle))
    orders, sides = dict(battle.orders), battle.stances(current.world)
    for sheet in (current.world.get(ZebraSheet, it.id) for it in sheets):
        if (
            move is Move.SHOOT
            and tracked(current.world, battle.held(sides[sheet.id].side, sheet)).hand
        ):
            raise Refusal(
                tr(
                    "{name} has nothing to shoot with. Choose a weapon such as a Musket too.",
                    name=sheet.name,
                )
            )
        if move is Move.FLEE:
            mastery(FLEEING, sheet.name, sheet.stats)
        old = orders.get(sheet.id, Order())
        kept = None if (targets and not sides[sheet.id].move.strikes) or weapon else old.move
        orders[sheet.id] = Order(
            move=move or kept, target=old.target, bonus=old.bonus if bonus is None else bonus
        )
    battle = battle.updated(orders=orders)
    if targets:
        battle = _aimed(request, current._replace(battle=battle), sheets, targets)
    ready = (
        (*action.card.ready, request.caller.user)
        if request.caller.user in action.players
        else action.card.ready
    )
    who = roll_call([it.name for it in sheets], current.world.squads, most=3)
    changes.revise(
        request,
        action.with_card(ready=tuple(dict.fromkeys(ready))),
        battle,
        tr("New move for {names}", names=who),
    )


def _permit(request: Request, current: OpenRound, sheets: Sequence[ZebraSheet]) -> None:
    standing = {it.id for it in current.standing()}
    for sheet in sheets:
        if sheet.owner != request.caller.user:
            request.require_gm(
                tr("Only a GM may move {name}, who is not your character.", name=sheet.name)
            )
        if sheet.id not in standing:
            raise Refusal(
                tr(
                    "{name} is not standing in this battle. Press Join, or see who is under "
                    "Details.",
                    name=sheet.name,
                )
            )


def _aimed(
    request: Request,
    current: OpenRound,
    sheets: Sequence[ZebraSheet],
    targets: Sequence[ZebraSheet],
) -> Battle:
    """The battle with these fighters on these targets. Any who find no room get others."""
    battle, ids = current.battle, {it.id for it in sheets}
    stances = battle.stances(current.world)
    orders = battle.orders | {it: battle.orders[it].updated(target=None) for it in ids}
    on = Counter(
        orders[it].target
        for it, stance in stances.items()
        if stance.move is Move.ATTACK and it in orders
    )
    allowed = {(stances[it.id].side, stances[it.id].move): it for it in sheets}
    may = {
        key: {it.id for it in current.open_to(request, sheet, key[1])}
        for key, sheet in allowed.items()
    }
    for sheet in sheets:
        side, move = stances[sheet.id].side, stances[sheet.id].move
        if not move.strikes:
            raise Refusal(tr("Whoever flees or waits strikes nobody. Leave out the target."))
        if not (within := [it.id for it in targets if it.id in may[side, move]]):
            raise Refusal(
                tr(
                    "{name} cannot strike {target}. Choose a standing enemy; a shooter is out of "
                    "reach while others stand.",
                    name=sheet.name,
                    target=targets[0].name,
                )
            )
        target = min(within, key=on.__getitem__)
        if move is Move.SHOOT or on[target] < MOST_ATTACKERS:
            orders[sheet.id] = orders[sheet.id].updated(target=target)
            on[target] += move is Move.ATTACK or len(targets) > 1
    if not any(orders[it].target for it in ids):
        raise Refusal(
            tr(
                "{most} already Attack {name}, and there is no room for more. Choose another.",
                most=MOST_ATTACKERS,
                name=targets[0].name,
            )
        )
    return battle.updated(orders=orders)
