"""YiffieMon Synergy's sheet, groups and settings."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Self

from pydantic import Field

from bot.model.base import Frozen, Id, Number
from bot.model.naming import proper_stat, unquoted
from bot.model.party import MOST_MEMBERS
from bot.model.rulings import Rulings, Setting, choice, one_of
from bot.model.sheet import Sheet, without
from bot.model.thing import Thing
from rules.errors import Refusal, listing
from rules.formula import value_of
from rules.language import term, tr
from rules.names import fold
from rules.numbers import LARGEST, whole, written
from rules.synergy.action import QaOn
from rules.synergy.check import Bands
from rules.synergy.ranks import AVERAGE, Ranks

RANKS = Setting(
    "synergy.ranks", "The ranks, the lowest first", Ranks(), Ranks.parse, worded=Ranks.worded
)
BANDS = Setting(
    "synergy.bands",
    "The shares of the target that give a Critical, a Severe and a Normal Success",
    Bands(),
    Bands.parse,
)
QA_ON = choice("synergy.qa_on", "Which failures QA answers", *QaOn)

_BOK = " BOK"
_Level = Annotated[int, Field(ge=0, le=LARGEST)]


def _quoted_rank(word: str, known: tuple[str, ...]) -> str:
    """A rank in quotes, which the campaign need not have. A usual one may be in translation."""
    if fold(word) not in map(fold, known):
        usual = {fold(term(name)): name for name in RANKS.default.names}
        word = usual.get(fold(word), word)
    with_average = {fold(name): name for name in (word, AVERAGE)}
    return Ranks.parse(", ".join(with_average.values())).names[0]


class SynergySheet(Sheet):
    """For each skill a rank and an EL, and perhaps a BOK level. `stats` holds the ELs."""

    TAG = "synergy"
    GAME = "YiffieMon Synergy"
    CODE = 3
    STAT_FIELDS = frozenset({"stats", "ranks", "bok"})
    # The template is filled from this, and Average is the one rank that every campaign has.
    EXAMPLE = "Cooking Average 5, Cooking BOK 3"
    PLAIN_STATS = False

    ranks: dict[str, str] = Field(default_factory=dict)
    bok: dict[str, Number] = Field(default_factory=dict)

    def rank_in(self, skill: str) -> str | None:
        return next((rank for name, rank in self.ranks.items() if fold(name) == fold(skill)), None)

    @classmethod
    def split(cls, entry: str, rulings: Rulings) -> tuple[str, str]:
        """Part an entry into a skill and its value, which takes in the rank: `Cooking Good 5`."""
        label, value = (
            super().split(entry, rulings) if re.search(r"[\d:=]|none$", entry) else (entry, "")
        )
        words = label.split()
        for rank in sorted(
            {*rulings[RANKS].names, *map(term, rulings[RANKS].names)}, key=len, reverse=True
        ):
            size = len(rank.split())
            if words[size:] and fold("".join(words[-size:])) == fold(rank):
                return " ".join(words[:-size]), f"{rank} {value}".strip()
        return super().split(entry, rulings)

    @classmethod
    def stem(cls, label: str) -> tuple[str, str]:
        return (label[: -len(_BOK)], _BOK) if label.upper().endswith(_BOK) else (label, "")

    def with_stat(self, stat: str, typed: str | None, rulings: Rulings) -> Self:
        skill, bok = self.stem(stat)
        if bok:
            kept = without(self.bok, skill)
            return self.updated(bok=kept if typed is None else kept | {skill: whole(typed, stat)})
        ranks = without(self.ranks, skill)
        if typed is None:
            return super().with_stat(skill, None, rulings).updated(ranks=ranks)
        names = rulings[RANKS].names
        word, number = re.split(r"(?=[-+−–]?\d)|$", typed.strip(), maxsplit=1)
        rank = self.rank_in(skill)
        if unquoted(word) != word.strip():
            rank = _quoted_rank(unquoted(word), names if rank is None else (rank, *names))
        elif word and fold(word) != fold(rank or ""):
            rank = one_of(word, tr("The rank in {skill}", skill=skill), names)
        el = value_of(skill, self.stats)
        if not rank or (not number and el is None):
            raise Refusal(
                tr(
                    "{skill} needs a rank and then an expertise level, as in {example}. The "
                    "ranks are {names}.",
                    skill=skill,
                    example=tr(self.EXAMPLE),
                    names=listing([term(name) for name in names], most=len(names)),
                )
            )
        return (
            super()
            .with_stat(skill, number or str(el), rulings)
            .updated(ranks=ranks | {skill: rank})
        )

    def entries(self) -> dict[str, str]:
        found = {skill: f"{self.ranks[skill]} {el}" for skill, el in super().entries().items()}
        found |= {skill + _BOK: written(level) for skill, level in self.bok.items()}
        return dict(sorted(found.items()))

    def worded(self) -> dict[str, str]:
        ranked = {
            skill: f"{term(rank)} {written(self.stats[skill])}"
            for skill, rank in self.ranks.items()
        }
        return self.entries() | ranked

    def typed(self, rulings: Rulings) -> dict[str, str]:
        """Each skill as it would be typed. A rank that might not be recognised is in quotes."""
        names = rulings[RANKS].names
        sure, taken = set(names) & set(RANKS.default.names), set(map(fold, names))
        typed = self.entries()
        for skill, rank in self.ranks.items():
            # A campaign may have a rank of its own that is spelt like this one's translation.
            word = rank if fold(term(rank)) in taken else term(rank)
            shown = word if rank in sure else f'"{word}"'
            typed[skill] = f"{shown} {written(self.stats[skill])}"
        return typed

    def with_stats_of(self, other: Self) -> Self:
        return self.updated(stats=other.stats, ranks=other.ranks, bok=other.bok)

    def check(self) -> None:
        if self.ranks.keys() != self.stats.keys():
            raise Refusal(
                tr(
                    "Each of {name}'s skills needs both a rank and an expertise level.",
                    name=self.name,
                )
            )
        super().check()
        for skill in self.bok:
            proper_stat(skill)


class Membership(Frozen):
    """A member's levels. They are kept after leaving, so that coming back wins nothing."""

    place: int
    assist: _Level = 0
    qa: _Level = 0
    present: bool = True

    def __str__(self) -> str:
        roles = ((tr("Assist"), self.assist), (tr("QA"), self.qa))
        return listing([f"{role} {n}" for role, n in roles if n]) or tr("no levels")


class Group(Thing):
    """A Synergy Group, which lasts from action to action."""

    TAG = "synergy.group"
    FAMILY = "group"
    HINT = "Form one with /synergy form."
    REFERS_TO = Sheet.FAMILY

    skill: str
    members: dict[Id, Membership] = Field(default_factory=dict)

    def refers(self) -> list[int]:
        """Those who are in it now, in card order."""
        present = (sheet for sheet, member in self.members.items() if member.present)
        return sorted(present, key=lambda sheet: self.members[sheet].place)

    def with_members(self, changed: Mapping[int, Membership]) -> Self:
        return self.updated(members={**self.members, **changed})

    def joined(self, sheets: Iterable[int], *, qa: bool) -> Self:
        """The group with these added at the end. Only a first joining gives a level."""
        last = max((member.place for member in self.members.values()), default=0)
        first = Membership(place=0, assist=int(not qa), qa=int(qa))
        return self.with_members(
            {
                sheet: self.members.get(sheet, first).updated(place=place, present=True)
                for place, sheet in enumerate(sheets, start=last + 1)
            }
        )

    def facts(self, things: Mapping[int, Thing]) -> dict[str, str]:
        return {things[sheet].name: str(self.members[sheet]) for sheet in self.refers()}

    def check(self) -> None:
        super().check()
        proper_stat(self.skill)
        if len(self.refers()) > MOST_MEMBERS:
            raise Refusal(
                tr("A group may have {most} members at most. List fewer.", most=MOST_MEMBERS)
            )
