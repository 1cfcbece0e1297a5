"""A group action, told before and after the dice."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.cards.phrases import Squads, absent, by_squad, dots, percent, span, working
from bot.games.zebra.check_cards import earned, explained, rolled, tone
from bot.model.report import Line, Report, Tone
from rules.errors import listing
from rules.numbers import signed, written
from rules.zebra.check import Outcome
from rules.zebra.group import GroupResult, Lead, MemberResult, TableRoll
from rules.zebra.group_odds import GroupOdds, Prospect


def preview(lead: Lead | None, odds: GroupOdds | None, squads: Squads, *, ready: bool) -> Report:
    """The open card. It gives no odds until it is `ready`, with a Difficulty."""
    top = []
    if lead:
        at = lead.mastery()
        top.append(Line(lead.name, f"leads at {written(at.total)}", working(at), of=lead.name))
    if odds is None:
        return Report(lines=tuple(top))
    names = [each.name for each in odds.prospects]
    crew = [_prospects(*group) for group in by_squad(names, odds.prospects, squads)]
    return Report(
        headline=_outlook(odds) if ready else _so_far(odds),
        lines=(*top, *crew),
        details=(*top, *(line for each in odds.prospects for line in _prospect_in_full(each))),
    )


def result(outcome: GroupResult, squads: Squads) -> Report:
    """The finished card."""
    lead, members, together = outcome.lead, outcome.members, outcome.check
    top, full = [], []
    if together:
        fame = earned(members[0].fame, "each" if members[1:] else "")
        top.append(Line(text=dots(f"The group rolls {rolled(together)}", fame)))
    if lead:
        gift = f"leads: {lead.check.outcome}, {signed(lead.modifier)} for all"
        top.append(Line(lead.name, gift, f"rolls {rolled(lead.check)}", gap=bool(top)))
        full += [Line(f"{lead.name}, leader", gap=True), _from_table("Lead", lead)]
    full += [line for member in members for line in _member_in_full(member, lead)]
    if together:
        full += [Line("The group", gap=True), explained("Task", together)]

    crew = [
        _squad(label, group, lead) if group[1:] else _member(group[0], lead)
        for label, group in by_squad([each.name for each in members], members, squads)
    ]
    headline, mood = _verdict(outcome)
    return Report(headline=headline, lines=(*top, *crew), details=tuple(full), tone=mood)


def _outlook(odds: GroupOdds) -> str:
    if odds.group is None:
        return "Modifiers will be carried for later"
    if odds.members is not None:
        return f"{percent(odds.group)} {'that all succeed' if odds.members[1:] else 'to succeed'}"
    assert odds.mastery is not None
    rolls = any(each.rolls for each in odds.prospects)
    at = f"Group Mastery {written(odds.mastery.total)}{' before modifiers' if rolls else ''}"
    return dots(f"{percent(odds.group)} to succeed", at)


def _so_far(odds: GroupOdds) -> str:
    return f"Masteries add up to {written(odds.mastery.steps[0].value)}" if odds.mastery else ""


def _prospects(label: str, group: Sequence[Prospect]) -> Line:
    first = group[0]
    numbers = []
    if coordination := [each.coordination.total for each in group if each.coordination]:
        numbers.append(f"coordination {span(coordination)}")
    if masteries := [each.mastery.total for each in group if each.mastery]:
        numbers.append(f"{'task' if first.rolls else 'Mastery'} {span(masteries)}")
    lacking = absent(*(each.mastery for each in group))
    if chances := sorted(each.chance for each in group if each.chance is not None):
        odds = " to ".join(dict.fromkeys(map(percent, (chances[0], chances[-1]))))
        return Line(label, f"{odds} to succeed", dots(*numbers, lacking))
    return Line(label, dots(*numbers), lacking)


def _prospect_in_full(member: Prospect) -> Iterator[Line]:
    chance = "" if member.chance is None else f"{percent(member.chance)} to succeed"
    yield Line(member.name, chance)
    if member.coordination:
        yield Line(small=f"Coordination: {working(member.coordination)}", of=member.name)
    if member.mastery:
        yield Line(small=f"Task: {working(member.mastery)}", of=member.name)


def _verdict(outcome: GroupResult) -> tuple[str, Tone]:
    if outcome.check:
        return outcome.check.outcome, tone(outcome.check.succeeded)
    checks = [each.check for each in outcome.members if each.check]
    if not checks:
        modifiers = span((each.modifier for each in outcome.members), sign=True)
        return f"{modifiers}, carried until the scene ends", Tone.PLAIN
    won = sum(each.succeeded for each in checks)
    if len(checks) == 1:
        return checks[0].outcome, tone(won == 1)
    mood = Tone.PLAIN if 0 < won < len(checks) else tone(won > 0)
    return f"{won} of {len(checks)} succeed{'s' * (won == 1)}", mood


def _member(member: MemberResult, lead: TableRoll | None) -> Line:
    own, check = member.coordination, member.check
    label = f"{member.name} {signed(member.modifier)}" if lead or own else member.name
    sources = []
    if own:
        sources = [f"{signed(lead.modifier)} lead"] if lead else []
        sources.append(f"{signed(own.modifier)} own ({rolled(own.check)})")
    elif not lead and member.modifier:
        sources = [f"{signed(member.modifier)} carried"]
    small = dots(", ".join(sources), check and f"task {rolled(check)}", absent(member.mastery))
    if check:
        return Line(label, check.outcome, dots(small, earned(member.fame)))
    return Line(label, f"adds {written(member.mastery.total)}" if member.mastery else "", small)


def _squad(label: str, squad: Sequence[MemberResult], lead: TableRoll | None) -> Line:
    if lead or squad[0].coordination:
        label += f" ({span((each.modifier for each in squad), sign=True)})"
    lacking = absent(*(each.mastery for each in squad))
    if outcomes := Counter(each.check.outcome for each in squad if each.check):
        won = sum(times for outcome, times in outcomes.items() if outcome.succeeded)
        tally = [f"{outcomes[outcome]} {outcome}" for outcome in Outcome if outcomes[outcome]]
        return Line(label, f"{won} succeed{'s' * (won == 1)}", dots(listing(tally), lacking))
    masteries = [each.mastery.total for each in squad if each.mastery]
    return Line(label, f"add {span(masteries)} each" if masteries else "", lacking)


def _member_in_full(member: MemberResult, lead: TableRoll | None) -> Iterator[Line]:
    own = member.coordination
    modifier = f"modifier {signed(member.modifier)}" if lead or own or member.modifier else ""
    yield Line(member.name, dots(modifier, earned(member.fame)), gap=True)
    if own:
        yield _from_table("Coordination", own)
    if member.check:
        yield explained("Task", member.check, member.name)
    elif member.mastery:
        yield Line(small=f"Mastery: {working(member.mastery)}", of=member.name)


def _from_table(what: str, roll: TableRoll) -> Line:
    line = explained(what, roll.check)
    return Line(text=f"{line.text}, {signed(roll.modifier)}", small=line.small, of=roll.name)
