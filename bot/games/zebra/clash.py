"""What fights, melees and battles share: sides, each with a formula and a weapon."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, cycle, repeat
from typing import Self

from bot.cards.phrases import roll_call
from bot.core import lists, stand_ins
from bot.core.actions import options
from bot.core.actions.kind import ActionKind
from bot.core.actions.option import Option, Picks
from bot.core.actions.wording import against
from bot.core.actions.world import World
from bot.core.prompts import Prompt
from bot.games.zebra import weapons
from bot.games.zebra.model import OUTSIDE_THE_RULES, Arms, ZebraSheet, arms_name
from bot.model.base import FormulaText, Id
from bot.model.party import Seat
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.errors import Refusal
from rules.formula import Formula
from rules.language import term, tr
from rules.names import fold
from rules.zebra.fight import Fighter, Side

_FORM = "Arms"
THE_OTHER_SIDE = "The other side, like: Guard x8 (Dexterity 5, Sabre). Default: added on the card"
Listed = Sequence[tuple[ZebraSheet, Formula | None]]


def _weapon(label: str, about: str) -> Option:
    def read(request: Request, setup: ActionKind, typed: str) -> Arms | None:
        return weapons.find(request, typed) if typed else None

    prompt = Prompt(about, weapons.complete)
    picks = Picks(lambda request, _: {name: term(name) for name in weapons.every(request)})
    return Option(
        label,
        prompt,
        read,
        lambda world, arms: arms_name(arms, world.things),
        form=_FORM,
        picks=picks,
    )


ARMS = {
    "mastery": options.formula(
        "Mastery", "Like: Dexterity + Fencing. Default: the last one used", _FORM, ZebraSheet
    ),
    "opponent_mastery": options.seldom(
        options.formula(
            "Opponent's Mastery",
            "Their formula. Default: the last one they used, or else the same as mastery",
            _FORM,
            ZebraSheet,
        )
    ),
    "weapon": _weapon(
        "Weapon", "The first side's weapon. Default: the last one used, or bare hands"
    ),
    "opponent_weapon": _weapon(
        "Opponent's weapon", "Their weapon. Default: the last one used, or bare hands"
    ),
    "direct": options.flag(
        "Direct", "A direct opposition, yes or no: own + 10 - the other's. Default: no", _FORM
    ),
}


class Clash(ActionKind):
    """The base of a fight and a melee.

    Attributes:
        own_arms: The stand-ins whose brackets named a weapon, which their side's does not replace.
    """

    UNREAD = OUTSIDE_THE_RULES

    mastery: FormulaText | None = None
    opponent_mastery: FormulaText | None = None
    weapon: Arms | None = None
    opponent_weapon: Arms | None = None
    direct: bool = False
    exchange: Id = 1
    own_arms: tuple[Id, ...] = ()

    @property
    def typed(self) -> set[str]:
        """The formulas that the card's footer shows."""
        return {formula for formula in (self.mastery, self.opponent_mastery) if formula}

    def stage(self) -> str:
        return tr("exchange {number}", number=self.exchange)

    def renewed(self, request: Request) -> Self:
        return self.updated(exchange=1)

    @abstractmethod
    def sides(self, world: World) -> Sequence[Listed]:
        """Those who can fight, each with any formula of their own."""

    @abstractmethod
    def side_ids(self) -> Sequence[Sequence[int | None]]:
        """Everyone on each side, whether or not they can fight."""

    def held(self, side: int, sheet: ZebraSheet) -> Arms | None:
        """The weapon that someone fights with."""
        given = (self.weapon, self.opponent_weapon)[side]
        if sheet.id in self.own_arms:
            return sheet.weapon or given
        return given or sheet.weapon

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        own = armed_in_brackets(request, World.load(request, self.things()), typed)
        return super().completed(request, typed).updated(own_arms=own)

    def with_sheets(self, others: Mapping[int, int]) -> Self:
        return (
            super()
            .with_sheets(others)
            .updated(own_arms=tuple(others.get(key, key) for key in self.own_arms))
        )

    def weapon_ids(self) -> list[int]:
        return [each for each in (self.weapon, self.opponent_weapon) if isinstance(each, int)]

    def remarks(self, world: World) -> Iterator[Line]:
        yield from super().remarks(world)
        sides = [
            [world.get(ZebraSheet, key, even_gone=True) for key in ids] for ids in self.side_ids()
        ]
        yield from disarmed(world, sides, self.held)

    def unready(self, world: World) -> Iterator[str]:
        listed = chain.from_iterable(self._formulas(world))
        return no_mastery(world, [sheet.name for sheet, formula in listed if not formula])

    def rearmed(self) -> Self:
        """The setup of the next exchange, with weapons left to what the sheets remember."""
        return self.updated(weapon=None, opponent_weapon=None, exchange=self.exchange + 1)

    def fighters(self, world: World, side: int) -> list[Fighter]:
        """One side's fighters, but for any who have no formula yet."""
        return [
            fighter(world, sheet, formula, self.held(side, sheet), sheet.modifier)
            for sheet, formula in self._formulas(world)[side]
            if formula
        ]

    def after(self, world: World, pairs: Sequence[tuple[Side, Side]]) -> list[ZebraSheet]:
        """The fighters' sheets: wounded, and remembering what they fought with."""
        changed = []
        for side, listed in enumerate(self.sides(world)):
            for (sheet, _), pair in zip(listed, chain(pairs, repeat(None)), strict=False):
                armed = sheet.updated(weapon=self.held(side, sheet))
                if pair:
                    crossed = pair[side].skulls.crossed if pair[side].taken else sheet.crossed
                    armed = armed.updated(
                        crossed=crossed, fights_with=str(pair[side].fighter.formula)
                    )
                changed.append(armed)
        return changed

    def _formulas(self, world: World) -> Sequence[Listed]:
        return formulas(self.sides(world), self.mastery, self.opponent_mastery)


def formulas(sides: Sequence[Listed], mastery: str | None, opponents: str | None) -> list[Listed]:
    """Each fighter's formula. An opponent with none takes that of whoever they face."""

    def known(listed: Listed, given: str | None) -> Listed:
        texts = [given or sheet.fights_with for sheet, _ in listed]
        read = {text: Formula.of(text) for text in set(texts) if text}
        return [
            (sheet, own or read.get(text or ""))
            for (sheet, own), text in zip(listed, texts, strict=True)
        ]

    ours, *others = map(known, sides, (mastery, opponents, None, None))
    shared = Formula.of(mastery) if mastery else None
    faced = cycle([shared or formula for _, formula in ours] or [shared])
    theirs = (
        [(sheet, own or other) for (sheet, own), other in zip(side, faced, strict=False)]
        for side in others
    )
    return [ours, *theirs]


def fighter(
    world: World, sheet: ZebraSheet, formula: Formula, arms: Arms | None, carried: int
) -> Fighter:
    """A sheet as the rules of a fight take it."""
    weapon = weapons.tracked(world, arms)
    return Fighter(sheet.label, sheet.stats, formula, sheet.skulls, weapon, carried)


def armed_in_brackets(request: Request, world: World, typed: Mapping[str, str]) -> tuple[int, ...]:
    """The stand-ins whose brackets named a weapon, which their side's does not replace."""
    options = ("character", "opponent", "members", "opponents")
    listed = ",".join(typed.get(option, "") for option in options)
    readings = (lists.readings(entry)[-1] for entry in lists.entries(listed))
    armed = {
        fold(reading.name)
        for reading in readings
        if reading.bracket and stand_ins.gear(request, ZebraSheet, reading.bracket)[0]
    }
    sheets = (thing for thing in world.things.values() if isinstance(thing, Sheet))
    return tuple(
        sheet.id for sheet in sheets if armed & {fold(sheet.name), fold(sheet.squad or "")}
    )


def disarmed(
    world: World,
    sides: Sequence[Sequence[ZebraSheet]],
    held: Callable[[int, ZebraSheet], Arms | None],
) -> Iterator[Line]:
    """Name those whose weapon has been deleted."""
    by_weapon: dict[str, list[str]] = {}
    for side, sheets in enumerate(sides):
        for sheet in sheets:
            arms = held(side, sheet)
            if isinstance(arms, int) and world.things[arms].gone:
                by_weapon.setdefault(world.things[arms].name, []).append(sheet.name)
    for weapon, names in by_weapon.items():
        who = roll_call(names, world.squads)
        text = tr(
            "⚠️ {weapon} has been deleted, so it is bare hands for {who}.", weapon=weapon, who=who
        )
        yield Line(text=text, gap=True)


def no_mastery(world: World, names: Sequence[str]) -> Iterator[str]:
    """What a card waits for, if any fighters have no formula."""
    if names:
        who = roll_call(names, world.squads)
        yield tr("No Mastery is known for {who}. Pick one under Set up.", who=who)


def no_opponent(listed: Sequence[Seat]) -> str:
    """What a card waits for, if nobody of the other side stands."""
    if listed:
        return tr("No opponent is left standing. Add some under Manage, or cancel.")
    return tr("There is no opponent yet. Add some under Set up.")


def opposed(mastery: str | None, opponents: str | None) -> str:
    """Both sides' formulas, for a title."""
    ours, theirs = (Formula.of(formula or "").worded() for formula in (mastery, opponents))
    return against(ours, "" if theirs == ours else theirs)


def refuse_if_out(sheet: Sheet) -> None:
    """Refuse someone who cannot fight."""
    if sheet.out:
        raise Refusal(
            tr(
                "{name} is {out} and cannot fight. Name someone else.",
                name=sheet.name,
                out=sheet.out,
            )
        )


def require_apart(world: World, members: Sequence[Seat], opponents: Sequence[Seat]) -> None:
    """Refuse two lists with someone on both, or with a character who is down."""
    for seat in (*members, *opponents):
        if not (sheet := world.get(Sheet, seat.sheet)).squad:
            refuse_if_out(sheet)
    ours = {seat.sheet for seat in members}
    if both := [world.things[seat.sheet].name for seat in opponents if seat.sheet in ours]:
        raise Refusal(tr("{name} cannot be on both sides. List them once.", name=both[0]))
