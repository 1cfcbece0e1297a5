"""A call, told before and after the dice. Players see neither an NPC's chance nor their dice."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from bot.cards import checks, signs
from bot.cards.phrases import (
    Squads,
    by_squad,
    chance_row,
    dots,
    most_likely,
    percent,
    span,
    succeed,
    to_succeed,
)
from bot.core.checks import Choice
from bot.features.calls import stake_cards
from bot.features.calls.landing import Landed
from bot.features.calls.model import TurnOrder
from bot.features.calls.parts import Part, Prospect, Prospects, Terms
from bot.model.report import Line, Report
from bot.model.thing import Thing
from rules import calls
from rules.calls import Rule
from rules.check import UNJUDGED, Chances, Outcome, Rolled, Sign, judges
from rules.language import marked, term, tr, tr_n
from rules.notation.odds import Odds, TooCostly
from rules.numbers import signed, written
from rules.odds import Probability

_RULES = {
    Rule.ALL: marked("All must succeed"),
    Rule.ANY: marked("One success is enough"),
    Rule.HALF: marked("At least half must succeed"),
    Rule.BEST: marked("The best roll counts"),
    Rule.WORST: marked("The worst roll counts"),
    Rule.TOTAL: marked("The totals add up"),
    Rule.ORDER: marked("The highest goes first"),
}


def preview(prospects: Prospects, terms: Terms, squads: Squads) -> Report:
    """The open card, with the rolls so far."""
    members = prospects.members
    sheets = [member.part.sheet for member in members]
    lines = [
        Line(label, sign=signs.MEMBER) if group[0].part.sheet.private else waiting(label, group)
        for label, group in by_squad([sheet.name for sheet in sheets], members, squads)
    ]
    full = [_shielded(member.part, waiting(member.part.sheet.name, [member])) for member in members]
    headline, outlook = _outlook(prospects, terms)
    if npc := next((sheet.name for sheet in sheets if sheet.private), None):
        full.insert(0, Line(small=dots(headline, *(line.text for line in outlook)), of=npc))
        headline, outlook = "", []
    top = [*_rule(terms.rule), *outlook]
    if not headline:
        done = sum(member.rolled is not None for member in members)
        headline = tr_n(
            "{n} of {all} has rolled", "{n} of {all} have rolled", done, all=len(sheets)
        )
    return Report(
        headline=headline, lines=(*top, *lines), details=(*top, *full), hides_dice=bool(npc)
    )


def result(
    parts: Sequence[Part],
    rolls: Sequence[Rolled],
    terms: Terms,
    squads: Squads,
    landed: Landed | None = None,
) -> Report:
    """The finished card, with any consequences that have `landed`."""
    rule, made = terms.rule, [part.check for part in parts]
    group = calls.group_result(rule, made, rolls, terms.scale)
    pairs = list(zip(parts, rolls, strict=True))
    if rule is Rule.ORDER:
        pairs = [pairs[place] for place in calls.in_order(rolls)]
    names = [part.sheet.name for part, _ in pairs]
    lines = [_rows(label, squad, terms) for label, squad in by_squad(names, pairs, squads)]
    full = [_in_full(part, rolled, hidden=terms.hides_total(part)) for part, rolled in pairs]
    counted, why = parts, _won(rolls) if rule.counts_successes else ""
    if rule.picks_one:
        counted = [parts[calls.deciding(rule, made, rolls)]]
        why = counted[0].sheet.name
    top = [replace(line, text=dots(line.text, why)) for line in _rule(rule)]
    if rule is Rule.ORDER:
        headline = tr("{name} goes first", name=names[0])
    elif rule is not Rule.EACH:
        # The players' own totals could be taken from a sum, which would leave the NPCs'.
        npc = next((part.sheet.name for part in counted if terms.hides_total(part)), None)
        if npc and total(group):
            full.insert(0, Line(small=tr("Total: {total}", total=total(group)), of=npc))
        headline = dots(group.outcome.worded(), not npc and total(group))
    elif len(rolls) == 1:
        headline = tr("{label}: {value}", label=lines[0].lead, value=lines[0].text)
    elif all(part.judged for part in parts):
        headline = _won(rolls)
    else:
        shown = [rolled for part, rolled in pairs if not terms.hides_total(part)]
        headline = _tally(rolls) or _totals(shown)
    if landed:
        own = [_row(part, rolled, hidden=terms.hides_total(part)) for part, rolled in pairs]
        lines = stake_cards.rows(landed, own)
    report = Report(
        headline=headline,
        lines=(*top, *lines),
        details=(*top, *full),
        tone=checks.tone(group.outcome),
        hides_dice=True,
    )
    return stake_cards.result(report, landed) if landed else report


def edge(count: int) -> str:
    """So many advantages or, under 0, disadvantages."""
    if abs(count) == 1:
        return term("with advantage") if count > 0 else term("with disadvantage")
    if count > 0:
        return tr("with {count} advantages", count=count)
    return tr("with {count} disadvantages", count=-count)


def led(report: Report, leader: str) -> Report:
    """A card that says who leads."""
    line = Line(text=tr("{name} leads", name=leader), sign=signs.LEADER)
    return report.updated(lines=(line, *report.lines), details=(line, *report.details))


def newcomer(name: str) -> Line:
    """The row of a player whose form is open."""
    return Line(name, tr("is making a character"), sign=signs.WAITING)


def places(order: TurnOrder, things: Mapping[int, Thing], sheets: Collection[int]) -> list[str]:
    """A sentence on where each of some members stands in an order."""
    members = [sheet for sheet in order.refers() if sheet in sheets or not things[sheet].gone]
    members = [sheet for sheet in members if order.places[sheet].present]
    told = []
    for place, sheet in enumerate(members):
        if sheet not in sheets:
            continue
        if place:
            text, other = marked("{name} goes after {other}"), members[place - 1]
        elif members[1:]:
            text, other = marked("{name} goes before {other}, at the top of a round"), members[1]
        else:
            text, other = marked("{name} is alone in the order"), sheet
        told.append(tr(text, name=things[sheet].name, other=things[other].name))
    return told


def _rule(rule: Rule) -> list[Line]:
    return [Line(text=tr(_RULES[rule]))] if rule in _RULES else []


def _shielded(part: Part, row: Line) -> Line:
    hidden = Line(row.lead, small=dots(row.text, row.small), of=row.lead)
    return hidden if part.sheet.private else row


def _outlook(prospects: Prospects, terms: Terms) -> tuple[str, list[Line]]:
    """The group's chance, as a headline and any more lines."""
    rule, members = terms.rule, prospects.members
    odds = [member.chances for member in members if member.chances]
    if len(odds) < len(members):
        return "", []
    roughly = any(chances.runs for chances in odds)
    if all(member.part.judged for member in members):
        successes = [chances.success for chances in odds]
        if rule is Rule.EACH and len(members) > 1:
            return most_likely(calls.likeliest(successes), len(members)), []
        headline = _chance(calls.group_chance(rule, successes), roughly=roughly)
        ladder, *others = {member.part.check.ladder for member in members}
        by_outcome = rule.picks_one and not others and len(ladder) > 2
        return headline, checks.odds(calls.deciding_odds(rule, odds)) if by_outcome else []
    try:
        totals, exact = _group_totals(prospects, odds, rule)
    except TooCostly:
        return "", []
    if not totals:
        return "", []
    group = terms.scale.chances(totals)
    if judges(terms.scale.ladder):
        return _chance(group.success, roughly=roughly or not exact), []
    if UNJUDGED in group.outcomes:
        return _mean(totals), []
    likeliest = max(reversed(terms.scale.ladder), key=group.outcomes.__getitem__)
    return tr("Most likely: {band}", band=likeliest.worded()), checks.odds(group.outcomes)


def _group_totals(
    prospects: Prospects, odds: Sequence[Chances], rule: Rule
) -> tuple[Odds | None, bool]:
    """The odds of the group's total, if it has one, and whether they are exact."""
    ways = [chances.totals.ways for chances in odds if chances.totals]
    if len(ways) < len(odds) or not (rule.picks_one or rule is Rule.TOTAL):
        return None, False
    if rule is Rule.TOTAL:
        return calls.summed_totals(ways, prospects.exact)
    low_is_good = all(member.part.check.low_is_good for member in prospects.members)
    highest = (rule is Rule.BEST) != low_is_good
    return calls.extreme_totals(ways, prospects.exact, highest=highest), True


def _chance(chance: Probability, *, roughly: bool) -> str:
    return (
        tr("About {chance} to succeed", chance=percent(chance)) if roughly else to_succeed(chance)
    )


def _mean(totals: Odds) -> str:
    return tr("{mean:,.1f} on average", mean=float(totals.mean))


def waiting(label: str, group: Sequence[Prospect]) -> Line:
    """The row of a member or a squad on the open card."""
    part, rolled, chances = group[0]
    if rolled and len(group) == 1:
        return _row(part, rolled)
    short = part.has_dice and not rolled and tr("has rolled, and needs one more die")
    small = dots(part.aim, chosen(part.choice), short)
    successes = [
        member.chances.success for member in group if member.chances and member.part.judged
    ]
    if successes:
        degrees = _degrees(chances.outcomes) if chances and len(group) == 1 else ""
        return chance_row(label, successes, dots(degrees, small))
    told = ""
    if chances and UNJUDGED not in chances.outcomes:
        told = checks.odds_in_brief(chances.outcomes)
    elif chances and chances.totals:
        told = _mean(chances.totals)
    return Line(label, told, small, sign=signs.WAITING)


def _degrees(outcomes: Mapping[Outcome, Fraction]) -> str:
    """The chance of each success, if one is partial, so that their sum would say too little."""
    successes = {outcome: chance for outcome, chance in outcomes.items() if outcome.succeeded}
    partial = any(outcome.sign is Sign.MIXED for outcome in successes)
    return checks.odds_in_brief(successes) if partial else ""


def chosen(choice: Choice) -> str:
    """What a player chose to roll with."""
    bonus = signed(choice.bonus) if choice.bonus else ""
    if choice.extra:
        bonus = choice.extra.text.replace('"', "")
    return dots(bonus and tr("bonus {bonus}", bonus=bonus), choice.edge and edge(choice.edge))


def _in_full(part: Part, rolled: Rolled, *, hidden: bool) -> Line:
    """A member's row under Details. Its small print is for GMs only if they are an NPC."""
    unseen = hidden and total(rolled) and tr("Total: {total}", total=total(rolled))
    small = dots(checks.dice(rolled), *rolled.remarks, checks.working(rolled), part.aim, unseen)
    return replace(_row(part, rolled, hidden=hidden), small=small, of=part.sheet.name)


def _row(part: Part, rolled: Rolled, *, hidden: bool = False) -> Line:
    name, outcome = part.sheet.name, rolled.outcome.worded()
    sign = checks.sign(rolled.outcome) if part.judged else signs.MEMBER
    if part.sheet.private:
        unjudged = tr("has rolled") if hidden else total(rolled)
        return Line(name, dots(outcome or unjudged, *rolled.tags), sign=sign)
    told = dots(total(rolled), outcome, *rolled.tags, checks.natural(rolled), chosen(part.choice))
    return Line(name, told, dots(checks.dice(rolled), *rolled.remarks, part.aim), sign=sign)


def _rows(label: str, squad: Sequence[tuple[Part, Rolled]], terms: Terms) -> Line:
    """The row of a member or a squad on the finished card."""
    part, first = squad[0]
    hidden, rolls = terms.hides_total(part), [rolled for _, rolled in squad]
    if len(squad) == 1:
        return _row(part, first, hidden=hidden)
    if part.judged:
        won = sum(rolled.outcome.succeeded for rolled in rolls)
        return Line(label, _won(rolls), sign=signs.tally(won, len(rolls)))
    totals = tr("have rolled") if hidden else _totals(rolls)
    return Line(label, _tally(rolls) or totals, sign=signs.MEMBER)


def _won(rolls: Sequence[Rolled]) -> str:
    return succeed(sum(rolled.outcome.succeeded for rolled in rolls), len(rolls))


def total(rolled: Rolled) -> str:
    """A roll's total, if it has one."""
    return "" if rolled.total is None else written(int(rolled.total))


def _totals(rolls: Sequence[Rolled]) -> str:
    totals = [int(rolled.total) for rolled in rolls if rolled.total is not None]
    return span(totals) if totals else ""


def _tally(rolls: Sequence[Rolled]) -> str:
    """How many have each outcome, of those that have one."""
    counted = Counter(rolled.outcome.worded() for rolled in rolls if rolled.outcome != UNJUDGED)
    return dots(*(f"{times} × {outcome}" for outcome, times in counted.items()))
