"""A group action, told before and after the dice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.cards import signs
from bot.cards.phrases import (
    Squads,
    about,
    absent,
    by_squad,
    chance_row,
    dots,
    most_likely,
    percent,
    span,
    succeed,
    to_succeed,
    working,
)
from bot.games.zebra.check_cards import at_mastery, carried, earned, explained, rolled, sign, tone
from bot.model.report import Line, Report, Tone
from rules.language import marked, tr, tr_n
from rules.numbers import signed, written
from rules.zebra.group import GroupResult, Lead, MemberResult, TableRoll
from rules.zebra.group_odds import GroupOdds, Prospect


def preview(lead: Lead | None, odds: GroupOdds | None, squads: Squads, *, ready: bool) -> Report:
    """The open card. It gives no odds until it is `ready`, with a Difficulty."""
    top = [leading(lead)] if lead else []
    if odds is None:
        return Report(lines=tuple(top))
    full = [replace(top[0], small=working(lead.mastery()))] if lead else []
    if odds.mastery:
        top.insert(0, _group_mastery(odds, ready=ready))
        full.insert(0, top[0])
    elif odds.group is not None and odds.prospects[1:]:
        full.insert(0, Line(text=tr("{chance} that all succeed", chance=percent(odds.group))))
    names = [each.name for each in odds.prospects]
    crew = [_prospects(*group) for group in by_squad(names, odds.prospects, squads)]
    return Report(
        headline=_outlook(odds) if ready else "",
        lines=(*top, *crew),
        details=(*full, *(line for each in odds.prospects for line in _prospect_in_full(each))),
    )


def result(outcome: GroupResult, squads: Squads) -> Report:
    """The finished card."""
    lead, members, together = outcome.lead, outcome.members, outcome.check
    top = []
    if together:
        fame = earned(members[0].fame)
        fame = tr("{fame} each", fame=fame) if fame and members[1:] else fame
        top.append(Line(tr("The group"), dots(rolled(together), fame), sign=sign(together)))
    top += [led(lead)] if lead else []
    crew = [
        _squad(label, group, lead) if group[1:] else _member(group[0], lead)
        for label, group in by_squad([each.name for each in members], members, squads)
    ]
    headline, mood = _verdict(outcome)
    return Report(
        headline=headline, lines=(*top, *crew), details=tuple(in_full(outcome)), tone=mood
    )


def leading(lead: Lead) -> Line:
    """A leader, before their roll."""
    told = tr("{name} leads at {mastery}", name=lead.name, mastery=written(lead.mastery().total))
    return about(lead.name, told, sign=signs.LEADER, of=lead.name)


def led(lead: TableRoll) -> Line:
    """A leader's roll."""
    told = tr("{name} leads: {modifier} for all", name=lead.name, modifier=signed(lead.modifier))
    return about(
        lead.name, told, small=dots(tr(lead.check.outcome), rolled(lead.check)), sign=signs.LEADER
    )


def in_full(outcome: GroupResult) -> Iterator[Line]:
    """Every roll and sum."""
    if lead := outcome.lead:
        yield Line(tr("{name}, leader", name=lead.name), gap=True)
        yield _from_table(tr("Lead"), lead)
    for member in outcome.members:
        yield from _member_in_full(member, lead)
    if outcome.check:
        yield Line(tr("The group"), gap=True)
        yield explained(tr("Task"), outcome.check)


def _outlook(odds: GroupOdds) -> str:
    if odds.group is None:
        return tr("Modifiers for later")
    if odds.likeliest is None or not odds.prospects[1:]:
        return to_succeed(odds.group)
    return most_likely(odds.likeliest, len(odds.prospects))


def _group_mastery(odds: GroupOdds, *, ready: bool) -> Line:
    assert odds.mastery
    if not ready:
        return Line(text=tr("Masteries add up to {sum}", sum=written(odds.mastery.steps[0].value)))
    text = marked("Group Mastery {mastery}")
    if any(each.rolls for each in odds.prospects):
        text = marked("Group Mastery {mastery} before modifiers")
    return Line(text=tr(text, mastery=written(odds.mastery.total)), sign=signs.bar(odds.group or 0))


def _prospects(label: str, group: Sequence[Prospect]) -> Line:
    masteries = [each.mastery for each in group if each.mastery]
    small = dots(carried(*masteries), absent(*masteries))
    if chances := [each.chance for each in group if each.chance is not None]:
        return chance_row(label, chances, small)
    own = [each.coordination.total for each in group if each.coordination]
    told = dots(
        masteries and at_mastery(each.total for each in masteries),
        own and tr("coordination {mastery}", mastery=span(own)),
    )
    return Line(label, told, small, sign=signs.MEMBER)


def _prospect_in_full(member: Prospect) -> Iterator[Line]:
    own, task = member.coordination, member.mastery
    told = dots(
        member.chance is not None and to_succeed(member.chance),
        own and tr("coordination {mastery}", mastery=written(own.total)),
        task and at_mastery([task.total]),
    )
    yield Line(member.name, told)
    if own:
        yield Line(small=tr("Coordination: {sum}", sum=working(own)), of=member.name)
    if task:
        yield Line(small=tr("Task: {sum}", sum=working(task)), of=member.name)


def _verdict(outcome: GroupResult) -> tuple[str, Tone]:
    checks = (
        [outcome.check]
        if outcome.check
        else [member.check for member in outcome.members if member.check]
    )
    if not checks:
        modifiers = span((each.modifier for each in outcome.members), sign=True)
        return tr("{modifier} for this scene", modifier=modifiers), Tone.PLAIN
    won = sum(each.succeeded for each in checks)
    mood = Tone.PLAIN if 0 < won < len(checks) else tone(won > 0)
    return succeed(won, len(checks)) if checks[1:] else tr(checks[0].outcome), mood


def _member(member: MemberResult, lead: TableRoll | None) -> Line:
    own, check = member.coordination, member.check
    label = f"{member.name} {_modifier(member.modifier)}" if lead or own else member.name
    small = dots(carried(member.mastery), absent(member.mastery))
    if check:
        small = dots(rolled(check), small, earned(member.fame))
        return Line(label, tr(check.outcome), small, sign=sign(check))
    if member.mastery:
        adds = tr_n("adds {amount}", "add {amount}", 1, amount=written(member.mastery.total))
        return Line(label, adds, small, sign=signs.MEMBER)
    return Line(
        label, rolled(own.check) if own else "", sign=sign(own.check) if own else signs.MEMBER
    )


def _modifier(modifier: int) -> str:
    """A modifier with its sign, even for 0, which would otherwise read as part of a name."""
    return signed(modifier) if modifier else "+0"


def _squad(label: str, squad: Sequence[MemberResult], lead: TableRoll | None) -> Line:
    if lead or squad[0].coordination:
        label += f" ({span((each.modifier for each in squad), sign=True)})"
    masteries = [each.mastery for each in squad if each.mastery]
    small = dots(carried(*masteries), absent(*masteries))
    if checks := [each.check for each in squad if each.check]:
        won = sum(each.succeeded for each in checks)
        return Line(label, succeed(won, len(squad)), small, sign=signs.tally(won, len(squad)))
    adds = (
        tr("add {amount} each", amount=span(mastery.total for mastery in masteries))
        if masteries
        else ""
    )
    return Line(label, adds, small, sign=signs.MEMBER)


def _member_in_full(member: MemberResult, lead: TableRoll | None) -> Iterator[Line]:
    own = member.coordination
    modifier = tr("modifier {modifier}", modifier=signed(member.modifier))
    yield Line(
        member.name,
        dots((lead or own or member.modifier) and modifier, earned(member.fame)),
        gap=True,
    )
    if own:
        yield _from_table(tr("Coordination"), own)
    if member.check:
        yield explained(tr("Task"), member.check, member.name)
    elif member.mastery:
        yield Line(
            text=at_mastery([member.mastery.total]), small=working(member.mastery), of=member.name
        )


def _from_table(what: str, roll: TableRoll) -> Line:
    line = explained(what, roll.check)
    return Line(text=f"{line.text}, {signed(roll.modifier)}", small=line.small, of=roll.name)
