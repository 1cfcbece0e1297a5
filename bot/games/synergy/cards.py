"""A Synergy Group, and the story of its action."""

from collections.abc import Iterator, Mapping, Sequence

from bot.cards.phrases import Squads, dots, estimated, percent, roll_call
from bot.games.synergy.model import Group, SynergySheet
from bot.model.report import Line, Report, Tone
from rules.errors import listing
from rules.numbers import signed, written
from rules.odds import Estimate
from rules.synergy.action import HITS, Assist, Levels, Lineup, Member, Offer, Part, Result, Review
from rules.synergy.check import Check, Outcome, Table
from rules.synergy.ranks import AVERAGE, UNTRAINED

_OFFERS = {
    Offer.RESCUE: "is rescued: a Normal Success, {}",
    Offer.CLEAR: "is cleared: no effect",
    Offer.SCOLD: "is scolded, and loses an Assist level",
}


def group(thing: Group, sheets: Mapping[int, SynergySheet]) -> Iterator[Line]:
    """A group's members and their levels. An NPC's rank is left out."""
    yield Line(text=f"A group for {thing.skill}")
    for place, sheet in enumerate(sheets.values()):
        rank = "" if sheet.private else sheet.entries().get(thing.skill, "")
        yield Line(sheet.name, dots(thing.members[sheet.id], rank), gap=not place)
    if len(sheets) < 2:
        yield Line(text="It needs two members. Press Assist or QA to join.", gap=True)


def check_preview(name: str, skill: str, table: Table) -> Report:
    """One character's check, yet to be rolled."""
    line = Line(name, f"{skill}, target {table.target}")
    return Report(headline=f"{percent(table.success_odds())} to succeed", lines=(line,))


def check_result(member: Member, skill: str, check: Check) -> Report:
    """One character's check."""
    line = Line(
        text=f"Rolls {_rolled(check)}, margin {check.margin}",
        small=f"{skill}: {_skill(member)}",
        of=member.name,
    )
    return Report(headline=f"{member.name}: {check.outcome}", lines=(line,), tone=_tone(check))


def preview(
    name: str, lineup: Lineup, odds: Estimate | None, squads: Squads, *, ready: bool
) -> Report:
    """The open card. It gives no targets until it is `ready`, with a DL."""
    leaders = listing([part.member.name for part in lineup.candidates], "or", 3)
    lines = [Line(name, f"will be led by {leaders}")]
    parts = {part.member.name: part for part in (*lineup.assistants, *lineup.reviewers)}
    lines += (
        Line(
            who,
            _roles(it, ready=ready),
            dots(_skill(it.member), it.member.qa and f"BOK {written(it.member.bok)}"),
            of=who,
        )
        for who, it in parts.items()
    )
    lines += _sitting_out(lineup, squads)
    if odds is None:
        return Report(headline="Too large a group for odds" if ready else "", lines=tuple(lines))
    headline = f"{percent(odds.mean)} to succeed"
    if odds.runs:
        headline = f"About {headline}"
        lines.append(Line(small=estimated(odds, f"{odds.margin * 100:.1f} points"), gap=True))
    return Report(headline=headline, lines=tuple(lines))


def result(name: str, outcome: Result, squads: Squads) -> Report:
    """The story in order: the leader, each assist and its QA round, the levels, the last roll."""
    helped, check = outcome.help, outcome.check
    leader = helped.leader.member
    lines = [
        Line(leader.name, f"leads {name}: {helped.why}", _skill(leader), of=leader.name),
        Line(small=f"first check {_rolled(helped.first)}"),
    ]
    lines += _sitting_out(outcome.lineup, squads)
    lines += (line for assist in helped.assists for line in _assist(assist))
    lines += (Line(it.member.name, _levels(it), gap=not n) for n, it in enumerate(outcome.levels))
    sum_up = f"{outcome.roll} becomes {written(check.roll)}" if helped.change else f"{outcome.roll}"
    change = (
        f"{signed(helped.change)} from the group" if helped.change else "no change from the group"
    )
    lines.append(
        Line(leader.name, f"rolls afresh: {sum_up} against {check.target}", change, gap=True)
    )
    headline = f"{check.outcome}: {written(check.roll)} against {check.target}"
    return Report(headline=headline, lines=tuple(lines), tone=_tone(check))


def _tone(check: Check) -> Tone:
    return Tone.GOOD if check.outcome.succeeded else Tone.BAD


def _rolled(check: Check) -> str:
    return f"{check.roll} against {check.target}"


def _skill(member: Member) -> str:
    return f"{member.rank or UNTRAINED}, EL {written(member.el)}"


def _roles(part: Part, *, ready: bool) -> str:
    member = part.member
    assists, reviews = f"Assist {member.assist}", f"QA {member.qa}"
    if ready:
        assists += f", target {part.skill.target}"
        reviews += f", target {part.bok.target}"
    return dots(member.assist and assists, member.qa and reviews)


def _sitting_out(lineup: Lineup, squads: Squads) -> Iterator[Line]:
    reasons: dict[str, Sequence[Member]] = {
        f"being below {AVERAGE} in this skill": lineup.below_average,
        "having no levels": lineup.without_levels,
    }
    for why, members in reasons.items():
        if members:
            yield Line(text=f"Sitting out, {why}: {roll_call([it.name for it in members], squads)}")


def _assist(assist: Assist) -> Iterator[Line]:
    check = assist.check
    effect = (
        signed(assist.change)
        if check.outcome.succeeded or (assist.change and not assist.reviews)
        else ""
    )
    price = "loses an Assist level" if check.outcome is Outcome.BUT_SUCCESS else ""
    small = dots(f"rolls {_rolled(check)}", HITS.get(check.outcome), price)
    yield Line(assist.name, f"assists: {dots(check.outcome, effect)}", small, gap=True)
    yield from map(_review, assist.reviews)
    if assist.reviews:
        unhelped = f"gets no offer: {signed(assist.change) if assist.change else 'no effect'}"
        verdict = _OFFERS.get(assist.offer, unhelped).format(signed(assist.change))
        yield Line(text=f"{assist.name} {verdict}")


def _review(review: Review) -> Line:
    check, extra = review.check, review.extra
    after = "gains an Assist level" if check.outcome is Outcome.CRITICAL_SUCCESS else ""
    if extra:
        harm = signed(review.change) if review.change else "no harm"
        after = f"tries the skill, {_rolled(extra)}: {harm}"
    elif check.outcome is Outcome.CRITICAL_FAILURE:
        after = "loses a QA level"
    offers = f"offers {review.offer.name.lower()}"
    return Line(
        text=f"QA by {review.name}: {check.outcome}",
        small=dots(f"rolls {_rolled(check)}", offers, after),
    )


def _levels(levels: Levels) -> str:
    roles = (("Assist", levels.member.assist, levels.assist), ("QA", levels.member.qa, levels.qa))
    return dots(*(f"{role} level {old} → {new}" for role, old, new in roles if old != new))
