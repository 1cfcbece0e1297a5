"""Changing what fighters do, and who may."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from bot.cards.phrases import roll_call
from bot.core.actions import changes, confirming, replay
from bot.core.actions.kind import setup_of
from bot.core.actions.world import World
from bot.games.zebra.battle.actions import Battle
from bot.games.zebra.battle.field import Field
from bot.games.zebra.model import Arms, ZebraSheet
from bot.games.zebra.series import Aim
from bot.games.zebra.weapons import tracked
from bot.model.action import Action
from bot.store import actions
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
        return cls(action, battle, replay.world_of(request, action, battle))

    @property
    def field(self) -> Field:
        return self.battle.field(self.world)

    def standing(self) -> list[ZebraSheet]:
        return [fighter.sheet for fighter in self.field.standing.values()]

    def open_to(self, request: Request, side: int, move: Move) -> list[ZebraSheet]:
        """The enemies whom one of a side may choose. For a player, others screen a shooter."""
        stances = self.field.stances
        enemies = [sheet for sheet in self.standing() if stances[sheet.id].side != side]
        if request.gm or move is Move.SHOOT:
            return enemies
        return [sheet for sheet in enemies if stances[sheet.id].move is not Move.SHOOT] or enemies

    def why_not(self, sheet: ZebraSheet) -> Refusal:
        """Why someone who is not standing in it has no move."""
        if sheet.id in self.battle.fled:
            return Refusal(
                tr("{name} has fled, and takes no more part in this battle.", name=sheet.name)
            )
        if sheet.out and sheet.id in self.battle.seated:
            return Refusal(tr("{name} is {out}, and has no move.", name=sheet.name, out=sheet.out))
        return Refusal(
            tr(
                "{name} is not standing in this battle. Press Join, or see who is under Details.",
                name=sheet.name,
            )
        )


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
    action, ids = current.action, [sheet.id for sheet in sheets]
    battle = current.battle.updated(targets=current.field.targets())
    if bonus is not None:
        request.require_gm(tr("Only a GM may give a bonus."))
        battle = battle.updated(bonuses=battle.bonuses | dict.fromkeys(ids, bonus))
    if formula:
        battle = _with_formula(battle, set(ids), formula)
    if weapon:
        battle = battle.updated(taken_up=battle.taken_up | dict.fromkeys(ids, weapon))
    moves = dict(battle.moves)
    for key in ids:
        if move:
            moves[key] = move
        elif weapon or (targets and not current.field.stances[key].move.strikes):
            moves.pop(key, None)  # They go back to striking, as their weapon does.
    battle = battle.updated(moves=moves)
    current = OpenRound(action, battle, replay.world_of(request, action, battle))
    for key in ids:
        _require_able(current, key, move)
    if targets:
        battle = _aimed(request, current, sheets, targets)
    if request.caller.user in action.players and request.caller.user not in action.card.ready:
        action = action.with_card(ready=(*action.card.ready, request.caller.user))
    who = roll_call([sheet.name for sheet in sheets], current.world.squads, most=3)
    changes.revise(request, action, battle, tr("New move for {names}", names=who))


def wield(request: Request, ids: Collection[int], weapon: Arms) -> None:
    """Have these fighters keep the weapon that their sheets now have, in any open round."""
    for action in actions.watching(request, ids):
        if action.kind != Battle.TAG:
            continue
        battle = Battle.of(request, action)
        taken_up = {key: arms for key, arms in battle.taken_up.items() if key not in ids}
        if action.correction:  # Confirming it may undo the edit of the sheet.
            taken_up |= {key: weapon for key in battle.seated if key in ids}
        if taken_up != battle.taken_up:
            changed = battle.updated(taken_up=taken_up)
            changes.revise(request, action, changed, tr("Weapon taken up"), strict=False)


def _permit(request: Request, current: OpenRound, sheets: Sequence[ZebraSheet]) -> None:
    for sheet in sheets:
        if sheet.owner != request.caller.user:
            request.require_gm(
                tr("Only a GM may move {name}, who is not your character.", name=sheet.name)
            )
        if sheet.id not in current.field.standing:
            raise current.why_not(sheet)


def _require_able(current: OpenRound, key: int, move: Move | None) -> None:
    fighter = current.field.standing[key]
    if move is Move.SHOOT and tracked(current.world, fighter.arms).hand:
        raise Refusal(
            tr(
                "{name} has nothing to shoot with. Choose a weapon such as a Musket too.",
                name=fighter.sheet.name,
            )
        )
    if move is Move.FLEE:
        mastery(FLEEING, fighter.sheet.name, fighter.sheet.stats)


def _with_formula(battle: Battle, ids: set[int], formula: str) -> Battle:
    sides = {
        name: tuple(
            seat.updated(formula=formula) if seat.sheet in ids else seat
            for seat in getattr(battle, name)
        )
        for name in battle.lists
    }
    return battle.updated(**sides)


def _aimed(
    request: Request,
    current: OpenRound,
    sheets: Sequence[ZebraSheet],
    targets: Sequence[ZebraSheet],
) -> Battle:
    """The battle with these fighters on these targets. Any who find no room get others."""
    ids, stances = {sheet.id for sheet in sheets}, current.field.stances
    aims = {key: aim for key, aim in current.battle.targets.items() if key not in ids}
    on = Counter(aim.enemy for key, aim in aims.items() if stances[key].move is Move.ATTACK)
    reach = {
        (side, move): {enemy.id for enemy in current.open_to(request, side, move)}
        for side, move in {(stances[key].side, stances[key].move) for key in ids}
    }
    for sheet in sheets:
        side, move = stances[sheet.id].side, stances[sheet.id].move
        if not move.strikes:
            raise Refusal(tr("Whoever flees or waits strikes nobody. Leave out the target."))
        if not (within := [enemy.id for enemy in targets if enemy.id in reach[side, move]]):
            raise Refusal(
                tr(
                    "{name} cannot strike {target}. Choose a standing enemy; a shooter is out of "
                    "reach while others stand.",
                    name=sheet.name,
                    target=targets[0].name,
                )
            )
        enemy = min(within, key=on.__getitem__)
        if move is Move.SHOOT or on[enemy] < MOST_ATTACKERS:
            aims[sheet.id] = Aim(enemy=enemy, shot=move is Move.SHOOT, chosen=True)
            if move is Move.ATTACK or len(targets) > 1:
                on[enemy] += 1
    if ids.isdisjoint(aims):
        raise Refusal(
            tr(
                "{most} already Attack {name}, and there is no room for more. Choose another.",
                most=MOST_ATTACKERS,
                name=targets[0].name,
            )
        )
    return current.battle.updated(targets=aims)
