"""A fight of two, and a melee of many pairs."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, cycle, repeat
from typing import Self

from bot.cards.phrases import roll_call
from bot.core.actions import options
from bot.core.actions.kind import ActionKind, Option, Resolution, World
from bot.core.actions.roster import WHO, Roster, member_list, present
from bot.core.prompts import Prompt
from bot.games.zebra import fight_cards as card
from bot.games.zebra import weapons
from bot.games.zebra.model import Arms, ZebraSheet, arms_name
from bot.model.base import FormulaText, Id
from bot.model.party import Seat
from bot.model.report import Line, Report
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.dice import Dice
from rules.errors import Refusal
from rules.formula import Formula
from rules.language import marked, tr
from rules.zebra.fight import Fighter, Side, exchange, pair_off, risks

_FORM = "Arms"
_Listed = Sequence[tuple[ZebraSheet, Formula | None]]


def _weapon(label: str, about: str) -> Option:
    def read(request: Request, setup: ActionKind, typed: str) -> Arms | None:
        return weapons.find(request, typed) if typed else None

    prompt = Prompt(about, weapons.complete)
    return Option(label, prompt, read, lambda world, it: arms_name(it, world.things), form=_FORM)


_ARMS = {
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
    """What fights and melees share: two sides, each with a formula and a weapon."""

    mastery: FormulaText | None = None
    opponent_mastery: FormulaText | None = None
    weapon: Arms | None = None
    opponent_weapon: Arms | None = None
    direct: bool = False
    exchange: Id = 1

    @property
    def typed(self) -> set[str]:
        """The formulas that the card's footer shows."""
        return {it for it in (self.mastery, self.opponent_mastery) if it}

    def stage(self) -> str:
        return tr("exchange {number}", number=self.exchange)

    def renewed(self, request: Request) -> Self:
        return self.updated(exchange=1)

    @abstractmethod
    def sides(self, world: World) -> tuple[_Listed, _Listed]:
        """Those who can fight, each with any formula of their own."""

    @abstractmethod
    def side_ids(self) -> Sequence[Sequence[int | None]]:
        """Everyone on each side, whether or not they can fight."""

    def weapon_ids(self) -> list[int]:
        return [each for each in (self.weapon, self.opponent_weapon) if isinstance(each, int)]

    def remarks(self, world: World) -> Iterator[Line]:
        yield from super().remarks(world)
        disarmed: dict[str, list[str]] = {}
        for side, ids in enumerate(self.side_ids()):
            for sheet in (world.get(ZebraSheet, each, even_gone=True) for each in ids):
                held = (self.weapon, self.opponent_weapon)[side] or sheet.weapon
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
        """For the next exchange. The sheets remember their weapons, and may take up others."""
        return self.updated(weapon=None, opponent_weapon=None, exchange=self.exchange + 1)

    def fighters(self, world: World, side: int) -> list[Fighter]:
        """One side's fighters, but for any who have no formula yet."""
        given = (self.weapon, self.opponent_weapon)[side]
        return [
            Fighter(
                it.label,
                it.stats,
                formula,
                it.skulls,
                weapons.tracked(world, given or it.weapon),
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
                armed = sheet.updated(
                    weapon=(self.weapon, self.opponent_weapon)[side] or sheet.weapon
                )
                if pair:
                    crossed = pair[side].skulls.crossed if pair[side].taken else sheet.crossed
                    armed = armed.updated(
                        crossed=crossed, fights_with=str(pair[side].fighter.formula)
                    )
                changed.append(armed)
        return changed

    def _formulas(self, world: World) -> tuple[_Listed, _Listed]:
        """Each fighter's formula. An opponent with none takes that of whoever they face."""

        def known(listed: _Listed, given: str | None) -> _Listed:
            texts = (given or sheet.fights_with for sheet, _ in listed)
            return [
                (sheet, own or (Formula.of(text) if text else None))
                for (sheet, own), text in zip(listed, texts, strict=True)
            ]

        ours, theirs = map(known, self.sides(world), (self.mastery, self.opponent_mastery))
        shared = Formula.of(self.mastery) if self.mastery else None
        faced = cycle([shared or formula for _, formula in ours] or [shared])
        return ours, [(it, own or other) for (it, own), other in zip(theirs, faced, strict=False)]


class Fight(Clash):
    """One exchange between two."""

    TAG = "zebra.fight"
    TITLE = "Fight"
    OPTIONS = {
        "opponent": replace(
            options.character(
                "Opponent",
                "A character, or a stand-in like: Guard (Strength 5)",
                "Fighters",
                ZebraSheet,
            ),
            required=True,
        ),
        "character": options.character(
            "Character", "The first side. Default: your active character", "Fighters", ZebraSheet
        ),
        **_ARMS,
    }

    character: Id | None = None
    opponent: Id | None = None

    def stage(self) -> str:
        return super().stage() if self.exchange > 1 else ""

    def things(self) -> Iterable[int | None]:
        return (self.character, self.opponent, *self.weapon_ids())

    def side_ids(self) -> Sequence[Sequence[int | None]]:
        return [self.character], [self.opponent]

    def sides(self, world: World) -> tuple[_Listed, _Listed]:
        one, other = world.get(ZebraSheet, self.character), world.get(ZebraSheet, self.opponent)
        if one.id == other.id:
            raise Refusal(tr("{name} cannot fight themself. Name another opponent.", name=one.name))
        for sheet in (one, other):
            _refuse_if_out(sheet)
        return [(one, None)], [(other, None)]

    def missing(self, world: World) -> Iterable[str]:
        return self.unready(world)

    def preview(self, world: World) -> Report:
        if any(self.unready(world)):
            return card.unready(([side[0][0].name] for side in self.sides(world)), world.squads)
        [one], [other] = self.fighters(world, 0), self.fighters(world, 1)
        return card.preview(risks(one, other, direct=self.direct), self.typed)

    def resolve(self, world: World, dice: Dice) -> Resolution:
        [one], [other] = self.fighters(world, 0), self.fighters(world, 1)
        pair = exchange(one, other, dice, direct=self.direct)
        return Resolution(card.result(pair, self.typed), self.after(world, [pair]))

    def again(self, world: World) -> Self | None:
        both = (world.get(Sheet, each, even_gone=True) for each in (self.character, self.opponent))
        return None if any(sheet.out for sheet in both) else self.rearmed()


class Melee(Clash, Roster):
    """Many pairs under one confirmation. `pairs` are those that its card last showed."""

    TAG = "zebra.melee"
    TITLE = "Melee"
    SHEET = ZebraSheet
    LISTS = {**Roster.LISTS, "opponents": marked("Add opponents")}
    OPTIONS = {
        "members": member_list("Members", WHO, ZebraSheet),
        "opponents": replace(
            member_list("Opponents", "The other side, like: Guard x30 (Dexterity 5)", ZebraSheet),
            required=True,
        ),
        **_ARMS,
    }

    opponents: tuple[Seat, ...] = ()
    pairs: tuple[tuple[Id, Id], ...] = ()

    def things(self) -> Iterable[int | None]:
        return (*self.seated, *self.weapon_ids())

    def side_ids(self) -> Sequence[Sequence[int | None]]:
        return [[seat.sheet for seat in side] for side in (self.members, self.opponents)]

    def arranged(self, world: World) -> Self:
        """Pairs who both stand stay together, and the rest pair off after them."""
        standing = [{sheet.id for sheet, _ in side} for side in self.sides(world)]
        kept = (pair for pair in self.pairs if pair[0] in standing[0] and pair[1] in standing[1])
        places = {sheet: place for place, pair in enumerate(kept) for sheet in pair}
        members, opponents = (
            tuple(sorted(side, key=lambda seat: places.get(seat.sheet, len(places))))
            for side in (self.members, self.opponents)
        )
        ordered = self.updated(members=members, opponents=opponents)
        faced = zip(*ordered.sides(world), strict=False)
        return ordered.updated(pairs=tuple((one.id, other.id) for (one, _), (other, _) in faced))

    def stats_used(self) -> Iterable[str]:
        return Formula.of(self.mastery or "").stats

    def sides(self, world: World) -> tuple[_Listed, _Listed]:
        return present(world, ZebraSheet, self.members, None), present(
            world, ZebraSheet, self.opponents, None
        )

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        world = self.world(request, 0)
        ours = {seat.sheet for seat in self.members}
        for seat in self.seats:
            if not (sheet := world.get(Sheet, seat.sheet)).squad:
                _refuse_if_out(sheet)
        if both := [world.things[it.sheet].name for it in self.opponents if it.sheet in ours]:
            raise Refusal(tr("{both} cannot be on both sides. List them once.", both=both[0]))
        return super().completed(request, typed)

    def missing(self, world: World) -> Iterator[str]:
        yield from super().missing(world)
        if not self.sides(world)[1]:
            yield tr("No opponent is left standing. Add some under Manage, or cancel.")
        yield from self.unready(world)

    def preview(self, world: World) -> Report:
        if any(self.unready(world)):
            names = ([sheet.name for sheet, _ in side] for side in self.sides(world))
            return card.unready(names, world.squads)
        pairs, waiting = pair_off(self.fighters(world, 0), self.fighters(world, 1))
        odds = [risks(one, other, direct=self.direct) for one, other in pairs]
        return card.melee_preview(odds, waiting, world.squads, self.typed)

    def resolve(self, world: World, dice: Dice) -> Resolution:
        sides = self.fighters(world, 0), self.fighters(world, 1)
        pairs, _ = pair_off(*sides)
        fought = [exchange(one, other, dice, direct=self.direct) for one, other in pairs]
        report = card.melee_result(fought, sides, world.squads, self.typed)
        return Resolution(report, self.after(world, fought))

    def again(self, world: World) -> Self | None:
        listed = tuple(zip(*self.side_ids(), strict=False))
        down = [it for it in self.seated if world.get(Sheet, it, even_gone=True).out]
        left = self.updated(pairs=self.pairs or listed).without(down)
        return left.rearmed() if left.members and left.opponents else None


def _refuse_if_out(sheet: Sheet) -> None:
    if sheet.out:
        raise Refusal(
            tr(
                "{name} is {out} and cannot fight. Name someone else.",
                name=sheet.name,
                out=sheet.out,
            )
        )
