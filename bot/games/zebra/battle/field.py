"""Who stands in a round, with what and against whom. It is worked out once, and then only read."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from bot.core.actions.roster import present
from bot.core.actions.world import World
from bot.games.zebra import clash, weapons
from bot.games.zebra.model import Arms, ZebraSheet
from bot.games.zebra.series import Aim, BattleState
from rules.formula import Formula
from rules.language import tr
from rules.zebra.battle import Combatant
from rules.zebra.targets import Move, Stance, assigned


class Standing(NamedTuple):
    """A fighter who takes part in the round. They may have no formula yet."""

    sheet: ZebraSheet
    side: int
    formula: Formula | None
    arms: Arms | None


class Field:
    """A battle's sides as one round finds them.

    Attributes:
        listed: Everyone on each side, with the fallen and the fled.
        standing: Those who take part, by id and in card order.
    """

    def __init__(self, battle: BattleState, taken_up: Mapping[int, Arms], world: World) -> None:
        self._battle, self._taken_up, self._world = battle, taken_up, world
        sides = (battle.members, battle.opponents, battle.third, battle.fourth)
        self.listed = [
            [world.get(ZebraSheet, seat.sheet, even_gone=True) for seat in side] for side in sides
        ]
        staying = ([seat for seat in side if seat.sheet not in battle.fled] for side in sides)
        able = [present(world, ZebraSheet, seats, None) for seats in staying]
        with_formulas = clash.formulas(able, battle.mastery, battle.opponent_mastery)
        self.standing = {
            sheet.id: Standing(sheet, side, formula, self.held(side, sheet))
            for side, fighters in enumerate(with_formulas)
            for sheet, formula in fighters
        }

    def held(self, side: int, sheet: ZebraSheet) -> Arms | None:
        """The weapon taken up for this round, or else the fighter's own, or else their side's."""
        of_side = (self._battle.weapon, self._battle.opponent_weapon, None, None)[side]
        return self._taken_up.get(sheet.id) or sheet.weapon or of_side

    def side(self, side: int) -> list[ZebraSheet]:
        """Those of one side who stand."""
        return [fighter.sheet for fighter in self.standing.values() if fighter.side == side]

    @property
    def contested(self) -> bool:
        """Whether two sides have anyone standing."""
        return len({fighter.side for fighter in self.standing.values()}) > 1

    @property
    def without_formula(self) -> list[str]:
        return [fighter.sheet.name for fighter in self.standing.values() if not fighter.formula]

    @cached_property
    def names(self) -> dict[int, str]:
        """The name of each side that has anyone on it."""
        found: dict[int, str] = {}
        for side, sheets in enumerate(self.listed):
            if sheets:
                name = self._battle.names.get(side) or _default_name(sheets)
                found[side] = f"{name} {side + 1}" if name in found.values() else name
        return found

    @cached_property
    def stances(self) -> dict[int, Stance]:
        """Each standing fighter's move and target, by id and in card order."""
        places = {key: place for place, key in enumerate(self.standing)}
        wanted = []
        for key, fighter in self.standing.items():
            move = Move.of(self._battle.moves.get(key), weapons.tracked(self._world, fighter.arms))
            if aim := self._battle.targets.get(key):
                wanted.append(Stance(fighter.side, move, places.get(aim.enemy), aim.shot))
            else:
                wanted.append(Stance(fighter.side, move))
        return dict(zip(places, assigned(wanted), strict=True))

    def targets(self) -> dict[int, Aim]:
        """Each striker's target. One that was chosen is still marked so."""
        found = aims(self.stances)
        for key, aim in found.items():
            was = self._battle.targets.get(key)
            if was and was.chosen and was.enemy == aim.enemy:
                found[key] = aim.updated(chosen=True)
        return found

    def combatants(self, modifiers: Mapping[int, int]) -> list[Combatant]:
        """The fighters as the rules take them, some with new carried `modifiers`."""
        found = []
        for key, (sheet, _, formula, arms) in self.standing.items():
            assert formula
            carried = modifiers.get(key, sheet.modifier)
            fighter = clash.fighter(self._world, sheet, formula, arms, carried)
            found.append(Combatant(fighter, self.stances[key], self._battle.bonuses.get(key, 0)))
        return found


def aims(stances: Mapping[int, Stance]) -> dict[int, Aim]:
    """The targets in some stances, which are by id and in card order."""
    ids = list(stances)
    return {
        key: Aim(enemy=ids[stance.target], shot=stance.move is Move.SHOOT)
        for key, stance in stances.items()
        if stance.target is not None
    }


def _default_name(sheets: Sequence[ZebraSheet]) -> str:
    """A side is called after its first player's character, or else its largest squad."""
    name = next((sheet.name for sheet in sheets if sheet.owner), None)
    if not name:
        [(name, _)] = Counter(sheet.squad or sheet.name for sheet in sheets).most_common(1)
    return tr("{name}'s side", name=name) if len(sheets) > 1 else name
