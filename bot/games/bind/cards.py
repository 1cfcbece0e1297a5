"""BIND's rolls, told before and after the dice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from bot.cards import checks, signs
from bot.cards.phrases import (
    Squads,
    absent,
    by_squad,
    dots,
    percent,
    roll_call,
    span,
    succeed,
    to_succeed,
    working,
)
from bot.model.report import Line, Report
from rules.bind import TIED, Check, GroupRoll, Member, Share, Team
from rules.check import Rolled
from rules.language import tr, tr_n
from rules.notation.odds import Exact
from rules.numbers import mixed, signed, written

_SMALLEST_SHOWN = Fraction(1, 64)


def group_preview(members: Sequence[Member], weakest: Check, squads: Squads) -> Report:
    """An open group roll."""
    headline, outlook = _outlook(weakest)
    lines = [outlook]
    for label, group in by_squad([member.name for member in members], members, squads):
        scores = [member.score for member in group]
        totals = [score.total for score in scores]
        told = dots(span(totals, sign=True), weakest.score.total in totals and tr("weakest"))
        lines.append(Line(label, told, absent(*scores), sign=signs.MEMBER))
    return Report(headline=headline, lines=tuple(lines), details=(outlook, *map(_score, members)))


def group_result(roll: GroupRoll, squads: Squads) -> Report:
    """A group roll: how each member did, and whose total counted."""
    names, lowest = [member.name for member in roll.members], roll.lowest
    pairs = list(zip(names, roll.rolls, strict=True))
    who = roll_call([name for name, own in pairs if own.total == lowest.total], squads, 3)
    top = replace(
        _rolled(tr("The group"), lowest), small=tr("The lowest total counts: {names}", names=who)
    )
    lines = [_own(label, rolls) for label, rolls in by_squad(names, roll.rolls, squads)]
    full = [replace(_rolled(name, own), small=checks.working(own), of=name) for name, own in pairs]
    return _told(lowest, (top, *lines), (top, *full))


def team_preview(team: Team, check: Check | None, squads: Squads) -> Report:
    """An open team roll. With no check, only the sum is asked for."""
    headline, top = tr("Team score {score}", score=written(team.score)), []
    if check:
        chance, outlook = _outlook(check)
        headline, top = chance, [replace(outlook, text=dots(headline, outlook.text))]
    return Report(
        headline=headline,
        lines=(*top, *_shares(team, squads)),
        details=(*top, *_shares_in_full(team)),
    )


def team_result(team: Team, rolled: Rolled | None, squads: Squads) -> Report:
    """A team roll: each member's share, and who adds nothing."""
    if rolled is None:
        return team_preview(team, None, squads)
    top = _rolled(tr("The team"), rolled)
    return _told(rolled, (top, *_shares(team, squads)), (top, *_shares_in_full(team)))


def _told(rolled: Rolled, lines: tuple[Line, ...], details: tuple[Line, ...]) -> Report:
    outcome = rolled.outcome
    return Report(
        headline=outcome.worded(), lines=lines, details=details, tone=checks.tone(outcome)
    )


def _outlook(check: Check) -> tuple[str, Line]:
    odds = check.odds(Exact())
    tie = odds.outcomes.get(TIED)
    told = dots(check.aim(), tie and tr("{chance} to tie", chance=percent(tie)))
    return to_succeed(odds.success), Line(text=told, sign=signs.bar(odds.success))


def _rolled(name: str, rolled: Rolled) -> Line:
    return Line(name, checks.dice(rolled), sign=checks.sign(rolled.outcome))


def _own(label: str, rolls: Sequence[Rolled]) -> Line:
    total = tr("total {total}", total=span(int(own.total or 0) for own in rolls))
    small = absent(*(own.score for own in rolls))
    outcome, *others = {own.outcome for own in rolls}
    if not others:
        return Line(label, dots(outcome.worded(), total), small, sign=checks.sign(outcome))
    won = sum(own.outcome.succeeded for own in rolls)
    return Line(
        label, dots(succeed(won, len(rolls)), total), small, sign=signs.tally(won, len(rolls))
    )


def _score(member: Member) -> Line:
    score = member.score
    return Line(member.name, signed(score.total), working(score), of=member.name, sign=signs.MEMBER)


def _shares(team: Team, squads: Squads) -> Iterator[Line]:
    for label, shares in by_squad(
        [share.member.name for share in team.shares], team.shares, squads
    ):
        idle = sum(not share.adds for share in shares)
        small = dots(
            0 < idle < len(shares)
            and tr_n("nothing from {n} of them", "nothing from {n} of them", idle),
            absent(*(share.member.score for share in shares)),
        )
        yield Line(label, _adds(shares), small, sign=signs.MEMBER)


def _shares_in_full(team: Team) -> Iterator[Line]:
    for share in team.shares:
        counts = _SMALLEST_SHOWN <= share.weight < 1 and tr(
            "counts {share}", share=mixed(share.weight)
        )
        name = share.member.name
        yield Line(name, _adds([share]), dots(working(share.member.score), counts), of=name)


def _adds(shares: Sequence[Share]) -> str:
    adds = sum((share.adds for share in shares), Fraction())
    if not adds:
        return tr_n("adds nothing", "add nothing", len(shares))
    if abs(adds) < _SMALLEST_SHOWN:
        amount = tr("next to nothing")
    elif adds.denominator <= 1 / _SMALLEST_SHOWN:
        amount = mixed(adds)
    else:
        amount = tr("about {number:.2f}", number=float(adds))
    return tr_n("adds {amount}", "add {amount}", len(shares), amount=amount)
