"""A contest, and its card."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Self

from bot.cards import signs
from bot.cards.phrases import absent, dots, percent, roll_call, working
from bot.core.actions import options
from bot.core.actions.kind import Resolution
from bot.core.actions.roster import Roster, member_list, present
from bot.core.actions.world import World
from bot.games.zebra.check_cards import at_mastery, carried, explained, rolled, sign
from bot.games.zebra.clash import no_opponent, opposed, require_apart
from bot.games.zebra.model import ZebraSheet
from bot.games.zebra.rounds import Round
from bot.games.zebra.series import ContestState, Series
from bot.model.report import Line, Report
from bot.store.request import Request
from rules.dice import Dice
from rules.formula import Formula
from rules.language import marked, tr
from rules.zebra import contest
from rules.zebra.group import Member

_FORM = "Numbers"


class Contest(Round, ContestState):
    """A contest, or with `first_to` one round of it."""

    TAG = "zebra.contest"
    TITLE = "Contest"
    LISTS = {**Roster.LISTS, "opponents": marked("Add opponents")}
    OPTIONS = {
        "members": member_list(
            "Members", "The first side. Default: your active character", ZebraSheet
        ),
        "opponents": member_list(
            "Opponents", "The other side. Default: added on the card", ZebraSheet
        ),
        "mastery": replace(
            options.formula(
                "Mastery", "Like: Strength. Default: picked from a menu", _FORM, ZebraSheet
            ),
            required=True,
        ),
        "opponent_mastery": options.formula(
            "Opponent's Mastery", "Default: the same", _FORM, ZebraSheet
        ),
        "direct": options.flag(
            "Direct", "Own + 10 - the other's. Default: only for a side of several", _FORM
        ),
        "first_to": options.number("First to", "How many wins it takes. Default: 1", _FORM, 1, 100),
    }

    @classmethod
    def state_in(cls, series: Series) -> ContestState | None:
        return series.contest

    def stage(self) -> str:
        return super().stage() if self.first_to or self.round > 1 else ""

    def things(self) -> Iterable[int | None]:
        return (*self.seated, self.series)

    def stats_used(self) -> Iterable[str]:
        return Formula.of(self.mastery or "").stats

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        require_apart(World.load(request, self.things()), self.members, self.opponents)
        return super().completed(request, typed)

    def renewed(self, request: Request) -> Self:
        return super().renewed(request).updated(wins=(0, 0))

    def again(self, world: World) -> Self | None:
        return None if self.first_to or self.series else super().again(world)

    def missing(self, world: World) -> Iterator[str]:
        yield from self.out_of_turn(world)
        if self._champion(self.wins) is None:
            yield from super().missing(world)
            if not self._sides(world)[1]:
                yield no_opponent(self.opponents)

    def subject(self, world: World) -> str:
        return opposed(self.mastery, self.opponent_mastery)

    def preview(self, world: World) -> Report:
        if decided := self._decided(world):
            return decided
        sides = self._sides(world)
        if not all(sides):
            return Report()
        at, names = contest.masteries(*sides, direct=self.direct), _names(sides, world)
        odds = contest.odds(at)
        lines = [
            Line(
                name,
                tr("{chance} to win", chance=percent(odds[place])),
                dots(at_mastery([at[place].total]), _unusual(sides[place])),
                sign=signs.bar(odds[place]),
            )
            for place, name in enumerate(names)
        ]
        lines += [
            Line(
                text=tr("{chance} that it is even", chance=percent(odds[None])),
                sign=signs.bar(odds[None]),
            ),
            *self._score(world, self.wins),
        ]
        headline = (
            tr("Evenly matched")
            if odds[0] == odds[1]
            else tr("The odds favour {name}", name=names[odds[1] > odds[0]])
        )
        return Report(headline=headline, lines=tuple(lines), details=(*lines, *_sums(sides)))

    def resolve(self, world: World, dice: Dice) -> Resolution:
        if decided := self._decided(world):
            return Resolution(decided, [self._played(world, self.wins, over=True)])
        sides = self._sides(world)
        result = contest.contest(contest.masteries(*sides, direct=self.direct), dice)
        names, winner = _names(sides, world), result.winner
        wins = (self.wins[0] + (winner == 0), self.wins[1] + (winner == 1))
        champion = self._champion(wins)
        if champion is not None:
            headline = tr("Won by {name}", name=names[champion])
        elif winner is not None:
            headline = tr("A round to {name}", name=names[winner])
        else:
            headline = tr("It is even")
        lines, full = [], []
        for name, side, check in zip(names, sides, result.checks, strict=True):
            small = dots(rolled(check), _unusual(side))
            lines.append(Line(name, tr(check.outcome), small, sign=sign(check)))
            full.append(explained(name, check, "" if side[1:] else side[0].name))
        score = self._score(world, wins)
        report = Report(
            headline=headline, lines=(*lines, *score), details=(*full, *score, *_sums(sides))
        )
        if not (self.first_to or self.series):
            return Resolution(report)
        over = champion is not None or not self.first_to
        return Resolution(report, [self._played(world, wins, over=over)])

    def _champion(self, wins: tuple[int, int]) -> int | None:
        return contest.champion(wins, self.first_to or 1)

    def _decided(self, world: World) -> Report | None:
        """The result without any dice, if `first_to` has been lowered to what the leader has."""
        if (champion := self._champion(self.wins)) is None:
            return None
        headline = tr("Won by {name}", name=self._side_names(world)[champion])
        return Report(headline=headline, lines=tuple(self._score(world, self.wins)))

    def _side_names(self, world: World) -> list[str]:
        sides = (
            [world.things[seat.sheet].name for seat in seats]
            for seats in (self.members, self.opponents)
        )
        return [roll_call(names, world.squads, most=3) for names in sides]

    def _played(self, world: World, wins: tuple[int, int], *, over: bool) -> Series:
        state = {name: getattr(self, name) for name in ContestState.model_fields}
        after = ContestState().updated(**state).updated(wins=wins)
        return self.played(world, over=over).updated(contest=after)

    def _score(self, world: World, wins: tuple[int, int]) -> list[Line]:
        if not self.first_to:
            return []
        score = (
            tr("{label}: {value}", label=name, value=won)
            for name, won in zip(self._side_names(world), wins, strict=True)
        )
        return [Line(dots(*score), small=tr("first to {most}", most=self.first_to), gap=True)]

    def _sides(self, world: World) -> list[list[Member]]:
        listed = (
            (self.members, self.mastery),
            (self.opponents, self.opponent_mastery or self.mastery),
        )
        return [
            [
                Member(sheet.label, sheet.stats, formula, sheet.modifier)
                for sheet, formula in present(world, ZebraSheet, seats, shared)
            ]
            for seats, shared in listed
        ]


def _names(sides: Sequence[Sequence[Member]], world: World) -> list[str]:
    return [roll_call([member.name for member in side], world.squads, most=3) for side in sides]


def _unusual(side: Sequence[Member]) -> str:
    masteries = [member.mastery() for member in side]
    return dots(carried(*masteries), absent(*masteries))


def _sums(sides: Sequence[Sequence[Member]]) -> list[Line]:
    return [
        Line(member.name, small=working(member.mastery()), of=member.name)
        for side in sides
        for member in side
    ]
