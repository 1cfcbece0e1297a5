"""What the four group actions share, and the Cumulated action."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from bot.core.actions import options, wording
from bot.core.actions.kind import Resolution
from bot.core.actions.roster import WHO, Roster, member_list, present
from bot.core.actions.world import World
from bot.core.prompts import Prompt
from bot.games.zebra import group_cards as card
from bot.games.zebra.check import BONUS, DIFFICULTY, FAME, FORM, MASTERY, TaskNumbers
from bot.games.zebra.model import OUTSIDE_THE_RULES, TABLE, Carried, ZebraSheet
from bot.games.zebra.verbs import OWN_CHECK
from bot.model.action import Action, Offers, State
from bot.model.base import FormulaText, Id, Number
from bot.model.reply import Control
from bot.model.report import Report
from rules.dice import Dice, Key
from rules.errors import Refusal
from rules.formula import Formula
from rules.language import tr
from rules.zebra import group
from rules.zebra.group import GroupAction, Lead, Member
from rules.zebra.group_odds import group_odds
from rules.zebra.mastery import EVEN
from rules.zebra.task import Way

Members = list[tuple[ZebraSheet, Formula | None]]
"""Those who take part, each with their formula for the task."""

_ROLLS = "Coordination"
MEMBERS = {"members": member_list("Members", WHO, ZebraSheet)}
LEAD = {
    "leader": replace(
        options.character(
            "Leader",
            "Who leads. Default: your active character, or else picked from a menu",
            _ROLLS,
            ZebraSheet,
        ),
        required=True,
    ),
    **MEMBERS,
    "lead_difficulty": options.number(
        "Coordination Difficulty", "Changes the leader's roll alone. Default: 10", _ROLLS
    ),
    "leader_mastery": options.seldom(
        options.formula(
            "Leader's Mastery",
            "The leader's formula, with Nerve or Command in it. Default: Nerve + Command",
            _ROLLS,
            ZebraSheet,
            group.fit_to_lead,
        )
    ),
}
COORDINATION = options.seldom(
    options.formula(
        "Coordination",
        "The members' formula, to which 10 is added. Default: Cleverness - Nerve",
        _ROLLS,
        ZebraSheet,
    )
)
FAMILIARITY = {
    "coordination": COORDINATION,
    "familiarity": options.number(
        "Familiarity",
        "How well they know one another, from -5 to 5. Default: 0",
        _ROLLS,
        -group.MOST_FAMILIAR,
        group.MOST_FAMILIAR,
    ),
}
_LATER = "The task's formula, like: Dexterity + Sailing. Default: none, and modifiers are carried"
TASK = {
    "mastery": replace(MASTERY, prompt=replace(MASTERY.prompt, about=_LATER)),
    "resolve_as": options.word(
        "Resolved as",
        "individual: each rolls alone; cumulated: one roll for all. Default: individual",
        FORM,
        tuple(Way),
    ),
    "difficulty": replace(
        DIFFICULTY,
        prompt=Prompt("The task's Difficulty. Default: 10, but a cumulated task needs one"),
    ),
    "bonus": BONUS,
    "fame_multiplier": FAME,
}


def led_by(
    world: World, leader: int | None, formula: str | None, *, has_rolled: bool = False
) -> Lead:
    """A leader, if they can lead. One who has rolled does, whatever has become of them."""
    sheet = world.get(ZebraSheet, leader, even_gone=has_rolled)
    if sheet.out and not has_rolled:
        raise Refusal(
            tr(
                "{name} is {out} and cannot lead. Name another leader.",
                name=sheet.name,
                out=sheet.out,
            )
        )
    return Lead(sheet.label, sheet.stats, Formula.of(formula) if formula else group.LEADING)


class Group(TaskNumbers, Roster):
    """The base of the four group actions. Each has the parts that it has options for."""

    SHEET = ZebraSheet
    SETTINGS = [TABLE]
    UNREAD = OUTSIDE_THE_RULES | {"carried"}  # New modifiers take the place of those.

    leader: Id | None = None
    lead_difficulty: Number | None = None
    leader_mastery: FormulaText | None = None
    familiarity: Number | None = None
    coordination: FormulaText | None = None
    resolve_as: Way | None = None

    @property
    def way(self) -> Way | None:
        """How the task is done, or None if it is left for later."""
        if self.mastery or any(seat.formula for seat in self.members):
            return self.resolve_as or Way.INDIVIDUAL
        return None

    def things(self) -> Iterable[int | None]:
        return (self.leader, *self.seated)

    def stats_used(self) -> Iterator[str]:
        return self._stats_with(self.mastery)

    def subject(self, world: World) -> str:
        return wording.against(Formula.of(self.mastery or "").worded(), self.difficulty)

    def missing(self, world: World) -> Iterator[str]:
        yield from super().missing(world)
        if self.way is Way.CUMULATED and self.difficulty is None:
            yield tr("A cumulated task needs a Difficulty. Set it in the Task form, under Manage.")
        numbers = (self.resolve_as, self.difficulty, self.bonus, self.fame_multiplier)
        if self.way is None and any(number is not None for number in numbers):
            yield tr(
                "The task has numbers but no Mastery. Give it one, or clear them, under Manage."
            )

    @classmethod
    def buttons(cls, action: Action) -> Iterator[Control]:
        yield from super().buttons(action)
        if action.state is State.CONFIRMED and OWN_CHECK.id in action.offers.verbs:
            yield OWN_CHECK.button(tr("Roll my check"), action.number, style="primary")

    def preview(self, world: World) -> Report:
        return self._preview(world, self._members(world), {}, card.Progress())

    def play(self, world: World, dice: Dice) -> Resolution:
        """Roll it all."""
        members = self._members(world)
        action = self._action(world, members)
        result = group.resolve(action, dice)
        changed = []
        for (sheet, _), member in zip(members, result.members, strict=True):
            carried = sheet.carried
            if action.gives_modifiers:
                kept = member.carries
                carried = (
                    None
                    if kept is None
                    else Carried(modifier=kept, action=world.number, scene=world.scene)
                )
            if not sheet.gone:
                changed.append(sheet.updated(fame=sheet.fame + member.fame, carried=carried))
        offers = Offers(verbs=(OWN_CHECK.id,) if self.way is None else ())
        return Resolution(card.result(result, world.squads), changed, offers)

    def _stats_with(self, task: str | None) -> Iterator[str]:
        """The stats that it reads from a member who has this formula for the task."""
        if "familiarity" in self.OPTIONS:
            yield from self._coordinating.stats
        yield from Formula.of(task or "").stats

    @property
    def _coordinating(self) -> Formula:
        return Formula.of(self.coordination) if self.coordination else group.COORDINATING

    def _preview(
        self, world: World, members: Members, rolled: Mapping[Key, int], so_far: card.Progress
    ) -> Report:
        ready = not any(self.missing(world))
        odds = group_odds(self._action(world, members), rolled) if members else None
        return card.preview(self._lead(world), odds, world.squads, so_far, ready=ready)

    def _members(self, world: World) -> Members:
        return present(world, ZebraSheet, self.members, self.mastery)

    def _lead(self, world: World) -> Lead | None:
        if "leader" not in self.OPTIONS:
            return None
        difficulty = EVEN if self.lead_difficulty is None else self.lead_difficulty
        lead = led_by(world, self.leader, self.leader_mastery, has_rolled=self._leader_has_rolled)
        return replace(lead, difficulty=difficulty)

    @property
    def _leader_has_rolled(self) -> bool:
        return False

    def _action(self, world: World, members: Members) -> GroupAction:
        way = self.way
        return GroupAction(
            tuple(
                Member(sheet.label, sheet.stats, formula, sheet.modifier)
                for sheet, formula in members
            ),
            self.task(way) if way else None,
            self._lead(world),
            (self.familiarity or 0) if "familiarity" in self.OPTIONS else None,
            world.rulings[TABLE],
            Formula.of(self.coordination) if self.coordination else None,
        )


class Cumulated(Group):
    """Everyone pushes on one thing."""

    TAG = "zebra.cumulated"
    TITLE = "Cumulated action"
    SETTINGS = []
    UNREAD = OUTSIDE_THE_RULES
    OPTIONS = {
        **MEMBERS,
        "mastery": options.needed(
            MASTERY, "Like: Strength, or Dexterity + Gunnery. Default: picked from a menu"
        ),
        "difficulty": replace(
            DIFFICULTY, prompt=Prompt("The GM's Difficulty. No default: the card waits for one")
        ),
        "bonus": BONUS,
        "fame_multiplier": FAME,
    }

    @property
    def way(self) -> Way:
        return Way.CUMULATED

    def resolve(self, world: World, dice: Dice) -> Resolution:
        return self.play(world, dice)
