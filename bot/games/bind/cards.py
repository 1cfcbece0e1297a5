"""BIND's rolls, told before and after the dice."""

from collections.abc import Sequence
from fractions import Fraction

from bot.cards.phrases import Squads, absent, by_squad, dots, percent, roll_call, span, working
from bot.model.report import Line, Report, Tone
from rules.bind import Check, GroupRoll, Member, Outcome, Share, Target, Team
from rules.numbers import mixed, signed, written

_TONES = {Outcome.SUCCESS: Tone.GOOD, Outcome.TIE: Tone.PLAIN, Outcome.FAILURE: Tone.BAD}
_SMALLEST_SHOWN = Fraction(1, 64)


def check_preview(member: Member, target: Target) -> Report:
    """One character's check, yet to be rolled."""
    return Report(headline=_outlook(member.score.total, target), lines=(_score(member),))


def check_result(member: Member, check: Check) -> Report:
    """One character's check."""
    line = Line(text=_rolled(check), small=working(member.score), of=member.name)
    return Report(
        headline=f"{member.name}: {check.outcome}", lines=(line,), tone=_TONES[check.outcome]
    )


def group_preview(
    members: Sequence[Member], weakest: int, target: Target, squads: Squads
) -> Report:
    """An open group roll."""
    lines = []
    for label, group in by_squad([member.name for member in members], members, squads):
        scores = [member.score.total for member in group]
        told = dots(span(scores, sign=True), weakest in scores and "weakest")
        lines.append(Line(label, told, _small(group), of=group[0].name))
    return Report(
        headline=_outlook(weakest, target), lines=tuple(lines), details=tuple(map(_score, members))
    )


def group_result(roll: GroupRoll, squads: Squads) -> Report:
    """A group roll: everyone's total, and whose counted."""
    check, pairs = roll.check, list(zip(roll.members, roll.checks, strict=True))
    lowest = roll_call(
        [member.name for member, own in pairs if own.total == check.total], squads, 3
    )
    top = Line(text=f"The dice show {_faces(check)}. The lowest total counts: {lowest}")
    lines = [
        Line(
            label,
            span(own.total for _, own in group),
            _small([member for member, _ in group]),
            of=group[0][0].name,
        )
        for label, group in by_squad([it.name for it in roll.members], pairs, squads)
    ]
    full = [
        Line(member.name, _rolled(own), working(member.score), of=member.name)
        for member, own in pairs
    ]
    return _told(check, (top, *lines), (top, *full))


def team_preview(team: Team, target: Target | None, squads: Squads) -> Report:
    """An open team roll. With no target, only the sum is asked for."""
    total = f"Team score {written(team.score)}"
    headline = dots(target and _outlook(team.score, target), total)
    return Report(headline=headline, lines=_shares(team, squads), details=_shares(team, {}))


def team_result(team: Team, check: Check | None, squads: Squads) -> Report:
    """A team roll: each member's share, and who adds nothing."""
    if check is None:
        return team_preview(team, None, squads)
    top = Line(text=f"Team score {written(team.score)}. {_rolled(check)}")
    return _told(check, (top, *_shares(team, squads)), (top, *_shares(team, {})))


def _told(check: Check, lines: tuple[Line, ...], details: tuple[Line, ...]) -> Report:
    headline = f"{check.outcome}: {_against(check)}"
    return Report(headline=headline, lines=lines, details=details, tone=_TONES[check.outcome])


def _outlook(score: int, target: Target) -> str:
    odds = target.odds(score)
    tie = f", {percent(odds[Outcome.TIE])} to tie" if odds[Outcome.TIE] else ""
    return f"{percent(odds[Outcome.SUCCESS])} to succeed{tie} at TN {written(target.tn)}"


def _faces(check: Check) -> str:
    return " + ".join(map(str, check.faces))


def _rolled(check: Check) -> str:
    added = f"{'−' if check.score < 0 else '+'} {abs(check.score)}"
    return f"Rolls ({_faces(check)}) {added} = {_against(check)}"


def _against(check: Check) -> str:
    return f"{written(check.total)} against TN {written(check.target.tn)}"


def _score(member: Member) -> Line:
    return Line(member.name, signed(member.score.total), working(member.score), of=member.name)


def _small(group: Sequence[Member]) -> str:
    return absent(*(member.score for member in group)) if group[1:] else working(group[0].score)


def _shares(team: Team, squads: Squads) -> tuple[Line, ...]:
    groups = by_squad([share.member.name for share in team.shares], team.shares, squads)
    return tuple(_share(label, shares) for label, shares in groups)


def _share(label: str, shares: Sequence[Share]) -> Line:
    adds = sum((share.adds for share in shares), Fraction())
    amount = "nothing" if not adds else "next to nothing"
    if abs(adds) >= _SMALLEST_SHOWN:
        amount = (
            mixed(adds) if adds.denominator <= 1 / _SMALLEST_SHOWN else f"about {float(adds):.2f}"
        )
    if shares[1:]:
        idle = sum(not share.adds for share in shares)
        return Line(label, f"add {amount}", f"nothing from {idle} of them" if adds and idle else "")
    share = shares[0]
    weight = f"counts {mixed(share.weight)}" if _SMALLEST_SHOWN <= share.weight < 1 else ""
    return Line(
        label, f"adds {amount}", dots(working(share.member.score), weight), of=share.member.name
    )
