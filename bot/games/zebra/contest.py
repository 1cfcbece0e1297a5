"""A contest, and its card."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Self

from bot.cards import signs
from bot.cards.phrases import absent, dots, percent, roll_call, working
from bot.core.actions import options
from bot.core.actions.kind import Resolution, World
from bot.core.actions.roster import Roster, member_list, present
from bot.games.zebra.check_cards import at_mastery, carried, explained, rolled, sign
from bot.games.zebra.clash import require_apart
from bot.games.zebra.model import ZebraSheet
from bot.games.zebra.series import Round
from bot.model.base import FormulaText, Id, Number
from bot.model.party import Seat
from bot.model.report import Line, Report
from bot.store.request import Request
from rules.dice import Dice
from rules.formula import Formula
from rules.language import marked, tr
from rules.zebra import contest
from rules.zebra.group import Member

_FORM = "Numbers"


class Contest(Round):
    """Two sides, and with `first_to` the rounds that each has won so far."""

    TAG = "zebra.contest"
    TITLE = "Contest"
    LISTS = {**Roster.LISTS, "opponents": marked("Add opponents")}
    OPTIONS = {
        "members": member_list(
            "Members", "The first side. Default: your active character", ZebraSheet
        ),
        "opponents": replace(member_list("Opponents", "The other side", ZebraSheet), required=True),
        "mastery": replace(
            options.formula("Mastery", "Like: Strength", _FORM, ZebraSheet), required=True
        ),
        "opponent_mastery": options.formula(
            "Opponent's Mastery", "Default: the same", _FORM, ZebraSheet
        ),
        "direct": options.flag(
            "Direct", "Own + 10 - the other's. Default: only for a side of several", _FORM
        ),
        "first_to": options.number("First to", "How many wins it takes. Default: 1", _FORM, 1, 100),
    }

    opponents: tuple[Seat, ...] = ()
    mastery: FormulaText | None = None
    opponent_mastery: FormulaText | None = None
    direct: bool = False
    first_to: Number | None = None
    wins: tuple[Id, Id] = (0, 0)

    def stage(self) -> str:
        return super().stage() if self.first_to else ""

    def things(self) -> Iterable[int | None]:
        return (*self.seated, self.series)

    def stats_used(self) -> Iterable[str]:
        return Formula.of(self.mastery or "").stats

    def completed(self, request: Request, typed: Mapping[str, str]) -> Self:
        require_apart(self.world(request, 0), self.members, self.opponents)
        return super().completed(request, typed)

    def renewed(self, request: Request) -> Self:
        return super().renewed(request).updated(wins=(0, 0))

    def again(self, world: World) -> Self | None:
        return None if self.first_to else super().again(world)

    def missing(self, world: World) -> Iterator[str]:
        yield from super().missing(world)
        yield from self.out_of_turn(world)
        if not self._sides(world)[1]:
            yield tr("No opponent is left standing. Add some under Manage, or cancel.")

    def preview(self, world: World) -> Report:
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
            *self._score(self.wins),
        ]
        headline = (
            tr("Evenly matched")
            if odds[0] == odds[1]
            else tr("The odds favour {name}", name=names[odds[1] > odds[0]])
        )
        return Report(headline=headline, lines=tuple(lines), details=(*lines, *_sums(sides)))

    def resolve(self, world: World, dice: Dice) -> Resolution:
        sides = self._sides(world)
        result, names = (
            contest.contest(contest.masteries(*sides, direct=self.direct), dice),
            _names(sides, world),
        )
        winner = result.winner
        wins = (self.wins[0] + (winner == 0), self.wins[1] + (winner == 1))
        goes_on = max(wins) < (self.first_to or 0)
        headline = tr("It is even")
        if winner is not None:
            headline = (
                tr("A round to {name}", name=names[winner])
                if goes_on
                else tr("Won by {name}", name=names[winner])
            )
        each = list(zip(names, sides, result.checks, strict=True))
        lines = [
            Line(name, tr(it.outcome), dots(rolled(it), _unusual(side)), sign=sign(it))
            for name, side, it in each
        ]
        full = [explained(name, it, "" if side[1:] else side[0].name) for name, side, it in each]
        score = self._score(wins)
        report = Report(
            headline=headline, lines=(*lines, *score), details=(*full, *score, *_sums(sides))
        )
        changed = [self.played(world)] if self.first_to or self.series else []
        return Resolution(report, changed, sequel=self.updated(wins=wins) if goes_on else None)

    def _score(self, wins: Sequence[int]) -> list[Line]:
        told = tr(
            "Score {ours}–{theirs}, first to {most}",
            ours=wins[0],
            theirs=wins[1],
            most=self.first_to,
        )
        return [Line(told, gap=True)] * bool(self.first_to)

    def _sides(self, world: World) -> list[list[Member]]:
        listed = (
            (self.members, self.mastery),
            (self.opponents, self.opponent_mastery or self.mastery),
        )
        return [
            [
                Member(it.label, it.stats, formula, it.modifier)
                for it, formula in present(world, ZebraSheet, *side)
            ]
            for side in listed
        ]


def _names(sides: Sequence[Sequence[Member]], world: World) -> list[str]:
    return [roll_call([it.name for it in side], world.squads, most=3) for side in sides]


def _unusual(side: Sequence[Member]) -> str:
    masteries = [it.mastery() for it in side]
    return dots(carried(*masteries), absent(*masteries))


def _sums(sides: Sequence[Sequence[Member]]) -> list[Line]:
    return [Line(it.name, small=working(it.mastery()), of=it.name) for side in sides for it in side]
