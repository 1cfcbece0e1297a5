"""A group action, told before and after the dice."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.cards import signs
from bot.cards.phrases import (
    Squads,
    about,
    absent,
    between,
    by_squad,
    chance_row,
    dots,
    most_likely,
    percent,
    rolls,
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


class Progress(NamedTuple):
    """How far the players of an open card have got.

    Attributes:
        lead: The leader's roll, once it is decided.
        awaited: The characters whose players have yet to roll, once anyone has.
    """

    lead: TableRoll | None = None
    awaited: Container[str] = ()


def preview(
    lead: Lead | None, odds: GroupOdds | None, squads: Squads, so_far: Progress, *, ready: bool
) -> Report:
    """The open card. It gives no odds until it is `ready`, with a Difficulty."""
    top, full = [], []
    if so_far.lead:
        top, full = [led(so_far.lead)], [_from_table(tr("Lead"), so_far.lead)]
    elif lead:
        at, line = lead.mastery(), leading(lead)
        line = replace(line, text=dots(line.text, _awaited(lead.name, so_far)))
        top, full = [replace(line, small=absent(at))], [replace(line, small=working(at))]
    if odds is None:
        return Report(lines=tuple(top))
    if odds.mastery:
        top.insert(0, _group_mastery(odds, ready=ready))
        full.insert(0, top[0])
    elif odds.group is not None and odds.prospects[1:]:
        full.insert(0, Line(text=tr("{chance} that all succeed", chance=percent(odds.group))))
    names = [each.name for each in odds.prospects]
    crew = [
        _prospects(label, group, so_far) for label, group in by_squad(names, odds.prospects, squads)
    ]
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
    if all(each.chance in (0, 1) for each in odds.prospects):
        return succeed(odds.likeliest, len(odds.prospects))
    return most_likely(odds.likeliest, len(odds.prospects))


def _group_mastery(odds: GroupOdds, *, ready: bool) -> Line:
    assert odds.mastery
    if not ready:
        return Line(text=tr("Masteries add up to {sum}", sum=written(odds.mastery.steps[0].value)))
    text, total = marked("Group Mastery {mastery}"), odds.mastery.total
    if any(each.rolls and each.modifier is None for each in odds.prospects):
        text = marked("Group Mastery {mastery} before modifiers")
    else:
        total += sum(each.modifier or 0 for each in odds.prospects)
    return Line(text=tr(text, mastery=written(total)), sign=signs.bar(odds.group or 0))


def _prospects(label: str, group: Sequence[Prospect], so_far: Progress) -> Line:
    """A member's row, or a squad's. Only a player's character can have dice of their own."""
    first = group[0]
    masteries = [each.mastery for each in group if each.mastery]
    # A modifier that is all of one roll has no parts to tell.
    is_all_own = first.modifier is not None and not so_far.lead
    has_parts = first.coordination and not is_all_own
    bonus = _parts(so_far.lead, [first.own] if first.own else []) if has_parts else ""
    small = dots(_own_dice(first), carried(*masteries), absent(*masteries))
    if first.modifier is not None:
        label = _with_modifier(label, [each.modifier or 0 for each in group])
    if first.check:
        return Line(label, dots(tr(first.check.outcome), bonus), small, sign=sign(first.check))
    rest = dots(bonus, _awaited(first.name, so_far))
    if chances := [each.chance for each in group if each.chance is not None]:
        row = chance_row(label, chances, small)
        return replace(row, text=dots(row.text, rest)) if rest else row
    own = [each.coordination.total for each in group if each.coordination and not each.own]
    told = dots(
        masteries and at_mastery(each.total + (first.modifier or 0) for each in masteries),
        own and tr("coordination {mastery}", mastery=span(own)),
        rest,
    )
    return Line(label, told, small, sign=signs.MEMBER)


def _awaited(name: str, so_far: Progress) -> str:
    return tr("has not rolled") if name in so_far.awaited else ""


def _own_dice(member: Prospect) -> str:
    """The dice that a member has rolled, with their Masteries where those are known."""
    if not (member.own_faces or member.task_faces):
        return ""
    own = rolled(member.own.check) if member.own else member.own_faces and rolls(member.own_faces)
    task = member.task_faces and rolls(member.task_faces[:1])
    if member.check:
        task = rolled(member.check)
    return dots(own and tr("coordination {dice}", dice=own), task and tr("task {dice}", dice=task))


def _parts(lead: TableRoll | None, own: Sequence[TableRoll]) -> str:
    """The parts of a modifier that are known: the leader's, and that of a member or a squad."""
    leaders = lead and _modifier(lead.modifier)
    theirs = own and _modifiers([roll.modifier for roll in own])
    if leaders and theirs:
        return tr("leader {modifier}, own {own}", modifier=leaders, own=theirs)
    if leaders:
        return tr("leader {modifier}", modifier=leaders)
    return tr("own {modifier}", modifier=theirs) if theirs else ""


def _with_modifier(label: str, modifiers: Sequence[int]) -> str:
    """`Ann +2`, or `Sailor ×6 (+1 to +3)`."""
    told = _modifiers(modifiers)
    return f"{label} ({told})" if modifiers[1:] else f"{label} {told}"


def _modifiers(modifiers: Sequence[int]) -> str:
    if not modifiers[1:]:
        return _modifier(modifiers[0])
    return between(_modifier(min(modifiers)), _modifier(max(modifiers)))


def _prospect_in_full(member: Prospect) -> Iterator[Line]:
    own, task = member.coordination, member.mastery
    told = dots(
        member.chance is not None and to_succeed(member.chance),
        own and tr("coordination {mastery}", mastery=written(own.total)),
        task and at_mastery([task.total]),
    )
    yield Line(member.name, told, _own_dice(member))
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
    label = _with_modifier(member.name, [member.modifier]) if lead or own else member.name
    parts = _parts(lead, [own]) if lead and own else ""
    small = dots(carried(member.mastery), absent(member.mastery))
    if check:
        small = dots(rolled(check), small, earned(member.fame))
        return Line(label, dots(tr(check.outcome), parts), small, sign=sign(check))
    if member.mastery:
        adds = tr_n("adds {amount}", "add {amount}", 1, amount=written(member.mastery.total))
        return Line(label, dots(adds, parts), small, sign=signs.MEMBER)
    if not own:
        return Line(label, sign=signs.MEMBER)
    if not lead:
        return Line(label, rolled(own.check), sign=sign(own.check))
    helps = member.modifier > 0 if member.modifier else None
    return Line(label, parts, rolled(own.check), sign=signs.outcome(helps))


def _modifier(modifier: int) -> str:
    """A modifier with its sign, even for 0, which would otherwise read as part of a name."""
    return signed(modifier) if modifier else "+0"


def _squad(label: str, squad: Sequence[MemberResult], lead: TableRoll | None) -> Line:
    own = [each.coordination for each in squad if each.coordination]
    if lead or own:
        label = _with_modifier(label, [each.modifier for each in squad])
    parts = _parts(lead, own) if lead and own else ""
    masteries = [each.mastery for each in squad if each.mastery]
    small = dots(carried(*masteries), absent(*masteries))
    if checks := [each.check for each in squad if each.check]:
        won = sum(each.succeeded for each in checks)
        told = dots(succeed(won, len(squad)), parts)
        return Line(label, told, small, sign=signs.tally(won, len(squad)))
    adds = (
        tr("add {amount} each", amount=span(mastery.total for mastery in masteries))
        if masteries
        else ""
    )
    return Line(label, dots(adds, parts), small, sign=signs.MEMBER)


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
