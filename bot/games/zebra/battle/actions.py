"""One round of a battle. Its setup holds every side and every move, and the next takes them on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Self

from pydantic import Field

from bot.core import members
from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Option, Resolution, World
from bot.core.actions.roster import WHO, Roster, member_list, present
from bot.core.verbs import JOIN, LEAVE, NUDGE, READY, SCENE_END
from bot.games.zebra import weapons
from bot.games.zebra.battle import cards
from bot.games.zebra.clash import ARMS, Clash, Listed, require_apart
from bot.games.zebra.fight_cards import unready
from bot.games.zebra.group import COORDINATION, LEAD, led_by
from bot.games.zebra.model import OUTNUMBERED, TABLE, Arms, Carried, ZebraSheet
from bot.games.zebra.series import Round
from bot.games.zebra.verbs import BATTLE_END, BATTLE_HEAL, MOVES, MY_MOVE
from bot.model.action import Action, Offers, State
from bot.model.base import FormulaText, Frozen, Id, Number
from bot.model.party import Seat
from bot.model.reply import Button, Control
from bot.model.report import Line, Report
from bot.model.sheet import Sheet
from bot.model.thing import NEW
from bot.store.request import Request
from rules.dice import Dice
from rules.formula import Formula
from rules.language import marked, tr
from rules.zebra import battle, group
from rules.zebra.battle import Combatant
from rules.zebra.group import GroupAction, Member
from rules.zebra.group_odds import group_odds
from rules.zebra.targets import Move, Stance, assigned

_HEALING = {
    1: marked("Heal {side}: some minutes"),
    2: marked("Heal {side}: a night"),
    4: marked("Heal {side}: everything"),
}


def _leader(label: str, about: str) -> Option:
    def read(request: Request, setup: ActionKind, typed: str) -> int | None:
        return members.one(request, ZebraSheet, typed).id if typed else None

    return replace(options.character(label, about, LEAD["leader"].form, ZebraSheet), read=read)


class Order(Frozen):
    """What a fighter does until it is changed. With no `move`, that depends on their weapon."""

    move: Move | None = None
    target: Id | None = None
    bonus: Number = 0


class Battle(Round, Clash):
    """One round. The fallen and the fled stay listed, so that healing brings the fallen back.

    Attributes:
        names: What each side is called, if it was given a name.
        given_arms: Those whose own weapon gives way to their side's, for this round.
        ending: A GM has ended it, so that nothing more is rolled.
    """

    TAG = "zebra.battle"
    TITLE = "Battle"
    SETTINGS = [OUTNUMBERED, TABLE]
    LISTS = {**Roster.LISTS, "opponents": marked("Add opponents")}
    OPTIONS = {
        "members": member_list("Members", WHO, ZebraSheet),
        "opponents": replace(
            member_list(
                "Opponents", "The other side, like: Guard x8 (Dexterity 5, Sabre)", ZebraSheet
            ),
            required=True,
        ),
        **{name: option for name, option in ARMS.items() if name != "direct"},
        "leader": _leader(
            "Leader", "Who leads the first side in a Strategic action. Default: nobody"
        ),
        "opponent_leader": _leader(
            "Opponent's leader", "Who leads the other side. Default: nobody"
        ),
        "leader_mastery": LEAD["leader_mastery"],
        "coordination": COORDINATION,
    }

    opponents: tuple[Seat, ...] = ()
    third: tuple[Seat, ...] = ()
    fourth: tuple[Seat, ...] = ()
    names: dict[int, str] = Field(default_factory=dict)
    orders: dict[Id, Order] = Field(default_factory=dict)
    fled: tuple[Id, ...] = ()
    given_arms: tuple[Id, ...] = ()
    leader: Id | None = None
    opponent_leader: Id | None = None
    leader_mastery: FormulaText | None = None
    coordination: FormulaText | None = None
    ending: bool = False

    @property
    def lists(self) -> Sequence[str]:
        return ("members", "opponents", "third", "fourth")

    def things(self) -> Iterable[int | None]:
        return (*self.seated, self.leader, self.opponent_leader, self.series, *self.weapon_ids())

    def stats_used(self) -> Iterator[str]:
        if self.leader:
            yield from (
                Formula.of(self.coordination) if self.coordination else group.COORDINATING
            ).stats
        yield from Formula.of(self.mastery or "").stats

    def side_ids(self) -> list[list[int]]:
        return [[seat.sheet for seat in getattr(self, name)] for name in self.lists]

    def sides(self, world: World) -> list[Listed]:
        listed = (
            [it for it in getattr(self, name) if it.sheet not in self.fled] for name in self.lists
        )
        return [present(world, ZebraSheet, seats, None) for seats in listed]

    def side_names(self, world: World) -> dict[int, str]:
        """Each side's name: by default after its first player, or else its largest squad."""
        found: dict[int, str] = {}
        for side, ids in enumerate(self.side_ids()):
            if sheets := [world.get(Sheet, it, even_gone=True) for it in ids]:
                first = next(
                    (it.name for it in sheets if it.owner),
                    Counter(it.squad or it.name for it in sheets).most_common()[0][0],
                )
                name = self.names.get(side) or (
                    tr("{name}'s side", name=first) if sheets[1:] else first
                )
                found[side] = f"{name} {side + 1}" if name in found.values() else name
        return found

    def held(self, side: int, sheet: ZebraSheet) -> Arms | None:
        given = (self.weapon, self.opponent_weapon, None, None)[side]
        return given or sheet.weapon if sheet.id in self.given_arms else sheet.weapon or given

    def with_options(self, request: Request, typed: Mapping[str, str]) -> Self:
        setup = super().with_options(request, typed)
        sides = zip(("weapon", "opponent_weapon"), setup.side_ids(), strict=False)
        given = (it for name, ids in sides if name in typed for it in ids)
        return setup.updated(given_arms=tuple({*self.given_arms, *given}))

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        require_apart(self.world(request, 0), self.members, self.opponents)
        setup = super().completed(request, typed)
        return setup.updated(
            given_arms=tuple(it for it in setup.seated if it not in setup.own_arms)
        )

    def renewed(self, request: Request) -> Self:
        return super().renewed(request).updated(orders={}, fled=(), ending=False)

    def with_sheets(self, others: Mapping[int, int]) -> Self:
        return (
            super()
            .with_sheets(others)
            .updated(given_arms=tuple(others.get(it, it) for it in self.given_arms))
        )

    def again(self, world: World) -> None:
        return None

    def stances(self, world: World) -> dict[int, Stance]:
        """Each standing fighter's move and target, by id and in card order."""
        standing = [
            (side, sheet) for side, listed in enumerate(self.sides(world)) for sheet, _ in listed
        ]
        places = {sheet.id: place for place, (_, sheet) in enumerate(standing)}
        wanted = []
        for side, sheet in standing:
            order = self.orders.get(sheet.id, _NO_ORDER)
            move = Move.of(order.move, weapons.tracked(world, self.held(side, sheet)))
            wanted.append(Stance(side, move, places.get(order.target or NEW)))
        return dict(zip(places, assigned(wanted), strict=True))

    def arranged(self, world: World) -> Self:
        """Note the targets, which then stand whoever else comes or goes."""
        ids = list(stances := self.stances(world))
        targets = {it: None if at.target is None else ids[at.target] for it, at in stances.items()}
        orders = {it: self.orders.get(it, _NO_ORDER) for it in self.seated}
        orders = {
            it: order if order.target == targets.get(it) else order.updated(target=targets.get(it))
            for it, order in orders.items()
        }
        return self.updated(orders=orders, fled=tuple(it for it in self.fled if it in orders))

    def missing(self, world: World) -> Iterator[str]:
        yield from self.out_of_turn(world)
        if self.round == 1 and not self.ending and self._is_over(world):
            yield tr("It takes two sides. Press Join, or add members under Manage.")
        yield from () if self._is_over(world) else self.unready(world)

    def remarks(self, world: World) -> Iterator[Line]:
        return self.disarmed(world)

    @classmethod
    def buttons(cls, action: Action) -> Iterator[Control]:
        if action.state is State.OPEN:
            yield MY_MOVE.button(tr("My move"), action.number, style="primary")
            yield JOIN.button(tr("Join"), action.number)
        elif action.state is State.CONFIRMED and BATTLE_HEAL.id in action.offers.verbs:
            choices = [
                (10 * side + level, tr(text, side=name))
                for side, name in action.offers.sides.items()
                for level, text in _HEALING.items()
            ]
            yield BATTLE_HEAL.menu(tr("Heal one side…"), (action.number,), choices)
            yield SCENE_END.button(tr("End the scene"))
        if action.state is State.OPEN and action.players and "series" not in action.setup:
            yield LEAVE.button(tr("Leave"), action.number)
        if action.card.awaited and not action.card.deadline:
            yield READY.button(tr("Ready"), action.number)
            yield NUDGE.button(tr("Nudge"), action.number)

    def manage_buttons(self, request: Request, action: Action) -> list[Button]:
        this = (action.number,)
        return [
            MOVES.button(tr("Moves…"), *this, style="primary"),
            BATTLE_END.button(tr("End the battle"), *this),
        ] * request.gm

    def preview(self, world: World) -> Report:
        forces = self._forces(world)
        if self._is_over(world):
            return cards.lull(forces)
        if any(self.unready(world)):
            return unready(
                [[it.name for it in side] for side in forces.sides.values()], world.squads
            )
        for action in self._strategies(world):
            group_odds(action)
        combatants, penalty = self._combatants(world), world.rulings[OUTNUMBERED]
        players = [
            place for place, it in enumerate(combatants) if it.fighter.name not in world.npcs
        ]
        leads = [it.lead for it in self._strategies(world) if it.lead]
        masteries, dangers = (
            battle.masteries(combatants, penalty),
            battle.dangers(combatants, players, penalty),
        )
        return cards.preview(forces, leads, combatants, masteries, dangers)

    def resolve(self, world: World, dice: Dice) -> Resolution:
        over = self._is_over(world)
        led = [] if over else [group.resolve(action, dice) for action in self._strategies(world)]
        ids = {it.name: it.id for it in world.things.values() if isinstance(it, Sheet)}
        sheets = {
            ids[it.name]: world.get(ZebraSheet, ids[it.name]).updated(
                carried=Carried(modifier=it.modifier, action=world.number, scene=world.scene)
            )
            for result in led
            for it in result.members
        }
        world = replace(world, things={**world.things, **sheets})
        turns = (
            [] if over else battle.fight(self._combatants(world), dice, world.rulings[OUTNUMBERED])
        )
        for turn in turns:
            fighter = turn.combatant.fighter
            sheet = world.get(ZebraSheet, ids[fighter.name])
            sheets[sheet.id] = sheet.updated(
                crossed=turn.skulls.crossed if turn.taken else sheet.crossed,
                weapon=self.held(turn.combatant.stance.side, sheet),
                fights_with=str(fighter.formula),
            )
        world = replace(world, things={**world.things, **sheets})
        fled = (*self.fled, *(ids[it.combatant.fighter.name] for it in turns if it.fled))
        after = self.updated(
            fled=fled,
            given_arms=(),
            leader=None,
            opponent_leader=None,
            leader_mastery=None,
            coordination=None,
        )
        forces, changed = after._forces(world), [*sheets.values(), self.played(world)]
        if not after._is_over(world):
            return Resolution(cards.result(forces, led, turns, over=False), changed, sequel=after)
        offers = Offers(verbs=(BATTLE_HEAL.id,), sides=self.side_names(world))
        return Resolution(cards.result(forces, led, turns, over=True), changed, offers)

    def _is_over(self, world: World) -> bool:
        return self.ending or sum(map(bool, self.sides(world))) < 2

    def _forces(self, world: World) -> cards.Forces:
        ids, names = self.side_ids(), self.side_names(world)
        sides = {
            name: [world.get(ZebraSheet, it, even_gone=True) for it in ids[side]]
            for side, name in names.items()
        }
        return cards.Forces(sides, frozenset(self.fled), world.squads, self.typed)

    def _combatants(self, world: World) -> list[Combatant]:
        sides = (side for side, ids in enumerate(self.side_ids()) if ids)
        fighters = (it for side in sides for it in self.fighters(world, side))
        stances = self.stances(world).items()
        return [
            Combatant(fighter, stance, self.orders.get(it, _NO_ORDER).bonus)
            for fighter, (it, stance) in zip(fighters, stances, strict=True)
        ]

    def _strategies(self, world: World) -> Iterator[GroupAction]:
        """The Strategic action of each side that has a leader."""
        for leader, side in ((self.leader, 0), (self.opponent_leader, 1)):
            if leader and (crew := self.sides(world)[side]):
                formula = Formula.of(self.coordination) if self.coordination else None
                lead = led_by(world, leader, self.leader_mastery)
                each = tuple(Member(sheet.label, sheet.stats) for sheet, _ in crew)
                yield GroupAction(each, None, lead, 0, world.rulings[TABLE], formula)


_NO_ORDER = Order()
