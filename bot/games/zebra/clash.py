"""What fights, melees and battles share: sides, each with a formula and a weapon."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, cycle, repeat
from typing import Self

from bot.cards.phrases import roll_call
from bot.core import lists, stand_ins
from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Option, World
from bot.core.prompts import Prompt
from bot.games.zebra import weapons
from bot.games.zebra.model import Arms, ZebraSheet, arms_name
from bot.model.base import FormulaText, Id
from bot.model.party import Seat
from bot.model.report import Line
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.errors import Refusal
from rules.formula import Formula
from rules.language import tr
from rules.names import fold
from rules.zebra.fight import Fighter, Side

_FORM = "Arms"
Listed = Sequence[tuple[ZebraSheet, Formula | None]]


def _weapon(label: str, about: str) -> Option:
    def read(request: Request, setup: ActionKind, typed: str) -> Arms | None:
        return weapons.find(request, typed) if typed else None

    prompt = Prompt(about, weapons.complete)
    return Option(label, prompt, read, lambda world, it: arms_name(it, world.things), form=_FORM)


ARMS = {
    "mastery": options.formula(
        "Mastery", "Like: Dexterity + Fencing. Default: the last one used", _FORM, ZebraSheet
    ),
    "opponent_mastery": options.formula(
        "Opponent's Mastery",
        "Their formula. Default: the last one they used, or else the same as mastery",
        _FORM,
        ZebraSheet,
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
    """The base of a fight, a melee and a battle.

    Attributes:
        own_arms: The stand-ins whose brackets named a weapon, which their side's does not replace.
    """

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
        return {it for it in (self.mastery, self.opponent_mastery) if it}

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
        given = (self.weapon, self.opponent_weapon, None, None)[side]
        return sheet.weapon or given if sheet.id in self.own_arms else given or sheet.weapon

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        listed = ",".join(
            typed.get(it, "") for it in ("character", "opponent", "members", "opponents")
        )
        readings = (lists.readings(entry)[-1] for entry in lists.entries(listed))
        armed = {
            fold(it.name)
            for it in readings
            if it.bracket and stand_ins.gear(request, ZebraSheet, it.bracket)[0]
        }
        sheets = (it for it in self.world(request, 0).things.values() if isinstance(it, Sheet))
        own = tuple(it.id for it in sheets if armed & {fold(it.name), fold(it.squad or "")})
        return super().completed(request, typed).updated(own_arms=own)

    def with_sheets(self, others: Mapping[int, int]) -> Self:
        return (
            super()
            .with_sheets(others)
            .updated(own_arms=tuple(others.get(it, it) for it in self.own_arms))
        )

    def weapon_ids(self) -> list[int]:
        return [each for each in (self.weapon, self.opponent_weapon) if isinstance(each, int)]

    def remarks(self, world: World) -> Iterator[Line]:
        yield from super().remarks(world)
        yield from self.disarmed(world)

    def disarmed(self, world: World) -> Iterator[Line]:
        """Name those whose weapon has been deleted."""
        disarmed: dict[str, list[str]] = {}
        for side, ids in enumerate(self.side_ids()):
            for sheet in (world.get(ZebraSheet, each, even_gone=True) for each in ids):
                held = self.held(side, sheet)
                if isinstance(held, int) and world.things[held].gone:
                    disarmed.setdefault(world.things[held].name, []).append(sheet.name)
        for weapon, names in disarmed.items():
            who = roll_call(names, world.squads)
            yield Line(
                text=tr(
                    "⚠️ {weapon} has been deleted, so it is bare hands for {who}.",
                    weapon=weapon,
                    who=who,
                ),
                gap=True,
            )

    def unready(self, world: World) -> Iterator[str]:
        if names := [it.name for side in self._formulas(world) for it, its in side if not its]:
            who = roll_call(names, world.squads)
            yield tr(
                "No Mastery is known for {who}. Set one in the Arms form, under Manage.", who=who
            )

    def rearmed(self) -> Self:
        """The setup of the next exchange, with weapons left to what the sheets remember."""
        return self.updated(weapon=None, opponent_weapon=None, exchange=self.exchange + 1)

    def fighters(self, world: World, side: int) -> list[Fighter]:
        """One side's fighters, but for any who have no formula yet."""
        return [
            Fighter(
                it.label,
                it.stats,
                formula,
                it.skulls,
                weapons.tracked(world, self.held(side, it)),
                it.modifier,
            )
            for it, formula in self._formulas(world)[side]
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
        """Each fighter's formula. An opponent with none takes that of whoever they face."""

        def known(listed: Listed, given: str | None) -> Listed:
            texts = (given or sheet.fights_with for sheet, _ in listed)
            return [
                (sheet, own or (Formula.of(text) if text else None))
                for (sheet, own), text in zip(listed, texts, strict=True)
            ]

        ours, *others = map(
            known, self.sides(world), (self.mastery, self.opponent_mastery, None, None)
        )
        shared = Formula.of(self.mastery) if self.mastery else None
        faced = cycle([shared or formula for _, formula in ours] or [shared])
        return [
            ours,
            *(
                [(it, own or other) for (it, own), other in zip(side, faced, strict=False)]
                for side in others
            ),
        ]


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
    if both := [world.things[it.sheet].name for it in opponents if it.sheet in ours]:
        raise Refusal(tr("{name} cannot be on both sides. List them once.", name=both[0]))
