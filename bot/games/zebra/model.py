"""Zebra Island's sheet, weapons and settings."""

from collections.abc import Iterable, Iterator, Mapping, Set
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field

from bot.cards.phrases import dots
from bot.games.zebra import wound_cards
from bot.games.zebra.check_cards import earned
from bot.model.base import FormulaText, Frozen, Id, Number, Tally
from bot.model.report import Line
from bot.model.rulings import Rulings, Setting
from bot.model.scene import SHARED
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from rules.errors import Refusal, quote
from rules.formula import Formula
from rules.language import term, tr
from rules.names import fold
from rules.numbers import fraction, mixed, signed, whole
from rules.zebra import battle, mastery
from rules.zebra.table import CoordinationTable
from rules.zebra.weapons import BARE_HANDS, WEAPONS, Weapon
from rules.zebra.wounds import LEVELS, Skulls

TABLE = Setting(
    "zebra.table",
    "The coordination table: three modifiers for each outcome, the best first",
    CoordinationTable(),
    CoordinationTable.parse,
)

OUTNUMBERED = Setting(
    "zebra.outnumbered",
    "What each attacker beyond the first takes from a fighter's Mastery in a battle",
    battle.OUTNUMBERED,
    lambda typed: whole(typed, "zebra.outnumbered", 0, 20),
)
OUTSIDE_THE_RULES = frozenset({"fame", "purse", "conditions", "macros", "notes"})
"""What a sheet has that makes no difference to a group action or a fight."""
LONGEST_ROW = 10
_Count = Annotated[int, Field(ge=0, le=LONGEST_ROW)]
_Row = Annotated[int, Field(ge=1, le=LONGEST_ROW)]

Arms = Id | str
"""A weapon: the id of one of the campaign's, or the name of one of the game's."""


class OwnWeapon(Thing):
    """A weapon that a campaign has added."""

    TAG = "zebra.weapon"
    FAMILY = "weapon"
    HINT = "/weapon list shows them all, and a GM can add one with /weapon add."

    level: int
    skulls: int
    hand: bool = True

    @property
    def weapon(self) -> Weapon:
        return Weapon(self.name, self.level, self.skulls, self.hand)

    def facts(self, things: Mapping[int, Thing]) -> dict[str, str]:
        return {
            tr("level"): signed(self.level),
            term("Skulls"): signed(self.skulls),
            tr("hand weapon"): term("yes") if self.hand else term("no"),
        }

    def check(self) -> None:
        super().check()
        if fold(self.weapon.name) in map(fold, WEAPONS):
            raise Refusal(
                tr(
                    "{name} is one of the game's weapons. Choose another name.",
                    name=quote(self.name),
                )
            )


def arms_name(arms: Arms, things: Mapping[int, Thing]) -> str:
    """A weapon's name. One that has been deleted leaves bare hands."""
    if isinstance(arms, str):
        return term(arms)
    return term(BARE_HANDS.name) if things[arms].gone else things[arms].name


class Carried(Frozen):
    """A modifier that lasts until the scene ends, and the action that gave it."""

    modifier: Number
    action: Id
    scene: Id = Field(default=SHARED, exclude_if=lambda scene: scene == SHARED)

    def __str__(self) -> str:
        return tr("{modifier} from #{number}", modifier=signed(self.modifier), number=self.action)


class ZebraSheet(Sheet):
    """A pirate, or whoever crosses one.

    Attributes:
        rows: The Skulls in each row, if a GM has set them.
        weapon: What they last fought with.
        fights_with: The formula that they last fought with.
    """

    TAG = "zebra"
    GAME = "Zebra Island"
    CODE = 0
    STATS = mastery.CHARACTERISTICS + mastery.SKILLS
    REQUIRED = mastery.CHARACTERISTICS
    ALIASES = mastery.ALIASES
    SYNONYMS = {**mastery.FRENCH, "Renommée": "Fame", "Crânes": "Skulls"}
    EXTRAS = ("Fame", "Skulls")
    EARNED = ("Fame",)
    REFERS_TO = OwnWeapon.FAMILY
    EXAMPLE = "Strength 7, Nerve 6, Command 5"
    TALLIES = {"Fame": "fame"}

    fame: Tally = Fraction(0)
    carried: Carried | None = None
    rows: tuple[_Row, _Row, _Row, _Row] | None = None
    crossed: tuple[_Count, _Count, _Count, _Count] = (0, 0, 0, 0)
    dead: bool = False
    weapon: Arms | None = None
    fights_with: FormulaText | None = None

    @property
    def modifier(self) -> int:
        return self.carried.modifier if self.carried else 0

    @property
    def skulls(self) -> Skulls:
        rows = self.rows or Skulls.of(self.stats).rows
        return Skulls(rows, tuple(map(min, rows, self.crossed)))

    @property
    def out(self) -> str | None:
        down = any(self.crossed) and self.skulls.left_as_dead
        return super().out or (tr("dead") if self.dead else tr("left as dead") if down else None)

    @property
    def in_scene(self) -> bool:
        return super().in_scene or self.carried is not None

    @property
    def scene_id(self) -> int:
        return self.carried.scene if self.carried and not self.squad else self.scene

    @classmethod
    def limits(cls, stat: str) -> tuple[int, int]:
        return mastery.limits(stat)

    def with_stat(self, stat: str, typed: str | None, rulings: Rulings) -> Self:
        if stat == "Fame":
            return self.updated(fame=fraction("0" if typed is None else typed, term(stat)))
        if stat == "Skulls":
            return self.updated(rows=None if typed is None else _rows(typed))
        return super().with_stat(stat, typed, rulings)

    def extras(self) -> dict[str, str]:
        found = {
            "Fame": mixed(self.fame) if self.fame else "",
            "Skulls": "/".join(map(str, self.rows or ())),
        }
        return {name: value for name, value in found.items() if value}

    def with_stats_of(self, other: Self) -> Self:
        return self.updated(
            stats=other.stats,
            rows=other.rows or self.rows,
            weapon=other.weapon or self.weapon,
            fights_with=other.fights_with or self.fights_with,
        )

    def after_scene(self) -> Self:
        return super().after_scene().updated(carried=None)

    def needs_gm(self, after: Self) -> str | None:
        if (after.fame, after.rows) != (self.fame, self.rows):
            return tr("Only a GM may set Fame or Skulls.")
        constitution = self.stats.get("Constitution") != after.stats.get("Constitution")
        if any(self.crossed) and (after.gone or constitution):
            return tr("Only a GM may delete a wounded character, or change their Constitution.")
        return None

    def refers(self) -> Iterable[int]:
        return [self.weapon] if isinstance(self.weapon, int) else []

    def state(self, things: Mapping[int, Thing]) -> Iterator[Line]:
        if self.fame:
            yield Line(term("Fame"), mixed(self.fame))
        if self.modifier:
            yield Line(tr("Carries"), tr("{modifier}, until the scene ends", modifier=self.carried))
        if self.weapon or self.fights_with:
            yield Line(
                tr("Fights with"), arms_name(self.weapon or BARE_HANDS.name, things), self._formula
            )
        yield Line(term("Skulls"), self.out or "", gap=True)
        yield from wound_cards.rows(self.skulls)

    def brief(self) -> str:
        return dots(self.out, wound_cards.in_brief(self.skulls), earned(self.fame))

    def facts_of(self, fields: Set[str], things: Mapping[int, Thing]) -> dict[str, str]:
        facts, none = super().facts_of(fields, things), tr("none")
        if "fame" in fields:
            facts[term("Fame")] = mixed(self.fame)
        if "carried" in fields:
            facts[term("modifier")] = str(self.carried or none)
        if fields & {"crossed", "rows", "dead", "stats"}:
            rows = "/".join(map(str, self.rows or ()))
            facts[tr("Skulls crossed")] = "/".join(map(str, self.crossed))
            facts[tr("Skulls to a row")] = rows or tr("by Constitution")
            facts[tr("condition")] = self.out or tr("standing")
        if "weapon" in fields:
            facts[tr("weapon")] = arms_name(self.weapon, things) if self.weapon else none
        if "fights_with" in fields:
            facts[tr("fighting Mastery")] = self._formula or none
        return facts

    @property
    def _formula(self) -> str:
        return Formula.of(self.fights_with).worded() if self.fights_with else ""

    def check(self) -> None:
        super().check()
        if isinstance(self.weapon, str) and self.weapon not in WEAPONS:
            raise Refusal(
                tr(
                    "{name}'s weapon, {weapon}, is not one of the game's.",
                    name=self.name,
                    weapon=quote(self.weapon),
                )
            )


def _rows(typed: str) -> tuple[int, ...]:
    """Read `4`, or `4/4/3/2` for rows that differ."""
    rows = [whole(each, tr("The Skulls in a row"), 1, LONGEST_ROW) for each in typed.split("/")]
    if len(rows) not in {1, len(LEVELS)}:
        raise Refusal(
            tr("Type one number for all four rows, as in Skulls 3, or four: Skulls 4/4/3/2.")
        )
    return tuple(rows * (len(LEVELS) // len(rows)))
