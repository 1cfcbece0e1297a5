"""A call."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, Self

from pydantic import Field

from bot.cards.phrases import dots
from bot.core import checks, members, questions, stats, targets
from bot.core import dice as typed_dice
from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Resolution
from bot.core.actions.option import Option, Picks
from bot.core.actions.own_dice import ROLL, OwnDice, kept, takes_rolls
from bot.core.actions.roster import member_list
from bot.core.actions.wording import against
from bot.core.actions.world import World
from bot.core.checks import NO_CHOICE, Aim, Choice
from bot.core.dice import Expression
from bot.core.outcomes import Aftermath
from bot.core.prompts import Prompt
from bot.core.sheets import system_of
from bot.core.targets import Goal, Wanted
from bot.core.verbs import LEAVE
from bot.features.calls import (
    cards,
    landing,
    reading,
    stake_cards,
    stakes,
    team_cards,
    teamwork,
    turns,
)
from bot.features.calls.landing import Landed
from bot.features.calls.meanings import RULES
from bot.features.calls.model import TurnOrder
from bot.features.calls.parts import Part, Prospects, Terms
from bot.features.calls.stakes import Stakes
from bot.features.calls.teamwork import Member, Teamwork
from bot.features.calls.verbs import CALL_HELP, CALL_NEW, CALL_WITH
from bot.model.action import Action, State
from bot.model.base import Id
from bot.model.party import Seat
from bot.model.reply import Control
from bot.model.report import Report
from bot.model.rulings import Setting
from bot.model.sheet import Sheet
from bot.store import stat_counts, things
from bot.store.request import Request
from rules.calls import Rule, group_result
from rules.check import Rolled, judges
from rules.dice import Chance, Dice, RandomDice, TypedDice, Unrolled, key_of
from rules.errors import Refusal
from rules.formula import Formula
from rules.language import marked, term, tr
from rules.notation import expression, wording
from rules.notation.expression import pools, stats_in
from rules.notation.rolling import roll
from rules.scales import BARE, Bands, Scale, Target

_FORM = marked("Roll")


def _as_typed(request: Request, setup: ActionKind, typed: str) -> str | None:
    return targets.tidied(typed)


def _rolls(request: Request, setup: ActionKind) -> dict[str, str]:
    known = stats.among(request, system_of(request, None), stat_counts.used(request, Sheet))
    names = [*map(term, options.in_order(known)), *typed_dice.macros(request, None)]
    return {name: name for name in names}


def _named_targets(request: Request, setup: ActionKind) -> dict[str, str]:
    return {name: name for name in targets.complete(request, "") if name}


class Call(OwnDice):
    """Each member makes the same roll with their own sheet, or else helps the one who leads.

    Attributes:
        meant: `roll` with the answers to any questions written in, if that differs.
        read: What `roll` was read as.
        goal: What `target` was read as, unless that is a game's `named_target`.
        chosen: What members have rolled with.
        leader: The leader who was named. They are among the members too.
        leading: Under `help`, who leads: that leader, or else the highest score.
        npc_leads: They are an NPC.
        at_stake: What `on_failure` and `on_success` were read as, if they bring anything.
        uncounted: No player had a sheet when it opened, so it cannot tell when all have rolled.
    """

    TAG = "call"
    TITLE = "Call"
    SHEET = Sheet
    FINISHES_ITSELF = True
    SHEET_FORM = CALL_NEW
    OPTIONS = {
        "roll": Option(
            "Roll",
            Prompt(
                "Like: Perception, or 1d20 + Stealth. Default: picked from a menu",
                typed_dice.complete,
            ),
            lambda request, setup, typed: targets.tidied(typed) or "",
            required=True,
            form=_FORM,
            picks=Picks(_rolls, " + ", marked("Stat")),
        ),
        "members": member_list(
            "Members", "Who rolls, like: Ann, @Bo, Goblin x4. Default: everyone", Sheet
        ),
        "target": Option(
            "Target",
            Prompt(
                "Like: 15, or <= Spot Hidden, or the game's Difficulty. Default: none",
                targets.complete,
            ),
            _as_typed,
            form=_FORM,
            picks=Picks(_named_targets),
        ),
        "bands": Option(
            "Bands",
            Prompt("Like: 6- miss, 7-9 weak hit, 10+ strong hit. Default: none"),
            _as_typed,
            form=_FORM,
        ),
        "rule": replace(
            options.word(
                "Rule",
                "How the group does; order makes a turn order. Default: each; with a leader, help",
                _FORM,
                tuple(Rule),
                RULES,
            ),
            term=False,
        ),
        "leader": options.someone(
            "Leader",
            "Who rolls while the others help, or who leads the group. Default: nobody",
            _FORM,
            Sheet,
        ),
        "on_failure": stakes.ON_FAILURE,
        "on_success": stakes.ON_SUCCESS,
    }

    roll: str = ""
    meant: str = ""
    read: Expression = Expression.model_construct(text="0")  # Checking it would load the parser.
    target: str | None = None
    goal: Goal | None = None
    named_target: str = ""
    bands: str | None = None
    rule: Rule | None = None
    chosen: dict[Id, Choice] = Field(default_factory=dict)
    leader: Id | None = None
    leading: Id | None = None
    npc_leads: bool = False
    on_failure: str | None = None
    on_success: str | None = None
    at_stake: Stakes | None = None
    uncounted: bool = False

    def with_options(self, request: Request, typed: Mapping[str, str]) -> Self:
        setup = super().with_options(request, typed)
        if "roll" in typed and setup.roll:
            meant = typed_dice.settled(request, setup.roll, None, call=True)
            setup = setup.updated(meant="" if meant == setup.roll else meant)
        if typed.keys() & {"roll", "target"}:
            setup = setup._read(request)
        if setup.leader and not setup.rule:
            setup = setup.updated(rule=Rule.HELP)
        setup = setup._with_leader_seated(request)
        if "members" not in typed:
            setup = setup._with_defaults_anew(request, self)
        if setup._helps and not self._helps:
            teamwork.game_with_help(things.rulings(request))
            setup._require_own(request, setup.members)
        # A new call's are read once its members are known.
        if "members" not in typed and typed.keys() & {"on_failure", "on_success"}:
            setup = setup._with_stakes(request)
        if self.own and setup.read.updated(label="") != self.read.updated(label=""):
            warning = tr("Some have already rolled, and another roll discards their dice.")
            questions.ask(request, warning, {"discard": tr("Go ahead")})
            return setup.updated(own={}, chosen={})
        return setup

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        return self._with_members(request, typed)._with_stakes(request)

    def arranged(self, world: World) -> Self:
        leading = None
        # Whatever is at fault is told by the preview.
        with suppress(Refusal):
            leading = self._leading(world) if self._helps else None
        return self.updated(
            leading=leading and leading.id,
            npc_leads=bool(leading and leading.private),
        )

    def without(self, sheets: Iterable[int]) -> Self:
        setup = super().without(sheets)
        return setup if setup.leader in setup.seated else setup.updated(leader=None)

    def afresh(self) -> Self:
        fresh = super().afresh().updated(chosen={}, leading=None)
        fresh = fresh.updated(uncounted=self.uncounted and not self.members)
        if not (self._helps and self.leader):
            return fresh
        # Helping has its cost, so whoever offered it once is not taken to offer it again.
        offered = (seat.sheet for seat in self.members if not seat.by_gm)
        return fresh.without(sheet for sheet in offered if sheet != self.leader)

    def renewed(self, request: Request) -> Self:
        return super().renewed(request)._read(request)

    def choosing(self, sheet: Sheet, choice: Choice) -> Self:
        """With what a member is about to roll with. One who has rolled keeps what they had."""
        if sheet.id in self.own or choice == NO_CHOICE:
            return self
        return self.updated(chosen=self.chosen | {sheet.id: choice})

    def permit(self, request: Request) -> None:
        if self.at_stake:
            request.require_gm(tr("Only a GM may open or change a call that has consequences."))
        if not request.gm and World.load(request, self.things()).npcs:
            request.require_gm(tr("Only a GM may call a roll of an NPC."))
        super().permit(request)

    def admit(self, request: Request, seats: Iterable[Seat]) -> None:
        seats = list(seats)
        self.require_room()
        if self._helps:
            self._require_own(request, seats)
        super().admit(request, seats)

    @property
    def leader_has_rolled(self) -> bool:
        """Whether it is too late to help. In a correction it is not."""
        return self._helps and self.own.get(self.leading or 0) is not None

    @property
    def bare_aim(self) -> Aim:
        """As much of its target as decides whether typed dice are a game's check."""
        return Aim(0 if self._wanted.given else None, self.goal.sign if self.goal else "")

    def require_room(self) -> None:
        """Refuse anyone who comes after the leader's roll."""
        if self.leader_has_rolled:
            raise Refusal(tr("The leader has rolled, so nobody can join any more."))

    def stats_used(self) -> Iterable[str]:
        return [*stats_in(self.read.node), *self._wanted.stats]

    def settings(self, world: World) -> Iterable[Setting[Any]]:
        rolls = dict.fromkeys(
            (type(sheet), seat.formula) for seat, sheet in self.taking_part(world)
        )
        return {
            setting.name: setting
            for system, formula in rolls
            for setting in checks.settings(_with_formula(self.read, formula), system, world.rulings)
        }.values()

    @classmethod
    def buttons(cls, action: Action) -> Iterator[Control]:
        if _is_for_helpers(action):
            yield CALL_HELP.button(term("Help"), action.number, style="primary")
            if takes_rolls(action):
                yield ROLL.button(term("Roll"), action.number)
        else:
            yield from super().buttons(action)
        if takes_rolls(action):
            yield CALL_WITH.button(tr("Roll with…"), action.number)

    @classmethod
    def under_manage(cls, action: Action) -> Iterator[Control]:
        if _is_for_helpers(action):
            return iter([LEAVE.button(tr("Leave"), action.number)])
        return super().under_manage(action)

    def subject(self, world: World) -> str:
        roll = dots(wording.typed(self.read.node), self.read.label)
        return against(roll, term(self.named_target or self.target or ""))

    @classmethod
    def finishes(cls, action: Action) -> str:
        at_stake = Stakes.model_validate(action.setup.get("at_stake") or {})
        # A removal may ask what becomes of the loot, and no player is to answer that.
        if action.setup.get("npc_leads") or at_stake.removes:
            return ""
        if _is_for_helpers(action):
            return tr("Finishes by itself once the leader has rolled")
        return "" if action.setup.get("uncounted") else super().finishes(action)

    def awaited_members(self, world: World) -> list[Sheet]:
        waiting = super().awaited_members(world)
        return [sheet for sheet in waiting if not self._helps or sheet.id == self.leading]

    def missing(self, world: World) -> Iterator[str]:
        leader = world.get(Sheet, self.leader, even_gone=True) if self.leader else None
        if self.blanks:
            yield from super().missing(world)
        elif leader and not self.counts(leader):
            yield tr(
                "{name} is {out}, and cannot lead. Name another in the Roll form, under Manage.",
                name=leader.name,
                out=leader.out,
            )
        elif self._helps:
            if not self.taking_part(world):
                yield tr("Nobody leads yet. Press Help, or add members under Manage.")
            elif self.at_stake and not judges(self._teamwork(world).team.ladder):
                yield tr("This needs a target. Set one in the Roll form, under Manage.")
        elif not (parts := self._parts(world)):
            yield from super().missing(world)
        elif self._lacks_target(world, parts):
            yield tr("This needs a target. Set one in the Roll form, under Manage.")

    def preview(self, world: World) -> Report:
        report = self._preview_of_team(world) if self._helps else self._preview_of_group(world)
        sheets = [sheet for _, sheet in self.taking_part(world)]
        if self.at_stake:
            if sheets:
                landing.try_out(self.at_stake, world, sheets[0])
            report = stake_cards.at_stake(report, self.at_stake, self._rule)
        seated = {sheet.owner for sheet in sheets}
        typing = [newcomer.name for newcomer in self.awaited if newcomer.user not in seated]
        return report.updated(lines=(*report.lines, *map(cards.newcomer, typing)))

    def thrown(self, world: World, sheet: Sheet, chance: Chance) -> Self:
        """Helpers roll first, so the leader's press rolls for any who have not."""
        if not self._helps:
            return super().thrown(world, sheet, chance)
        work = self._teamwork(world)
        if sheet.id != work.leader.sheet.id:
            setup = super().thrown(world, sheet, chance)
            # A helper with nothing to roll has only joined, and so may still leave.
            return setup if setup.own[sheet.id] else self
        dice = RandomDice(chance)
        work.play(self.standing(dice))
        own = dict(self.own)
        for member in (*work.helpers, work.leader):
            label = member.sheet.label
            own[member.sheet.id] = kept(
                roll for roll in dice.rolls if key_of(roll.who) == key_of(label)
            )
        return self.updated(own=own, awaited=())

    def roll_member(self, world: World, sheet: Sheet, dice: Dice) -> None:
        if not self._helps:
            seat = next(seat for seat in self.members if seat.sheet == sheet.id)
            self._part(world, self._scale(), seat, sheet).roll(dice)
            return
        work = self._teamwork(world)
        for helper, place in zip(work.helpers, work.team.seats, strict=True):
            if helper.sheet.id == sheet.id and place.check:
                place.check.roll(dice, sheet.label, work.budget())

    def play(self, world: World, dice: Dice) -> Resolution:
        if self._helps:
            return self._play_as_team(world, dice)
        parts = self._parts(world)
        rolls = [part.roll(dice) for part in parts]
        terms, landed = self._terms(parts), self._landed(world, dice, parts, rolls)
        report = self._led(world, cards.result(parts, rolls, terms, world.squads, landed))
        if self._rule is Rule.ORDER:
            totals = {
                part.sheet.id: int(rolled.total or 0)
                for part, rolled in zip(parts, rolls, strict=True)
            }
            return self._ordered(world, report, totals)
        aftermath = Aftermath(landing.after(world, landed), dice)
        leader = world.get(Sheet, self.leader, even_gone=True) if self.leader else None
        for part, rolled in zip(parts, rolls, strict=True):
            aftermath.of_roll(part.sheet, rolled.outcome, leader)
        return landing.resolution(report, landed, aftermath)

    def after_confirming(self, request: Request, action: Action, done: Resolution) -> None:
        for order in done.changed:
            if isinstance(order, TurnOrder) and action.correction and order.action == action.number:
                turns.take_over(request, order, action.correction.of)

    @property
    def _rule(self) -> Rule:
        return self.rule or Rule.EACH

    @property
    def _helps(self) -> bool:
        return self.rule is Rule.HELP

    @property
    def _wanted(self) -> Wanted:
        return Wanted(self.goal, self.named_target)

    def _with_stakes(self, request: Request) -> Self:
        found = stakes.read(request, self.on_failure or "", self.on_success or "", self.seated)
        return self.updated(at_stake=found)

    def _with_members(self, request: Request, typed: Mapping[str, str]) -> Self:
        if typed.get("members") or (self._helps and self.leader):
            members.within_limit(len(self.members))
            return self
        if self._helps and not request.gm:
            return super().completed(request, typed)
        everyone = members.seats(request, Sheet, "everyone")
        setup = self.updated(members=tuple(seat.updated(by_gm=False) for seat in everyone))
        return setup.updated(uncounted=not everyone)._with_leader_seated(request)

    def _with_defaults_anew(self, request: Request, before: Self) -> Self:
        """Who is seated by default depends on the leader and the rule, which may have changed."""
        gains_a_leader = self.leader and not before.leader
        if self._helps and (gains_a_leader or not before._helps):
            return self._without_bystanders(request)
        leads_nobody = self.seated == [self.leader] and not self.members[0].formula
        if before._helps and not self._helps and leads_nobody and not self.own:
            return self._with_members(request, {})
        return self

    def _without_bystanders(self, request: Request) -> Self:
        """Help may cost something, so nobody gives it for having been seated by default."""
        if request.gm and not self.leader:
            return self  # The highest score among them leads.
        by_default = (seat.sheet for seat in self.members if seat.of_everyone and not seat.by_gm)
        return self.without(
            sheet.id
            for sheet in things.sheets(request, by_default)
            if sheet.id not in {self.leader, *self.own}
            and (self.leader or sheet.owner != request.caller.user)
        )

    def _with_leader_seated(self, request: Request) -> Self:
        if not self.leader or self.leader in self.seated:
            return self
        return self.updated(members=(Seat(sheet=self.leader, by_gm=request.gm), *self.members))

    def _require_own(self, request: Request, seats: Iterable[Seat]) -> None:
        """Help may cost something, so a player offers only their own."""
        helpers = [] if request.gm else [seat.sheet for seat in seats if seat.sheet != self.leader]
        for sheet in things.by_ids(request, helpers).values():
            if sheet.owner != request.caller.user:
                request.require_gm(
                    tr(
                        "Only a GM may have {name} help, who is not your character. Their player "
                        "can press Help.",
                        name=sheet.name,
                    )
                )

    def _member(self, sheet: Sheet, roll: Expression) -> Member:
        return Member(sheet, roll, self.chosen.get(sheet.id, NO_CHOICE))

    def _leading(self, world: World) -> Sheet | None:
        """Who leads the helpers. Once anyone has rolled, no higher score takes over."""
        taking_part = self.taking_part(world)
        sheets = {sheet.id: sheet for _, sheet in taking_part}
        if self.leader or not sheets:
            return sheets.get(self.leader or 0)
        if self.own and self.leading in sheets:
            return sheets[self.leading]
        each = [
            self._member(sheet, _with_formula(self.read, seat.formula))
            for seat, sheet in taking_part
        ]
        return teamwork.highest(each, world.rulings).sheet

    def _teamwork(self, world: World) -> Teamwork:
        if self.bands:
            raise Refusal(tr("A leader and helpers have no bands. Leave them out."))
        if not (leader := self._leading(world)):
            raise Refusal(" ".join(self.missing(world)))
        seat = next(seat for seat in self.members if seat.sheet == leader.id)
        roll = _with_formula(self.read, seat.formula)
        # An advantage that was typed is the leader's alone.
        shared = roll.updated(edge=None)
        helpers = [
            self._member(sheet, _with_formula(shared, seat.formula))
            for seat, sheet in self.taking_part(world)
            if sheet.id != leader.id
        ]
        leading = self._member(leader, roll)
        return Teamwork.of(leading, helpers, world.rulings, self.standing_rolls(), self._wanted)

    def _preview_of_team(self, world: World) -> Report:
        teamwork.game_with_help(world.rulings)
        if not self._leading(world):
            return Report()
        work = self._teamwork(world)
        work.play(RandomDice(world.simulator()))  # What cannot be rolled is refused now.
        played = None
        with suppress(Unrolled):
            played = work.play(self.standing()) if self.leader_has_rolled else None
        return team_cards.preview(
            work, played, world.simulator(), world.squads, short=self.leader_has_rolled
        )

    def _play_as_team(self, world: World, dice: Dice) -> Resolution:
        work = self._teamwork(world)
        played, landed = work.play(dice), None
        report = team_cards.result(work, played, world.squads)
        if self.at_stake:
            sheets = [sheet for _, sheet in self.taking_part(world)]
            outcomes = [played.leader.outcome] * len(sheets)
            landed = landing.land(self.at_stake, world, dice, sheets, outcomes)
            report = report.updated(lines=(*report.lines, *stake_cards.rows(landed)))
            report = stake_cards.result(report, landed)
        aftermath = Aftermath(landing.after(world, landed), dice)
        for helper, seat in zip(work.helpers, played.seats, strict=True):
            if not seat.sits_out:
                aftermath.add(helper.sheet, work.team.rule.costs, helper.sheet.label)
        aftermath.of_roll(work.leader.sheet, played.leader.outcome)
        return landing.resolution(report, landed, aftermath)

    def _landed(
        self, world: World, dice: Dice, parts: list[Part], rolls: list[Rolled]
    ) -> Landed | None:
        """The consequences: under `each` of a member's own outcome, and else of the group's."""
        if not self.at_stake:
            return None
        outcomes = [rolled.outcome for rolled in rolls]
        if self._rule is not Rule.EACH:
            made = [part.check for part in parts]
            group = group_result(self._rule, made, rolls, self._terms(parts).scale)
            outcomes = [group.outcome] * len(parts)
        return landing.land(self.at_stake, world, dice, [part.sheet for part in parts], outcomes)

    def _preview_of_group(self, world: World) -> Report:
        if not (parts := self._parts(world)):
            return Report()
        parts[0].roll(RandomDice(world.simulator()))  # What cannot be rolled is refused now.
        prospects = Prospects.of(parts, self.standing(), world.simulator())
        return self._led(world, cards.preview(prospects, self._terms(parts), world.squads))

    def _led(self, world: World, report: Report) -> Report:
        return cards.led(report, world.things[self.leader].name) if self.leader else report

    def _parts(self, world: World) -> list[Part]:
        """What each member who can take part rolls."""

        def parts() -> list[Part]:
            scale, members = self._scale(), self.taking_part(world)
            return [self._part(world, scale, seat, sheet) for seat, sheet in members]

        return list(world.once(self, parts))

    def _part(self, world: World, scale: Scale | None, seat: Seat, sheet: Sheet) -> Part:
        aim, told = self._wanted.aim(sheet, world.rulings, scale)
        choice = self.chosen.get(sheet.id, NO_CHOICE)
        read = _with_formula(self.read, seat.formula)
        check = checks.called(read, sheet, world.rulings, aim, choice)
        return Part(sheet, check, choice, told, has_dice=self.own.get(sheet.id) is not None)

    def _lacks_target(self, world: World, parts: list[Part]) -> bool:
        if self._wanted.given:
            return False
        judged = {part.judged for part in parts}
        # A bare total is no success to count, and neither better nor worse than one.
        if (self._rule.counts_successes or self.at_stake) and False in judged:
            return True
        if self._rule.picks_one and judged == {True, False}:
            return True
        games = (
            checks.game_of(_with_formula(self.read, seat.formula), type(sheet), world.rulings)
            for seat, sheet in self.taking_part(world)
        )
        return True in judged and any(game and game.usage.needs_target for game in games)

    def _ordered(self, world: World, report: Report, totals: Mapping[int, int]) -> Resolution:
        name = tr("Turn order #{number}", number=world.number)
        order = TurnOrder(name=name, action=world.number)
        return Resolution(report, [order.joined(totals)])

    def _read(self, request: Request) -> Self:
        if not self.roll:
            targets.read(request, self.target)  # It is kept as typed, but a fault is told now.
            return self
        read, wanted = reading.roll_and_target(request, self.meant or self.roll, self.target)
        return self.updated(read=read, goal=wanted.goal, named_target=wanted.named)

    def _scale(self) -> Scale | None:
        """What each member's total is read on, if that is not their target."""
        rule, bands = self._rule, Bands.parse(self.bands) if self.bands else None
        if self.at_stake and (bands or rule is Rule.ORDER):
            raise Refusal(
                tr(
                    "Bands and turn orders have no success or failure, and so no consequences. "
                    "Give a target and another rule, or leave the consequences out."
                )
            )
        if bands and self._wanted.given:
            raise Refusal(tr("Bands take the place of a target. Give one or the other."))
        if bands and rule.counts_successes:
            raise Refusal(
                tr("With bands there is no success to count. Use each, best, worst or total.")
            )
        if rule is Rule.ORDER and (bands or self._wanted.given):
            raise Refusal(tr("A turn order has no target or bands. Leave them out."))
        if rule is Rule.TOTAL and (self._wanted.stats or self.named_target):
            raise Refusal(tr("A sum is held against a number, and not against anyone's stat."))
        return BARE if rule.needs_totals else bands

    def _terms(self, parts: list[Part]) -> Terms:
        if self.goal and self._rule is Rule.TOTAL:
            usual = "<=" if all(part.check.low_is_good for part in parts) else ">="
            number = roll(self.goal.formula.node, TypedDice(())).value
            return Terms(self._rule, Target(self.goal.sign or usual, number))
        return Terms(self._rule, Bands.parse(self.bands) if self.bands else BARE)


def _is_for_helpers(action: Action) -> bool:
    """Whether it is an open card that all can see to have the rule `help`."""
    is_public = action.state is State.OPEN and not action.secret
    return is_public and action.setup.get("rule") == Rule.HELP


def _with_formula(read: Expression, formula: str | None) -> Expression:
    """A call's roll, with a member's own formula in place of all but the dice."""
    if not formula:
        return read
    dice = [(sign, part) for sign, part in expression.terms(read.node) if pools(part)]
    own = expression.terms(expression.of_formula(Formula.of(formula)))
    return read.updated(text=str(expression.of_terms(dice + own)))
