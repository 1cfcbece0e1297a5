"""One round of a battle."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Self

import pydantic

from bot.core.actions import options
from bot.core.actions.kind import Resolution
from bot.core.actions.option import Option
from bot.core.actions.roster import WHO, Roster, member_list
from bot.core.actions.world import World
from bot.core.verbs import JOIN, LEAVE, SCENE_END
from bot.games.zebra import clash
from bot.games.zebra.battle import cards
from bot.games.zebra.battle.field import Field, aims
from bot.games.zebra.fight_cards import unready
from bot.games.zebra.group import COORDINATION, LEAD, led_by
from bot.games.zebra.model import OUTNUMBERED, TABLE, Arms, Carried, ZebraSheet
from bot.games.zebra.round_changes import Changes
from bot.games.zebra.rounds import Round, round_of
from bot.games.zebra.series import BattleState, Series
from bot.games.zebra.verbs import BATTLE_END, BATTLE_HEAL, MOVES, MY_MOVE, PLAY_ON
from bot.model.action import Action, Offers, State
from bot.model.base import FormulaText, Id
from bot.model.reply import Button, Control
from bot.model.report import Line, Report
from bot.store.request import Request
from rules.dice import Dice
from rules.formula import Formula
from rules.language import marked, tr
from rules.zebra import battle, group
from rules.zebra.battle import Turn
from rules.zebra.group import GroupAction, Member
from rules.zebra.group_odds import group_odds

_HEALING = {
    1: marked("Heal {side}: some minutes"),
    2: marked("Heal {side}: a night"),
    4: marked("Heal {side}: everything"),
}


def _leader(label: str, about: str) -> Option:
    return options.seldom(options.someone(label, about, LEAD["leader"].form, ZebraSheet))


def _play_on(action: Action) -> Iterator[Button]:
    if not (action.correction or action.card.missing_for_all):
        yield PLAY_ON.button(tr("Play on"), action.number, action.revision)


class Battle(Round, BattleState):
    """One round: the battle as it stands, and what holds for this round alone.

    Attributes:
        taken_up: The weapons that fighters take up. Their sheets have them once it is played.
        ending: A GM has ended the battle, so that nothing more is rolled.
    """

    TAG = "zebra.battle"
    TITLE = "Battle"
    SETTINGS = [OUTNUMBERED, TABLE]
    LISTS = {**Roster.LISTS, "opponents": marked("Add opponents")}
    OPTIONS = {
        "members": member_list("Members", WHO, ZebraSheet),
        "opponents": member_list("Opponents", clash.THE_OTHER_SIDE, ZebraSheet),
        **{name: option for name, option in clash.ARMS.items() if name != "direct"},
        "leader": _leader(
            "Leader", "Who leads the first side in a Strategic action. Default: nobody"
        ),
        "opponent_leader": _leader(
            "Opponent's leader", "Who leads the other side. Default: nobody"
        ),
        "leader_mastery": LEAD["leader_mastery"],
        "coordination": COORDINATION,
    }

    taken_up: dict[Id, Arms] = pydantic.Field(default_factory=dict)
    leader: Id | None = None
    opponent_leader: Id | None = None
    leader_mastery: FormulaText | None = None
    coordination: FormulaText | None = None
    ending: bool = False

    @property
    def lists(self) -> Sequence[str]:
        return ("members", "opponents", "third", "fourth")

    @classmethod
    def state_in(cls, series: Series) -> BattleState | None:
        return series.battle

    @classmethod
    def portable(cls, changes: Changes) -> Changes:
        """All but the targets that the rules gave, which depend on who stood."""
        return {
            place: value
            for place, value in changes.items()
            if not place.startswith("targets/") or (isinstance(value, dict) and value.get("chosen"))
        }

    def to_be_played(self) -> Self:
        return self.updated(ending=False)

    def field(self, world: World) -> Field:
        """Its sides."""
        return world.once(self, lambda: Field(self, self.taken_up, world))

    def things(self) -> Iterable[int | None]:
        arms = (self.weapon, self.opponent_weapon, *self.taken_up.values())
        own_weapons = (weapon for weapon in arms if isinstance(weapon, int))
        return (
            *self.seated,
            self.leader,
            self.opponent_leader,
            self.series,
            *dict.fromkeys(own_weapons),
        )

    @property
    def awaits_formula(self) -> bool:
        return not self.mastery

    def stats_used(self) -> Iterator[str]:
        if self.leader:
            yield from (self._coordination() or group.COORDINATING).stats
        yield from Formula.of(self.mastery or "").stats

    def with_options(self, request: Request, typed: Mapping[str, str]) -> Self:
        """A weapon that is typed for a side is taken up by all of it."""
        setup = super().with_options(request, typed)
        taken_up = dict(setup.taken_up)
        for option, ids in zip(("weapon", "opponent_weapon"), setup.side_ids(), strict=False):
            if option in typed:
                taken_up |= dict.fromkeys(ids, getattr(setup, option))
        return setup.updated(taken_up={key: arms for key, arms in taken_up.items() if arms})

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        world = World.load(request, self.things())
        clash.require_apart(world, self.members, self.opponents)
        setup = super().completed(request, typed)
        armed = set(clash.armed_in_brackets(request, world, typed))
        sides = zip((self.weapon, self.opponent_weapon), setup.side_ids(), strict=False)
        taken_up = {key: arms for arms, ids in sides if arms for key in ids if key not in armed}
        return setup.updated(taken_up=taken_up)

    def after_adding(self, request: Request, side: str, added: Collection[int], typed: str) -> Self:
        """Until the battle has begun, they take up their side's weapon as if listed with it."""
        arms = self.weapon if side == "members" else self.opponent_weapon
        if self.round > 1 or not arms:
            return self
        armed = clash.armed_in_brackets(request, World.load(request, added), {side: typed})
        taken_up = {key: arms for key in added if key not in armed}
        return self.updated(taken_up=self.taken_up | taken_up)

    def renewed(self, request: Request) -> Self:
        fresh = super().renewed(request)
        return fresh.updated(moves={}, bonuses={}, targets={}, fled={}, ending=False)

    def with_sheets(self, others: Mapping[int, int]) -> Self:
        taken_up = {others.get(key, key): arms for key, arms in self.taken_up.items()}
        return super().with_sheets(others).updated(taken_up=taken_up)

    def without(self, sheets: Iterable[int]) -> Self:
        return super().without(sheets)._of_the_seated()

    def again(self, world: World) -> None:
        return None

    def arranged(self, world: World) -> Self:
        """Note the targets, which stand whoever else comes or goes, once the battle has begun."""
        setup = super().arranged(world)
        targets = setup.field(world).targets()
        if self.round == 1 and setup.targets and targets.keys() - setup.targets.keys():
            # The sides are still being made up, and who came first must not draw every blow.
            chosen = {key: aim for key, aim in setup.targets.items() if aim.chosen}
            setup = setup.updated(targets=chosen)
            targets = setup.field(world).targets()
        return setup if targets == setup.targets else setup.updated(targets=targets)

    def missing(self, world: World) -> Iterator[str]:
        yield from self.out_of_turn(world)
        field = self.field(world)
        if self._is_fought(field):
            yield from clash.no_mastery(world, field.without_formula)
        elif self.round == 1 and not self.ending:
            yield tr("It takes two sides. Add members and opponents under Set up.")
            yield from clash.no_mastery(world, field.without_formula)

    def subject(self, world: World) -> str:
        return clash.opposed(self.mastery, self.opponent_mastery)

    def holds(self, world: World, option: str) -> bool:
        """A side's weapon may have given way to its fighters' own."""
        if option not in {"weapon", "opponent_weapon"}:
            return True
        side, fighters = int(option == "opponent_weapon"), self.field(world).standing.values()
        return all(each.arms == getattr(self, option) for each in fighters if each.side == side)

    def remarks(self, world: World) -> Iterator[Line]:
        field = self.field(world)
        return clash.disarmed(world, field.listed, field.held)

    @classmethod
    def buttons(cls, action: Action) -> Iterator[Control]:
        if action.state is State.OPEN:
            yield MY_MOVE.button(tr("My move"), action.number, style="primary")
            if round_of(action) == 1:
                yield JOIN.button(tr("Join"), action.number)
            yield from _play_on(action)
        elif action.state is State.CONFIRMED and BATTLE_HEAL.id in action.offers.verbs:
            choices = [
                (10 * side + level, tr(text, side=name))
                for side, name in action.offers.sides.items()
                for level, text in _HEALING.items()
            ]
            yield BATTLE_HEAL.menu(tr("Heal one side…"), (action.number,), choices)
            yield SCENE_END.button(tr("End the scene"))

    @classmethod
    def under_manage(cls, action: Action) -> Iterator[Control]:
        if action.state is not State.OPEN:
            return
        if action.secret:
            yield from _play_on(action)
        elif round_of(action) == 1:
            yield LEAVE.button(tr("Leave"), action.number)
        else:
            yield JOIN.button(tr("Join"), action.number)

    def gm_buttons(self, number: int) -> list[Button]:
        return [
            MOVES.button(tr("Moves…"), number, style="primary"),
            BATTLE_END.button(tr("End the battle"), number),
        ]

    def preview(self, world: World) -> Report:
        field = self.field(world)
        forces = self._forces(world, {})
        if not self._is_fought(field) and (self.round > 1 or self.ending):
            return cards.lull(forces, ending=self.ending)
        if not forces.sides:
            return Report()
        if field.without_formula or not field.contested:
            names = ([sheet.name for sheet in side] for side in forces.sides.values())
            return unready(names, world.squads)
        strategies = self._strategies(world).values()
        for strategy in strategies:
            group_odds(strategy)  # It refuses a crew that lacks a stat.
        leads = [strategy.lead for strategy in strategies if strategy.lead]
        combatants, penalty = field.combatants({}), world.rulings[OUTNUMBERED]
        players = [
            place
            for place, fighter in enumerate(field.standing.values())
            if not fighter.sheet.private
        ]
        masteries = battle.masteries(combatants, penalty)
        dangers = battle.dangers(combatants, players, penalty)
        return cards.preview(forces, leads, combatants, masteries, dangers)

    def resolve(self, world: World, dice: Dice) -> Resolution:
        field = self.field(world)
        led = []
        modifiers: dict[int, int] = {}
        turns: dict[int, Turn] = {}
        if self._is_fought(field):
            for side, strategy in self._strategies(world).items():
                led.append(result := group.resolve(strategy, dice))
                crew = zip(field.side(side), result.members, strict=True)
                modifiers |= {sheet.id: member.modifier for sheet, member in crew}
            fought = battle.fight(field.combatants(modifiers), dice, world.rulings[OUTNUMBERED])
            turns = dict(zip(field.standing, fought, strict=True))
        sheets = {
            key: self._sheet_after(world, key, turn, modifiers) for key, turn in turns.items()
        }
        after = self._after(turns)
        forces = self._forces(world, sheets)._replace(fled=after.fled)
        over = self.ending or sum(bool(forces.standing(side)) for side in forces.sides) < 2
        return Resolution(
            cards.result(forces, led, list(turns.values()), over=over),
            [*sheets.values(), self.played(world, over=over).updated(battle=after)],
            Offers(verbs=(BATTLE_HEAL.id,), sides=field.names) if over else Offers(),
        )

    def _is_fought(self, field: Field) -> bool:
        return field.contested and not self.ending

    def _coordination(self) -> Formula | None:
        return Formula.of(self.coordination) if self.coordination else None

    def _strategies(self, world: World) -> dict[int, GroupAction]:
        """The Strategic action of each side that has a leader."""
        found = {}
        for side, leader in enumerate((self.leader, self.opponent_leader)):
            if leader and (sheets := self.field(world).side(side)):
                lead = led_by(world, leader, self.leader_mastery)
                crew = tuple(Member(sheet.label, sheet.stats) for sheet in sheets)
                found[side] = GroupAction(
                    crew, None, lead, 0, world.rulings[TABLE], self._coordination()
                )
        return found

    def _forces(self, world: World, changed: Mapping[int, ZebraSheet]) -> cards.Forces:
        field = self.field(world)
        sides = {
            name: [changed.get(sheet.id, sheet) for sheet in field.listed[side]]
            for side, name in field.names.items()
        }
        typed = {formula for formula in (self.mastery, self.opponent_mastery) if formula}
        return cards.Forces(sides, self.fled, world.squads, typed)

    def _sheet_after(
        self, world: World, key: int, turn: Turn, modifiers: Mapping[int, int]
    ) -> ZebraSheet:
        """A fighter's sheet: wounded, and remembering what they fought with."""
        fighter = self.field(world).standing[key]
        sheet = fighter.sheet.updated(weapon=fighter.arms, fights_with=str(fighter.formula))
        if turn.taken:
            sheet = sheet.updated(crossed=turn.skulls.crossed)
        if key in modifiers:
            carried = Carried(modifier=modifiers[key], action=world.number, scene=world.scene)
            sheet = sheet.updated(carried=carried)
        return sheet

    def _after(self, turns: Mapping[int, Turn]) -> BattleState:
        """The battle as this round leaves it."""
        ids, stances = list(turns), battle.stances_after(list(turns.values()))
        after = self._of_the_seated().updated(
            fled=self.fled | {key: True for key, turn in turns.items() if turn.fled},
            targets=aims({ids[place]: stance for place, stance in stances.items()}),
        )
        return BattleState().updated(
            **{name: getattr(after, name) for name in BattleState.model_fields}
        )

    def _of_the_seated(self) -> Self:
        """Without what it knows of anyone who has been taken off the card."""
        seated = set(self.seated)
        kept = {
            name: {key: value for key, value in getattr(self, name).items() if key in seated}
            for name in ("moves", "bonuses", "targets", "fled", "taken_up")
        }
        return self.updated(**kept)
