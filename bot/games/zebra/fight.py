"""A fight of two, and a melee of many pairs."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Self

from bot.core.actions import options
from bot.core.actions.kind import Resolution
from bot.core.actions.roster import WHO, Roster, member_list, present
from bot.core.actions.wording import against
from bot.core.actions.world import World
from bot.games.zebra import fight_cards as card
from bot.games.zebra.clash import (
    ARMS,
    THE_OTHER_SIDE,
    Clash,
    Listed,
    armed_in_brackets,
    no_mastery,
    no_opponent,
    opposed,
    refuse_if_out,
    require_apart,
)
from bot.games.zebra.model import ZebraSheet
from bot.model.base import Id
from bot.model.party import Seat
from bot.model.report import Report
from bot.model.sheet import Sheet
from bot.store.request import Request
from rules.dice import Dice
from rules.errors import Refusal
from rules.formula import Formula
from rules.language import marked, tr
from rules.zebra.fight import exchange, pair_off, risks


class Fight(Clash):
    """One exchange between two."""

    TAG = "zebra.fight"
    TITLE = "Fight"
    OPTIONS = {
        "opponent": replace(
            options.someone(
                "Opponent",
                "A character, or a stand-in like: Guard (Strength 5). Default: picked from a menu",
                "Fighters",
                ZebraSheet,
                foe=True,
            ),
            required=True,
        ),
        "character": replace(
            options.character(
                "Character",
                "The first side. Default: your active character",
                "Fighters",
                ZebraSheet,
            ),
            required=True,
        ),
        **ARMS,
    }

    character: Id | None = None
    opponent: Id | None = None

    def stage(self) -> str:
        return super().stage() if self.exchange > 1 else ""

    def things(self) -> Iterable[int | None]:
        return (self.character, self.opponent, *self.weapon_ids())

    def side_ids(self) -> Sequence[Sequence[int | None]]:
        return [self.character], [self.opponent]

    def sides(self, world: World) -> tuple[Listed, Listed]:
        one, other = world.get(ZebraSheet, self.character), world.get(ZebraSheet, self.opponent)
        if one.id == other.id:
            raise Refusal(tr("{name} cannot fight themself. Name another opponent.", name=one.name))
        for sheet in (one, other):
            refuse_if_out(sheet)
        return [(one, None)], [(other, None)]

    def missing(self, world: World) -> Iterable[str]:
        if not self.blanks:
            return self.unready(world)
        chosen = [world.get(ZebraSheet, self.character, even_gone=True)] if self.character else []
        unarmed = [sheet.name for sheet in chosen if not (self.mastery or sheet.fights_with)]
        return [*super().missing(world), *no_mastery(world, unarmed)]

    def subject(self, world: World) -> str:
        one, other = (world.things[side[0] or 0].name for side in self.side_ids())
        return against(one, other)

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
        "opponents": member_list("Opponents", THE_OTHER_SIDE, ZebraSheet),
        **ARMS,
    }

    opponents: tuple[Seat, ...] = ()
    pairs: tuple[tuple[Id, Id], ...] = ()

    def things(self) -> Iterable[int | None]:
        return (*self.seated, *self.weapon_ids())

    def side_ids(self) -> Sequence[Sequence[int | None]]:
        return [[seat.sheet for seat in side] for side in (self.members, self.opponents)]

    def arranged(self, world: World) -> Self:
        """Pair the fighters off. Pairs who both stand stay together, and come first."""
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

    @property
    def awaits_formula(self) -> bool:
        return not self.mastery

    def stats_used(self) -> Iterable[str]:
        return Formula.of(self.mastery or "").stats

    def sides(self, world: World) -> tuple[Listed, Listed]:
        return present(world, ZebraSheet, self.members, None), present(
            world, ZebraSheet, self.opponents, None
        )

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        require_apart(World.load(request, self.things()), self.members, self.opponents)
        return super().completed(request, typed)

    def after_adding(self, request: Request, side: str, added: Collection[int], typed: str) -> Self:
        armed = armed_in_brackets(request, World.load(request, added), {side: typed})
        return self.updated(own_arms=(*self.own_arms, *armed))

    def missing(self, world: World) -> Iterator[str]:
        yield from super().missing(world)
        if not self.sides(world)[1]:
            yield no_opponent(self.opponents)
        yield from self.unready(world)

    def subject(self, world: World) -> str:
        return opposed(self.mastery, self.opponent_mastery)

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
        down = [key for key in self.seated if world.get(Sheet, key, even_gone=True).out]
        left = self.updated(pairs=self.pairs or listed).without(down)
        return left.rearmed() if left.members and left.opponents else None
