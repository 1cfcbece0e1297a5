"""BIND's rolls, told before and after the dice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from bot.cards import signs
from bot.cards.phrases import (
    Squads,
    absent,
    by_squad,
    dots,
    percent,
    roll_call,
    rolls,
    span,
    succeed,
    to_succeed,
    working,
)
from bot.model.report import Line, Report, Tone
from rules.bind import Check, GroupRoll, Member, Outcome, Share, Target, Team
from rules.language import tr, tr_n
from rules.numbers import mixed, signed, written

_TONES = {Outcome.SUCCESS: Tone.GOOD, Outcome.TIE: Tone.PLAIN, Outcome.FAILURE: Tone.BAD}
_SIGNS = {Outcome.SUCCESS: signs.SUCCESS, Outcome.TIE: signs.EVEN, Outcome.FAILURE: signs.FAILURE}
_SMALLEST_SHOWN = Fraction(1, 64)


def check_preview(member: Member, target: Target) -> Report:
    """One character's check, yet to be rolled."""
    headline, outlook = _outlook(member.score.total, target)
    return Report(headline=headline, lines=(outlook, _score(member)))


def check_result(member: Member, check: Check) -> Report:
    """One character's check."""
    line = replace(_rolled(member.name, check), small=working(member.score), of=member.name)
    headline = f"{member.name}: {tr(check.outcome)}"
    return Report(headline=headline, lines=(line,), tone=_TONES[check.outcome])


def group_preview(
    members: Sequence[Member], weakest: int, target: Target, squads: Squads
) -> Report:
    """An open group roll."""
    headline, outlook = _outlook(weakest, target)
    lines = [outlook]
    for label, group in by_squad([member.name for member in members], members, squads):
        scores = [member.score.total for member in group]
        told = dots(span(scores, sign=True), weakest in scores and tr("weakest"))
        lines.append(Line(label, told, absent(*(it.score for it in group)), sign=signs.MEMBER))
    return Report(headline=headline, lines=tuple(lines), details=(outlook, *map(_score, members)))


def group_result(roll: GroupRoll, squads: Squads) -> Report:
    """A group roll: how each member did, and whose total counted."""
    check, pairs = roll.check, list(zip(roll.members, roll.checks, strict=True))
    lowest = roll_call([it.name for it, own in pairs if own.total == check.total], squads, 3)
    top = replace(
        _rolled(tr("The group"), check), small=tr("The lowest total counts: {names}", names=lowest)
    )
    lines = [_own(*group) for group in by_squad([it.name for it in roll.members], pairs, squads)]
    full = [
        replace(_rolled(it.name, own), small=working(it.score), of=it.name) for it, own in pairs
    ]
    return _told(check, (top, *lines), (top, *full))


def team_preview(team: Team, target: Target | None, squads: Squads) -> Report:
    """An open team roll. With no target, only the sum is asked for."""
    headline, top = tr("Team score {score}", score=written(team.score)), []
    if target:
        chance, outlook = _outlook(team.score, target)
        headline, top = chance, [replace(outlook, text=dots(headline, outlook.text))]
    return Report(
        headline=headline,
        lines=(*top, *_shares(team, squads)),
        details=(*top, *_shares_in_full(team)),
    )


def team_result(team: Team, check: Check | None, squads: Squads) -> Report:
    """A team roll: each member's share, and who adds nothing."""
    if check is None:
        return team_preview(team, None, squads)
    top = _rolled(tr("The team"), check)
    return _told(check, (top, *_shares(team, squads)), (top, *_shares_in_full(team)))


def _told(check: Check, lines: tuple[Line, ...], details: tuple[Line, ...]) -> Report:
    return Report(
        headline=tr(check.outcome), lines=lines, details=details, tone=_TONES[check.outcome]
    )


def _outlook(score: int, target: Target) -> tuple[str, Line]:
    odds = target.odds(score)
    tie = odds[Outcome.TIE] and tr("{chance} to tie", chance=percent(odds[Outcome.TIE]))
    told = dots(tr("TN {tn}", tn=written(target.tn)), tie)
    return to_succeed(odds[Outcome.SUCCESS]), Line(text=told, sign=signs.bar(odds[Outcome.SUCCESS]))


def rolled(check: Check) -> str:
    """The dice, the score and the TN."""
    added = f"{'−' if check.score < 0 else '+'} {abs(check.score)}"
    dice = f"{rolls([' + '.join(map(str, check.faces))])} {added} = {written(check.total)}"
    return tr("{dice} against TN {tn}", dice=dice, tn=written(check.target.tn))


def _rolled(name: str, check: Check) -> Line:
    return Line(name, rolled(check), sign=_SIGNS[check.outcome])


def _own(label: str, group: Sequence[tuple[Member, Check]]) -> Line:
    total = tr("total {total}", total=span(own.total for _, own in group))
    small = absent(*(member.score for member, _ in group))
    if len(outcomes := {own.outcome for _, own in group}) == 1:
        [outcome] = outcomes
        return Line(label, dots(tr(outcome), total), small, sign=_SIGNS[outcome])
    won = sum(own.outcome is Outcome.SUCCESS for _, own in group)
    return Line(
        label, dots(succeed(won, len(group)), total), small, sign=signs.tally(won, len(group))
    )


def _score(member: Member) -> Line:
    score = member.score
    return Line(member.name, signed(score.total), working(score), of=member.name, sign=signs.MEMBER)


def _shares(team: Team, squads: Squads) -> Iterator[Line]:
    for label, shares in by_squad([it.member.name for it in team.shares], team.shares, squads):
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
