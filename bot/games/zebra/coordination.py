"""Lead, Coordinated and Strategic actions, in which each player may roll their own dice."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Self

from bot.core.actions import newcomers
from bot.core.actions.own_dice import OwnDice, kept, one_each
from bot.core.actions.roster import Roster
from bot.core.actions.world import World
from bot.games.zebra.group import FAMILIARITY, LEAD, MEMBERS, TASK, Group, Members
from bot.games.zebra.group_cards import Progress
from bot.games.zebra.model import TABLE, ZebraSheet
from bot.model.party import Seat
from bot.model.report import Report
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store import things
from bot.store.request import Request
from rules.dice import Chance, Dice, Key, Label, RandomDice
from rules.errors import listing
from rules.formula import Formula
from rules.language import term, tr_n
from rules.zebra import group
from rules.zebra.check import D20, check, fallen, needs_second_die, second_die_of
from rules.zebra.group import COORDINATION_ROLL, LEAD_ROLL, Member
from rules.zebra.mastery import CHARACTERISTICS, lacks
from rules.zebra.task import TASK_ROLL, Way


class Coordination(Group, OwnDice):
    """A group action that gives modifiers.

    A die is kept by whose it is and what it is for, and never by what it meant. So it stands
    whatever changes on the card, and a player whose part grows rolls only what is new.

    Attributes:
        all_rolled: It is a correction, which has the rest of the dice from what it corrects.
    """

    ONE_PRESS = True

    all_rolled: bool = False

    @property
    def rollers(self) -> list[int]:
        return list(dict.fromkeys([self.leader, *self.seated])) if self.leader else self.seated

    def has_dice_left(self, sheet: int) -> bool:
        rolls = self._rolls_of(sheet)
        if sheet not in self.own:
            return bool(rolls)
        return not all(self._has(sheet, what) for what in rolls)

    def awaited_members(self, world: World) -> list[Sheet]:
        if self.all_rolled:
            return []
        sheets = (world.get(Sheet, key, even_gone=True) for key in self.rollers)
        return [
            sheet
            for sheet in sheets
            if sheet.owner and not sheet.out and self.has_dice_left(sheet.id)
        ]

    def stats_of(self, sheet: int) -> Iterator[str]:
        seat = self._seat(sheet)
        if sheet == self.leader:
            yield from self._leading.stats
        if seat or sheet != self.leader:
            yield from self._stats_with(self._formula(seat))

    def needs_form(self, request: Request, sheet: Sheet) -> bool:
        """A Skill that would count 0 is asked for too, unless Join or Roll has had the chance."""
        stats, seat = list(self.stats_of(sheet.id)), self._seat(sheet.id)
        if sheet.id in self.own or (seat and not seat.by_gm):
            return bool(sheet.lacks(stats, things.rulings(request)))
        return bool(newcomers.absent(request, sheet, stats))

    def admit(self, request: Request, seats: Iterable[Seat]) -> None:
        """A player may bring several characters, but none after seeing their own dice."""
        rolled = {sheet.owner: sheet for sheet in things.sheets(request, self.own)}
        for sheet in things.sheets(request, (seat.sheet for seat in seats)):
            is_another = sheet.owner and sheet.owner in rolled and sheet.id not in self.own
            if is_another and not request.gm:
                raise one_each(rolled[sheet.owner])

    def permit(self, request: Request) -> None:
        Roster.permit(self, request)

    def replaced_by(self, request: Request, sheet: Sheet) -> list[int]:
        return []

    def for_correcting(self) -> Self:
        """Dice that the result had no use for are not in the journal, and yet they stand."""
        return self.updated(all_rolled=True)

    def afresh(self) -> Self:
        return super().afresh().updated(all_rolled=False)

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        """A typed formula that a member's sheet cannot fill is refused, as it may be a slip."""
        setup = super().completed(request, typed)
        for sheet, stats in setup._incomplete(things.by_ids(request, setup.seated)):
            raise lacks(sheet.name, stats)
        return setup

    def subject(self, world: World) -> str:
        """The task, or if that is for later, the rolls that give the modifiers."""
        if self.way:
            return super().subject(world)
        formulas = [self._leading] if self.leader else []
        if "familiarity" in self.OPTIONS:
            formulas.append(self._coordinating)
        return listing([formula.worded() for formula in formulas])

    def missing(self, world: World) -> Iterator[str]:
        yield from super().missing(world)
        if incomplete := list(self._incomplete(world.things)):
            stats = dict.fromkeys(term(stat) for _, stats in incomplete for stat in stats)
            yield tr_n(
                "{names} has no {stats}. Roll asks their player for it. "
                "On a secret card, use /sheet set.",
                "{names} have no {stats}. Roll asks their players for it. "
                "On a secret card, use /sheet set.",
                len(incomplete),
                names=listing([sheet.name for sheet, _ in incomplete]),
                stats=listing(list(stats), "or"),
            )

    def preview(self, world: World) -> Report:
        members = self._members(world)
        if incomplete := {sheet.id for sheet, _ in self._incomplete(world.things)}:
            members = [(sheet, formula) for sheet, formula in members if sheet.id not in incomplete]
        if not self.own:
            return self._preview(world, members, {}, Progress())
        rolled, lead_roll = self._faces(), None
        if lead := self._lead(world):
            faces = fallen(rolled, lead.name, LEAD_ROLL)
            lead_roll = group.read_on(world.rulings[TABLE], lead.name, lead.mastery(), faces)
        awaited = {sheet.name for sheet in self.awaited_members(world)}
        return self._preview(world, members, rolled, Progress(lead_roll, awaited))

    def thrown(self, world: World, sheet: Sheet, chance: Chance) -> Self:
        dice = self.standing(RandomDice(chance))
        self.roll_member(world, sheet, dice)
        own = {roll.key: roll for roll in (*(self.own.get(sheet.id) or ()), *kept(dice.rolls))}
        return self.updated(own=self.own | {sheet.id: tuple(own.values())})

    def roll_member(self, world: World, sheet: Sheet, dice: Dice) -> None:
        """Every Mastery is worked out first, since a refusal after a die would take it back."""
        table, rolls = world.rulings[TABLE], self._rolls_of(sheet.id)
        formula = self._formula(self._seat(sheet.id))
        member = Member(sheet.label, sheet.stats, Formula.of(formula) if formula else None)
        lead = self._lead(world) if LEAD_ROLL in rolls else None
        on_table = {LEAD_ROLL: lead.mastery()} if lead else {}
        if COORDINATION_ROLL in rolls:
            coordination = Formula.of(self.coordination) if self.coordination else None
            on_table[COORDINATION_ROLL] = member.coordination(self.familiarity or 0, coordination)
        task = self.task(Way.INDIVIDUAL).alone(member.mastery(0)) if TASK_ROLL in rolls else None
        from_leader = self._leaders_modifiers(world) if self.leader and not lead else [0]

        modifier = sum(
            table.modifier(at.total, check(at, dice, sheet.label, what).outcome)
            for what, at in on_table.items()
        )
        if task:
            first = dice.roll(D20, sheet.label, TASK_ROLL)
            if any(needs_second_die(task.total + modifier + led, first) for led in from_leader):
                dice.roll(D20, sheet.label, second_die_of(TASK_ROLL))

    def _incomplete(self, known: Mapping[int, Thing]) -> Iterator[tuple[Sheet, list[str]]]:
        """The players' characters who lack a Characteristic that they need as members."""
        needs: dict[str | None, list[str]] = {}
        for seat in self.members:
            sheet, formula = known[seat.sheet], self._formula(seat)
            if not (sheet.owner and isinstance(sheet, Sheet)):
                continue
            if formula not in needs:
                stats = dict.fromkeys(self._stats_with(formula))
                needs[formula] = [stat for stat in stats if stat in CHARACTERISTICS]
            absent = [stat for stat in needs[formula] if stat not in sheet.stats]
            if absent and self.counts(sheet):
                yield sheet, absent

    @property
    def _leading(self) -> Formula:
        return Formula.of(self.leader_mastery) if self.leader_mastery else group.LEADING

    def _leaders_modifiers(self, world: World) -> list[int]:
        """Those that the leader may yet give. Until they roll, their sheet is not read."""
        table = world.rulings[TABLE]
        if self._leader_has_rolled and (lead := self._lead(world)):
            faces = fallen(self._faces(), lead.name, LEAD_ROLL)
            return list(table.ways(lead.mastery().total, faces))
        return [modifier for row in table.rows for modifier in row]

    def _members(self, world: World) -> Members:
        if not self.own:
            return super()._members(world)
        members = []
        for seat, sheet in self.taking_part(world):
            formula = self._formula(seat)
            own_sheet = world.get(ZebraSheet, sheet.id, even_gone=True)
            members.append((own_sheet, Formula.of(formula) if formula else None))
        return members

    @property
    def _leader_has_rolled(self) -> bool:
        return self.leader is not None and self._has(self.leader, LEAD_ROLL)

    def _rolls_of(self, sheet: int) -> list[Label]:
        """What a character rolls, in order. The one die of a cumulated task is nobody's."""
        rolls = [LEAD_ROLL] if sheet == self.leader else []
        if sheet != self.leader or self._seat(sheet):
            if "familiarity" in self.OPTIONS:
                rolls.append(COORDINATION_ROLL)
            if self.way is Way.INDIVIDUAL:
                rolls.append(TASK_ROLL)
        return rolls

    def _has(self, sheet: int, what: Label) -> bool:
        return any(roll.key == (sheet, *what.key) for roll in self.own.get(sheet) or ())

    def _faces(self) -> dict[Key, int]:
        return {roll.key: face for roll in self.standing_rolls() for face in roll.faces}

    def _seat(self, sheet: int) -> Seat | None:
        return next((seat for seat in self.members if seat.sheet == sheet), None)

    def _formula(self, seat: Seat | None) -> str | None:
        return seat.formula if seat and seat.formula else self.mastery


class Led(Coordination):
    """A leader's roll gives everyone one modifier."""

    TAG = "zebra.lead"
    TITLE = "Lead action"
    OPTIONS = {**LEAD, **TASK}


class Coordinated(Coordination):
    """Each member rolls for a modifier of their own."""

    TAG = "zebra.coordinated"
    TITLE = "Coordinated action"
    OPTIONS = {**MEMBERS, **FAMILIARITY, **TASK}


class Strategic(Coordination):
    """Both: the leader's modifier and each member's own."""

    TAG = "zebra.strategic"
    TITLE = "Strategic action"
    OPTIONS = {**LEAD, **FAMILIARITY, **TASK}
