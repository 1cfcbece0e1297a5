"""Gifts and splits, as actions: so a GM can be asked to confirm one, and an undone one says so."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from bot.cards import counters
from bot.cards.phrases import dots, roll_call
from bot.core.actions.kind import ActionKind, Resolution
from bot.core.actions.world import World
from bot.core.holders import Holder, Holders
from bot.core.ledger import Ledger, NoRoom, for_the_gm
from bot.model.base import Frozen, Id, Snowflake, Tally
from bot.model.report import Line, Report
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from rules.dice import Dice
from rules.errors import Refusal, listing
from rules.language import term, tr, tr_n
from rules.numbers import mixed


class Hands(Frozen):
    """Who gives or takes: a thing, or some `parts` of it, such as a fleet's ships."""

    thing: Id
    parts: Annotated[tuple[str, ...], Field(min_length=1)] = ("",)
    spread: bool = False
    share: Annotated[Tally, Field(gt=0)] = Fraction(1)

    @classmethod
    def of(cls, group: Holders, share: Fraction = Fraction(1)) -> "Hands":
        parts = tuple(holder.part for holder in group.each)
        return cls(thing=group.thing, parts=parts, spread=group.spread, share=share)

    def holders(self, world: World) -> Holders:
        return self.of_thing(world.get(Thing, self.thing, even_gone=True))

    def of_thing(self, thing: Thing) -> Holders:
        """The holders, given their thing as it now is."""
        if set(self.parts) - thing.purses().keys():
            raise Refusal(tr("{name} has changed meanwhile. Start again.", name=thing.shown_name))
        name = thing.shown_name if self.spread else self.parts[0] or thing.shown_name
        return Holders(name, [Holder(thing.id, part) for part in self.parts], self.spread)


class Handed(Frozen):
    """An amount of one counter.

    Attributes:
        rolled: Any dice that gave it, in words.
        was_stat: If some have a stat of that name, whether the counter that it becomes has a
            maximum.
    """

    name: str
    size: Tally
    rolled: str = ""
    was_stat: bool | None = None


class Gift(ActionKind):
    """Amounts go from one holder to others, whole or not at all.

    Its open card reads nothing of those who take, so it tells nothing of an NPC's counters.

    Attributes:
        offered: A player gave it, and a GM has to confirm it. Its card names everyone.
        deletes: The giver is then deleted, if it is still this player's.
    """

    TAG = "gift"
    TITLE = "Gift"
    COMMON = ()
    SAVED = False
    NAMES_NPCS = False

    giver: Hands = Hands(thing=0)
    takers: tuple[Hands, ...] = ()
    amounts: tuple[Handed, ...] = ()
    offered: bool = False
    deletes: Snowflake | None = None

    def things(self) -> list[int]:
        return [hands.thing for hands in (self.giver, *self.takers)]

    def players(self, world: World) -> Iterable[int]:
        return ()

    def missing(self, world: World) -> Iterable[str]:
        if gone := [world.things[key].name for key in self.things() if world.things[key].gone]:
            return [tr("Gone since: {names}. Cancel this card.", names=listing(gone))]
        if self.deletes and world.things[self.giver.thing].owner != self.deletes:
            return [tr("It is no longer theirs to delete. Cancel this card.")]
        try:
            self.require_enough(world)
        except Refusal as lack:
            giver = world.things.get(self.giver.thing)
            hidden = giver is not None and giver.private
            return [tr("The giver no longer has that much.") if hidden else str(lack)]
        return []

    def require_enough(self, world: World) -> None:
        """Refuse more than the giver has."""
        ledger, giver = Ledger(world.things), self.giver.holders(world)
        for amount in self.amounts:
            self._make_counters(ledger, world, amount, [giver])
            ledger.require(giver, amount.name, amount.size)
            ledger.add(giver, amount.name, -amount.size)

    def preview(self, world: World) -> Report:
        giver = self.giver.holders(world)
        lines = [Line(small=self.dice())] if self.dice() else []
        if len({hands.share for hands in self.takers}) > 1 and self._names_everyone(world):
            lines += (
                Line(hands.holders(world).name, tr("share: {share}", share=mixed(hands.share)))
                for hands in self.takers
            )
        lines += (
            Line(text=tr("{name} becomes a counter wherever it is a stat.", name=amount.name))
            for amount in self.amounts
            if amount.was_stat is not None
        )
        if self.deletes:
            lines.append(Line(text=tr("{name} is then deleted.", name=giver.name)))
        return Report(headline=self._headline(world), lines=tuple(lines))

    def resolve(self, world: World, dice: Dice) -> Resolution:
        ledger = self.worked_out(world)
        lines, changed = list(self._told(world, ledger)), ledger.changed()
        if self.deletes:
            lines.append(
                Line(
                    text=tr_n(
                        "{names} is deleted.",
                        "{names} are deleted.",
                        1,
                        names=self.giver.holders(world).name,
                    )
                )
            )
            changed = [
                thing.updated(gone=True) if thing.id == self.giver.thing else thing
                for thing in changed
            ]
        return Resolution(Report(headline=self._headline(world), lines=tuple(lines)), changed)

    def dice(self) -> str:
        """The dice that gave its amounts, in words."""
        return dots(*(f"{term(each.name)} {each.rolled}" for each in self.amounts if each.rolled))

    def worked_out(self, world: World) -> Ledger:
        """The ledger after every amount has been handed over."""
        ledger, giver = Ledger(world.things), self.giver.holders(world)
        takers = [(hands.holders(world), hands.share) for hands in self.takers]
        for amount in self.amounts:
            self._make_counters(ledger, world, amount, [giver, *(group for group, _ in takers)])
            ledger.require(giver, amount.name, amount.size)
            try:
                ledger.move(giver, takers, amount.name, amount.size)
            except NoRoom as full:
                if not (self.offered and ledger.thing(full.taker).private):
                    raise
                # A ✅ is answered in public, so this does not say what is in the way.
                why = tr(
                    "{name} cannot take that, so nothing was moved. GM: look at their sheet, or "
                    "cancel the card.",
                    name=full.taker.name,
                )
                raise Refusal(why) from None
        return ledger

    def _make_counters(
        self, ledger: Ledger, world: World, amount: Handed, groups: Iterable[Holders]
    ) -> None:
        if amount.was_stat is None:
            return
        for group in groups:
            thing = ledger.thing(group)
            # A player was asked about no NPC's stats.
            unasked = self.offered and thing.private
            if isinstance(thing, Sheet) and thing.may_count(amount.name) and not unasked:
                ledger.make_counter(group, amount.name, world.rulings, maximum=amount.was_stat)

    def _told(self, world: World, ledger: Ledger) -> Iterator[Line]:
        if rolled := self.dice():
            yield Line(small=rolled)
        for row in ledger.rows:
            thing = world.things[row.thing]
            yield for_the_gm(row, thing.name) if thing.private else row.line

    def _names_everyone(self, world: World) -> bool:
        """Whether the card may say who gives what to whom. A GM's dealings with an NPC are not."""
        return self.offered or not any(world.things[key].private for key in self.things())

    def _headline(self, world: World) -> str:
        if not self._names_everyone(world):
            return listing([term(amount.name) for amount in self.amounts])
        sizes = [f"{term(amount.name)} {counters.exact(amount.size)}" for amount in self.amounts]
        takers = [hands.holders(world).name for hands in self.takers]
        return tr(
            "{amounts} from {giver} to {takers}",
            amounts=listing(sizes, most=4),
            giver=self.giver.holders(world).name,
            takers=roll_call(takers, world.squads, most=4),
        )


class Split(Gift):
    """A gift to several, by their shares."""

    TAG = "split"
    TITLE = "Split"
