"""An attack: a roll for each target, and damage that lands as part of the same action."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import count
from typing import Any, Literal, NamedTuple, Self

from pydantic import Field

from bot.cards import counters
from bot.cards.phrases import dots
from bot.core import checks, holders, members, prompts, questions
from bot.core import dice as typed_dice
from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Resolution
from bot.core.actions.option import Option
from bot.core.actions.own_dice import OwnDice, kept
from bot.core.actions.roster import left_out, require_roller
from bot.core.actions.world import World
from bot.core.dice import DICE, Expression
from bot.core.ledger import Ledger
from bot.core.outcomes import Aftermath
from bot.core.prompts import Prompt
from bot.features.rolls import aiming, attack_cards
from bot.features.rolls.actions import MOST_TIMES, FreeRoll
from bot.features.rolls.aiming import Aimed
from bot.features.rolls.attack_cards import Blow
from bot.model import health
from bot.model.action import Action, State
from bot.model.base import Frozen, Id, Number
from bot.model.party import MOST_MEMBERS, Seat
from bot.model.purse import LARGEST_COUNT, Purse
from bot.model.reply import Control, Verb, VerbId
from bot.model.report import Line, Report
from bot.model.rulings import Setting
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules import attack
from rules.check import SUCCESS, Outcome, chances
from rules.dice import Dice, Label, RandomDice, Roll, Unrolled
from rules.errors import Refusal
from rules.formula import value_of
from rules.gamefile.game import TOTAL
from rules.language import marked, term, tr
from rules.notation.expression import Comparison, stats_in
from rules.notation.parsing import Labelled
from rules.notation.rolling import THE_ROLLER, Budget
from rules.numbers import within

JUDGE = Verb(VerbId("attack-judge"))
WHICH_COUNTER = Verb(VerbId("attack-counter"))
_FORM = marked("Dice")
_NOBODY = 0
"""In the place of an attacker's id, for someone who rolls with no sheet."""
_MOST_CHANCES = 10


def _read_targets(request: Request, setup: ActionKind, typed: str) -> tuple[Seat, ...]:
    if request.gm:
        return members.seats(request, Sheet, typed)
    return tuple(Seat(sheet=sheet.id) for sheet in members.existing(request, Sheet, typed))


class Doubt(Frozen):
    """What a GM must say of one blow before the attack can land."""

    about: Literal["hit", "counter"]
    key: str
    target: Id


class Numbers(Frozen):
    """All that dice may read of a sheet."""

    stats: dict[str, int] = Field(default_factory=dict)
    purse: Purse = Purse()


class _Swing(NamedTuple):
    """One attack roll to be made. Its dice are kept by its `place`, whoever stands there."""

    target: Sheet
    place: int
    time: int

    @property
    def key(self) -> str:
        return f"{self.target.id} {self.time}"


class Attack(OwnDice):
    """An attack on some targets. Until it lands, its dice stand as its attacker's own.

    Attributes:
        rolls: What `dice` were read as: the attack, and perhaps its damage.
        deals: What `damage` was read as.
        on_top: That is added to the damage among `rolls`, and does not take its place.
        places: The first targets. One who is put in for another takes over that one's dice.
        verdicts: The outcome of each blow whose target lacks the number, by the blow's key.
        counters: For a target with no health, the counter that a GM has chosen, or none.
        typed_in: Its standing dice come from a real table.
        rolled_with: What a player's character had when those dice fell. Or else the player could
            change a stat while the card waits, and find the number at which the hit turns.
    """

    TAG = "attack"
    TITLE = marked("Attack")
    SHEET = Sheet
    LISTS = {"at": marked("Add targets")}
    OPTIONS = {
        "dice": FreeRoll.OPTIONS["dice"],
        "times": FreeRoll.OPTIONS["times"],
        "character": FreeRoll.OPTIONS["character"],
        "target": options.number("Target", marked("What the attack must reach"), _FORM),
        "damage": Option(
            marked("Damage"),
            Prompt("What a hit deals, like: 1d12+3. Default: any second roll", typed_dice.complete),
            lambda request, setup, typed: " ".join(typed.split()) or None,
            form=_FORM,
            term=False,
        ),
        "at": Option(
            marked("Targets"),
            Prompt(
                "Whom to attack, like: Goblin 2, Ogre. Default: nobody", prompts.members_of(Sheet)
            ),
            _read_targets,
            term=False,
        ),
    }

    dice: str = Field(default="", max_length=typed_dice.LONGEST)
    times: int | None = Field(default=None, ge=1, le=MOST_TIMES)
    character: Id | None = None
    target: Number | None = None
    damage: str | None = Field(default=None, max_length=typed_dice.LONGEST)
    at: tuple[Seat, ...] = ()
    label: str = ""
    rolls: tuple[Expression, ...] = Field(default=(), max_length=2)
    deals: Expression | None = None
    on_top: bool = False
    places: tuple[Id, ...] = ()
    verdicts: dict[str, str] = Field(default_factory=dict)
    counters: dict[Id, str] = Field(default_factory=dict)
    doubt: Doubt | None = None
    typed_in: bool = False
    rolled_with: dict[Id, Numbers] = Field(default_factory=dict)

    def things(self) -> Iterable[int | None]:
        return (self.character, *self.seated)

    @classmethod
    def has_menus(cls) -> bool:
        """It is rolled as it is opened, so there is no card to set up."""
        return False

    def stats_used(self) -> list[str]:
        rolls = (self.rolls[0], *self._damage_rolls) if self.rolls else ()
        return list(dict.fromkeys(stat for roll in rolls for stat in stats_in(roll.node)))

    def with_options(self, request: Request, typed: Mapping[str, str]) -> Self:
        setup = super().with_options(request, typed)
        sheet = setup.attacker(World.load(request, [setup.character]))
        if typed.keys() & {"dice", "character"}:
            rolls = typed_dice.read(request, setup.dice, sheet)
            setup = setup.updated(rolls=one_attack(rolls), label=_label(request, setup, sheet))
        if typed.keys() & {"damage", "character"}:
            deals = read_damage(request, setup.damage, sheet) if setup.damage else None
            setup = setup.updated(deals=deals)
        if typed.keys() & {"dice", "damage"} and setup.deals and setup.rolls[1:]:
            why = tr("Those dice have their own damage, {dice}.", dice=setup.rolls[1].text)
            choices = {"add": tr("Add to it"), "replace": tr("Take its place")}
            setup = setup.updated(on_top=questions.ask(request, why, choices) == "add")
        return setup

    def permit(self, request: Request) -> None:
        if sheet := self.attacker(World.load(request, [self.character])):
            require_roller(request, sheet)
        self.admit(request, self.at)

    def admit(self, request: Request, seats: Iterable[Seat]) -> None:
        if any(seat.formula for seat in seats):
            raise Refusal(tr("Name just the targets. For another number to reach, give target."))

    def afresh(self) -> Self:
        fresh = super().afresh().updated(rolled_with={})
        return fresh.updated(places=(), verdicts={}, counters={}, doubt=None, typed_in=False)

    def again(self, world: World) -> None:
        return None

    def arranged(self, world: World) -> Self:
        setup = self.updated(places=self.places or tuple(self.seated))
        with suppress(Refusal):
            return setup.updated(doubt=setup._doubt(world))
        return setup

    def settings(self, world: World) -> Iterable[Setting[Any]]:
        return [DICE] if self.rolls and self.rolls[0].is_check and not world.rulings.game else []

    def awaited_members(self, world: World) -> list[Sheet]:
        return []

    def has_rolled(self, sheet: int) -> bool:
        return False

    def missing(self, world: World) -> Iterator[str]:
        if not any(self._swings(world)):
            yield tr("It has no target. Add one under Manage, or cancel it.")
        elif self.doubt:
            name = world.things[self.doubt.target].name
            if self.doubt.about == "hit":
                yield tr("GM: does it hit {name}, whose sheet has no number for that?", name=name)
            else:
                yield tr("GM: which of {name}'s counters takes the damage?", name=name)

    def remarks(self, world: World) -> Iterator[Line]:
        yield from left_out(world, (each for each in self.seated if world.things[each].gone))
        if self.typed_in:
            yield Line(small=tr("dice typed in"))

    @classmethod
    def buttons(cls, action: Action) -> Iterator[Control]:
        doubt = cls.model_validate(action.setup).doubt if action.state is State.OPEN else None
        seen = (action.number, action.revision)
        if doubt and doubt.about == "hit":
            yield JUDGE.button(tr("Hit"), *seen, 1, style="primary")
            yield JUDGE.button(tr("Miss"), *seen, 0, style="primary")
        elif doubt:
            yield WHICH_COUNTER.button(tr("Which counter…"), *seen, style="primary")

    @classmethod
    def under_manage(cls, action: Action) -> Iterator[Control]:
        """Its members are targets, so nobody joins or leaves."""
        return iter(())

    def preview(self, world: World) -> Report:
        # Whatever cannot be rolled is refused now, even the damage of what will be a miss.
        self._damage_of(world, SUCCESS, _trial(world), "", Budget())
        report = self._report(world, self._blows(world, self.standing()))
        sheet = self.attacker(world)
        if not sheet or self._has_dice or not (worths := self._worths(world)):
            return report
        # So a new stat is always news. By the chance alone it would be so only near the defence.
        told = dots(*(f"{term(stat)} {worth}" for stat, worth in worths.items()))
        return report.updated(details=(*report.details, Line(small=told, of=sheet.name)))

    def roll_member(self, world: World, sheet: Sheet | None, dice: Dice) -> None:
        self._blows(world, dice)

    def with_dice(self, world: World, dice: Dice) -> Self:
        """The setup once all that can be rolled has been. Dice that stand already are kept."""
        setup = self.updated(places=self.places or tuple(self.seated))
        if (sheet := self.attacker(world)) and not sheet.private:
            had = Numbers(stats=sheet.stats, purse=sheet.purse)
            setup = setup.updated(rolled_with={sheet.id: had})
        blows = setup._blows(world, setup.standing(dice))
        judged = {
            blow.key: blow.outcome.name for blow in blows if blow.outcome and blow.defence is None
        }
        own = {self.character or _NOBODY: kept(dice.finish())}
        return setup.updated(own=own, verdicts=judged).arranged(world)

    def lands_nothing(self, world: World) -> bool:
        """Whether its dice have fallen so that no target can change."""
        blows = self._blows(world, self.standing())
        return all(blow.outcome and not (blow.damage and blow.damage.amount) for blow in blows)

    def outcomes_left(self, world: World, key: str) -> list[Outcome]:
        """What a blow at an unknown defence may come to."""
        aimed = aiming.aimed(self.rolls[0], self.attacker(world), world.rulings)
        swing = next(swing for swing in self._swings(world) if swing.key == key)
        try:
            return self._outcomes_left(world, aimed, swing, self.standing_rolls())
        except Unrolled:
            return list(aimed.against(0).ladder)

    def play(self, world: World, dice: Dice) -> Resolution:
        blows, ledger = self._blows(world, dice), Ledger(world.things)
        aftermath = Aftermath(world, dice)
        for blow in blows:
            if blow.outcome is None:
                raise Refusal(tr("A GM must first say whether it hits. Press Hit or Miss."))
            aftermath.of_roll(self.attacker(world), blow.outcome)
            self._land(world, ledger, blow)
        report = self._report(world, blows)
        return aftermath.added_to(Resolution(report, ledger.changed(), stopped=ledger.stopped))

    def attacker(self, world: World) -> Sheet | None:
        """Who attacks, with the numbers that any standing dice were rolled with."""
        if not self.character:
            return None
        sheet = world.get(Sheet, self.character, even_gone=True)
        had = self.rolled_with.get(sheet.id) if self._has_dice else None
        return sheet.updated(stats=had.stats, purse=had.purse) if had else sheet

    @property
    def _has_dice(self) -> bool:
        """A correction has none of its own, and so reads a sheet that has been put right."""
        return bool(self.own.get(self.character or _NOBODY))

    @property
    def _damage_rolls(self) -> list[Expression]:
        parts = list(self.rolls[1:]) if self.on_top or not self.deals else []
        return [*parts, self.deals] if self.deals else parts

    def _worths(self, world: World) -> dict[str, int]:
        """What each stat that it names counts as, unless the attacker lacks it."""
        sheet, worths = self.attacker(world), {}
        for roll in (self.rolls[0], *self._damage_rolls):
            numbers = checks.numbers(roll.node, sheet, world.rulings)
            for stat in stats_in(roll.node):
                if (worth := value_of(stat, numbers)) is not None:
                    worths[stat] = worth
        return worths

    def _swings(self, world: World) -> Iterator[_Swing]:
        seated = self.seated
        if len(seated) * (self.times or 1) > MOST_MEMBERS:
            raise Refusal(
                tr("One command makes {most} attacks at most. List fewer.", most=MOST_MEMBERS)
            )
        staying = set(seated)
        held = {sheet: place for place, sheet in enumerate(self.places) if sheet in staying}
        taken = set(held.values())
        free = (place for place in count() if place not in taken)
        for sheet in seated:
            place = held[sheet] if sheet in held else next(free)
            target = world.get(Sheet, sheet, even_gone=True)
            if not target.gone:
                yield from (_Swing(target, place, time) for time in range(self.times or 1))

    def _blows(self, world: World, dice: Dice) -> list[Blow]:
        """For each target in turn, the attack and then its damage, as far as there are dice."""
        swings = list(self._swings(world))
        defences = [aiming.defence(swing.target, world.rulings) for swing in swings]
        aimed, budget = aiming.aimed(self.rolls[0], self.attacker(world), world.rulings), Budget()
        blows = []
        for swing, own in zip(swings, defences, strict=True):
            defence = own if self.target is None else self.target
            is_open = self.target is not None or not swing.target.private
            blow = Blow(swing.target, swing.key, defence, is_open)
            with suppress(Unrolled):
                self._roll(world, aimed, swing, blow, dice, budget)
            blows.append(blow)
        return blows

    def _roll(
        self, world: World, aimed: Aimed, swing: _Swing, blow: Blow, dice: Dice, budget: Budget
    ) -> None:
        check, before = aimed.against(blow.defence or 0), len(dice.rolls)
        who = self._who(world, swing, "attack")
        rolled = attack.roll_with(check, aimed.own_die, dice, who, budget)
        game, is_known = world.rulings.game, blow.defence is not None
        if game and TOTAL in game.from_target and not (is_known and blow.open_defence):
            # Such a total would give the defence away, or rest on one that there is not.
            rolled = replace(rolled, total=None, dice="")
        blow.rolled = rolled if is_known else replace(rolled, tags=())
        if is_known:
            blow.outcome = rolled.outcome
        else:
            left = self._outcomes_left(world, aimed, swing, dice.rolls[before:])
            said = (outcome for outcome in left if outcome.name == self.verdicts.get(swing.key))
            blow.outcome = left[0] if len(left) == 1 else next(said, None)
        if blow.outcome and blow.hits:
            who = self._who(world, swing, "damage")
            blow.damage = self._damage_of(world, blow.outcome, dice, who, budget)

    def _outcomes_left(
        self, world: World, aimed: Aimed, swing: _Swing, fallen: Iterable[Roll]
    ) -> list[Outcome]:
        who = self._who(world, swing, "attack")
        return attack.outcomes_left(aimed.against, aimed.own_die, list(fallen), who)

    def _who(self, world: World, swing: _Swing, purpose: str) -> Label:
        sheet = self.attacker(world)
        roller = sheet.label if sheet else THE_ROLLER
        name = sheet.name if sheet else tr(THE_ROLLER)
        return Label(name, roller, purpose, swing.place, swing.time)

    def _damage_of(
        self, world: World, outcome: Outcome, dice: Dice, who: str, budget: Budget
    ) -> attack.Damage | None:
        if not (parts := self._damage_rolls):
            return None
        node = attack.summed([Labelled(part.node, edge=part.edge).ready() for part in parts])
        numbers = checks.numbers(node, self.attacker(world), world.rulings)
        dealt = attack.damage(node, outcome, numbers, dice, who, budget)
        within(dealt.amount, tr("Damage"), 0, LARGEST_COUNT)
        return dealt

    def _doubt(self, world: World) -> Doubt | None:
        deals = bool(self.deals or self.rolls[1:])
        for blow in self._blows(world, self.standing()):
            target = blow.target
            is_judged = blow.outcome or (not blow.rolled and blow.key in self.verdicts)
            if blow.defence is None and not is_judged:
                return Doubt(about="hit", key=blow.key, target=target.id)
            may_hurt = deals and (blow.hits or not blow.rolled)
            has_no_health = not health.counter(target, world.rulings)
            if may_hurt and has_no_health and target.id not in self.counters:
                return Doubt(about="counter", key=blow.key, target=target.id)
        return None

    def _land(self, world: World, ledger: Ledger, blow: Blow) -> None:
        target, group = blow.target, holders.of(blow.target)
        own = health.counter(target, world.rulings)
        name = own or self.counters.get(target.id)
        if not (name and blow.damage):
            return
        ledger.make_counter(group, name, world.rulings, maximum=True)
        ledger.add(group, name, Fraction(-blow.damage.amount))
        purse = ledger.purse(group.each[0])
        name = purse.spelt(name) or name
        numbers = f"{term(name)} {ledger.shown(group, name)}"
        down = health.is_down(target.updated(purse=purse), world.rulings) and tr("down")
        if not target.private:
            blow.state = dots(numbers, down)
            return
        blow.numbers = numbers
        if not health.counter(target.updated(purse=purse), world.rulings):
            blow.state = counters.in_brief(purse, hidden=True)
        else:
            blow.state = down or (tr("hurt") if blow.damage.amount else "")

    def _report(self, world: World, blows: list[Blow]) -> Report:
        sheet = self.attacker(world)
        aimed = aiming.aimed(self.rolls[0], sheet, world.rulings)
        # A chance gives away both sides' numbers, and a line can be kept from players for one NPC.
        for blow in blows[:_MOST_CHANCES]:
            is_safe = blow.target.private or not (sheet and sheet.private)
            if blow.defence is not None and is_safe and not aimed.own_die:
                odds = chances(aimed.against(blow.defence), world.simulator())
                blow.chance = odds.success if odds else None
        return attack_cards.report(blows, sheet, self.label)


def one_attack(rolls: tuple[Expression, ...]) -> tuple[Expression, ...]:
    """Refuse anything but an attack roll, and perhaps its damage."""
    if len(rolls) > 2 or not all(map(_is_damage, rolls[1:])):
        raise Refusal(
            tr("An attack is one roll, or that and its damage, like: 1d20+5; 1d8+3 + 1d6.")
        )
    return rolls


def read_damage(request: Request, typed: str, sheet: Sheet | None) -> Expression:
    """Read what a hit deals."""
    first, *others = typed_dice.read(request, typed, sheet)
    if others or not _is_damage(first):
        raise Refusal(tr("Damage is one roll, like: 1d8+3 + 1d6."))
    return first


def _is_damage(roll: Expression) -> bool:
    return not (roll.on_check or isinstance(roll.node, Comparison))


def _label(request: Request, setup: Attack, sheet: Sheet | None) -> str:
    """The macro that the dice begin with, if any."""
    typed = setup.dice.strip('"').casefold()
    begun = (
        name for name in typed_dice.macros(request, sheet) if typed.startswith(name.casefold())
    )
    return max(begun, key=len, default="")


def _trial(world: World) -> Dice:
    return RandomDice(world.simulator())
