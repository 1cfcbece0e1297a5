"""A Synergy Group, and the story of its action."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.cards import checks, signs
from bot.cards.phrases import (
    Squads,
    about,
    against,
    by_squad,
    dots,
    estimated,
    percent,
    roll_call,
    span,
    succeed,
    to_succeed,
)
from bot.games.synergy.model import Group, Membership, SynergySheet
from bot.model.report import Line, Report, Tone
from rules.language import marked, term, tr
from rules.numbers import signed, written
from rules.odds import Estimate
from rules.synergy.action import (
    HITS,
    Assist,
    Levels,
    Lineup,
    Member,
    Offer,
    Part,
    Result,
    Review,
)
from rules.synergy.check import RUNGS, Check, Outcome, Table
from rules.synergy.ranks import UNTRAINED

_OFFERS = {
    Offer.RESCUE: marked("would turn the failure into a success"),
    Offer.CLEAR: marked("would make the failure harmless"),
    Offer.SCOLD: marked("would make it harmless, at the cost of an Assist level"),
    Offer.NOTHING: marked("is no help"),
}
_VERDICTS = {
    Offer.RESCUE: marked("QA turns it into a Normal Success"),
    Offer.CLEAR: marked("QA makes it harmless"),
    Offer.SCOLD: marked("QA makes it harmless, with a scolding"),
    Offer.NOTHING: marked("QA cannot help"),
}


def group(thing: Group, sheets: Mapping[int, SynergySheet]) -> Iterator[Line]:
    """A group's members and their levels. An NPC's rank is left out."""
    yield Line(text=tr("A group for {skill}", skill=thing.skill))
    for sheet in sheets.values():
        rank = "" if sheet.private else sheet.worded().get(thing.skill, "")
        yield Line(sheet.name, dots(thing.members[sheet.id], rank), sign=signs.MEMBER)
    if len(sheets) < 2:
        yield Line(text=tr("It needs two members. Press Assist or QA to join."), gap=True)


def preview(
    name: str, lineup: Lineup, odds: Estimate | None, squads: Squads, *, ready: bool
) -> Report:
    """The open card. It gives no targets until it is `ready`, with a difficulty."""
    leaders = roll_call([part.member.name for part in lineup.candidates], squads, 3, "or")
    led = about(
        name, tr("{group} will be led by {names}", group=name, names=leaders), sign=signs.LEADER
    )
    parts = {part.member.name: part for part in (*lineup.assistants, *lineup.reviewers)}
    groups = by_squad(list(parts), list(parts.values()), squads)
    lines = [
        led,
        *(Line(label, _roles(squad, ready=ready), sign=signs.MEMBER) for label, squad in groups),
    ]
    full = [led, *(_part_in_full(part, ready=ready) for part in parts.values())]
    out = list(_sitting_out(lineup, squads))
    headline = tr("Too large a group for odds") if ready else ""
    if odds:
        headline = to_succeed(odds.mean)
    if odds and odds.runs:
        headline = tr("About {chance} to succeed", chance=percent(odds.mean))
        margin = tr("{points:.1f} points", points=odds.margin * 100)
        full.append(Line(small=estimated(odds, margin), gap=True))
    return Report(headline=headline, lines=(*lines, *out), details=(*full, *out))


def result(name: str, outcome: Result, squads: Squads) -> Report:
    """The leader's roll, what each assistant added to it, and the levels that changed."""
    helped, check = outcome.help, outcome.check
    leader = helped.leader.member
    small = tr("no change from the group")
    if helped.change:
        text = (
            marked("the group takes {amount} off")
            if helped.change < 0
            else marked("the group adds {amount}")
        )
        small = tr(text, amount=abs(helped.change))
    faces = f"{outcome.roll} → {written(check.roll)}" if helped.change else outcome.roll
    top = Line(leader.name, against([faces], check.target), small, sign=signs.LEADER)
    groups = by_squad([assist.name for assist in helped.assists], helped.assists, squads)
    rows = [
        _squad(label, squad) if squad[1:] else _assist(squad[0], outcome.lineup)
        for label, squad in groups
    ]
    levels = [
        Line(gained.member.name, _levels(gained), gap=not n)
        for n, gained in enumerate(outcome.levels)
    ]
    out = list(_sitting_out(outcome.lineup, squads))

    why = tr("{name} leads {group}: {why}", name=leader.name, group=name, why=tr(helped.why))
    full = [
        about(leader.name, why, small=_skill(leader), of=leader.name),
        Line(small=tr("first check {dice}", dice=_rolled(helped.first))),
    ]
    for assist in helped.assists:
        full += [replace(_assist(assist, outcome.lineup), gap=True), *map(_review, assist.reviews)]
    return Report(
        headline=tr(check.outcome),
        lines=(top, *rows, *out, *levels),
        details=(*full, *out, *levels, replace(top, gap=True)),
        tone=_tone(check),
    )


def _tone(check: Check) -> Tone:
    return checks.tone(RUNGS[check.outcome])


def _sign(check: Check) -> str:
    return checks.sign(RUNGS[check.outcome])


def _rolled(check: Check) -> str:
    return against([check.roll], check.target)


def _needs(*tables: Table) -> str:
    return tr("needs {target} or less", target=span(table.target for table in tables))


def _skill(member: Member) -> str:
    return tr(
        "{rank}, expertise {level}", rank=term(member.rank or UNTRAINED), level=written(member.el)
    )


def _roles(parts: Sequence[Part], *, ready: bool) -> str:
    assists = [part.skill for part in parts if part.member.assist]
    reviews = [part.bok for part in parts if part.member.qa]
    roles = {tr("Assist"): assists, tr("QA"): reviews}
    return dots(
        *(
            f"{role}, {_needs(*tables)}" if ready else role
            for role, tables in roles.items()
            if tables
        )
    )


def _part_in_full(part: Part, *, ready: bool) -> Line:
    member = part.member
    levels = Membership(place=0, assist=member.assist, qa=member.qa)
    small = dots(_skill(member), member.qa and tr("BOK {level}", level=written(member.bok)))
    return Line(
        member.name, dots(levels, ready and _roles([part], ready=True)), small, of=member.name
    )


def _sitting_out(lineup: Lineup, squads: Squads) -> Iterator[Line]:
    reasons = {
        marked("Sitting out, being below Average in this skill: {names}"): lineup.below_average,
        marked("Sitting out, having no levels: {names}"): lineup.without_levels,
    }
    for text, members in reasons.items():
        if members:
            yield Line(text=tr(text, names=roll_call([member.name for member in members], squads)))


def _effect(assists: Sequence[Assist]) -> str:
    change = sum(
        assist.change + sum(review.change for review in assist.reviews) for assist in assists
    )
    if not change:
        return tr("no effect")
    return (
        tr("helps by {amount}", amount=-change)
        if change < 0
        else tr("hinders by {amount}", amount=change)
    )


def _assist(assist: Assist, lineup: Lineup) -> Line:
    check, after = assist.check, tr(HITS.get(assist.check.outcome, ""))
    if assist.reviews:
        after = tr(_VERDICTS[assist.offer])
    elif not check.outcome.succeeded:
        others = any(part.member.name != assist.name for part in lineup.reviewers)
        after = (
            tr("no QA round: here QA answers only a Critical Failure")
            if others
            else tr("no QA round: nobody else has a QA level")
        )
    told = dots(tr(check.outcome), _effect([assist]))
    return Line(assist.name, told, dots(_rolled(check), after), sign=_sign(check))


def _squad(label: str, assists: Sequence[Assist]) -> Line:
    won = sum(assist.check.outcome.succeeded for assist in assists)
    told = dots(succeed(won, len(assists)), _effect(assists))
    return Line(label, told, sign=signs.tally(won, len(assists)))


def _review(review: Review) -> Line:
    check, extra = review.check, review.extra
    after = tr("gains an Assist level") if check.outcome is Outcome.CRITICAL_SUCCESS else ""
    if extra:
        harm = signed(review.change) if review.change else tr("no harm")
        after = tr("tries the skill, {dice}: {harm}", dice=_rolled(extra), harm=harm)
    elif check.outcome is Outcome.CRITICAL_FAILURE:
        after = tr("loses a QA level")
    told = tr("QA by {name}: {outcome}", name=review.name, outcome=tr(check.outcome))
    return Line(text=told, small=dots(_rolled(check), tr(_OFFERS[review.offer]), after))


def _levels(levels: Levels) -> str:
    roles = (
        (marked("Assist level {old} → {new}"), levels.member.assist, levels.assist),
        (marked("QA level {old} → {new}"), levels.member.qa, levels.qa),
    )
    return dots(*(tr(text, old=old, new=new) for text, old, new in roles if old != new))
