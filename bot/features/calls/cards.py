"""A call, told before and after the dice. Players see neither an NPC's chance nor their dice."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from bot.cards import signs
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
from bot.features.calls.model import TurnOrder
from bot.features.calls.rolls import MemberRoll, Part, Prospects, verdict
from bot.model.report import Line, Report, Tone
from bot.model.thing import Thing
from rules import calls
from rules.calls import Bands, Rule, Target
from rules.language import marked, term, tr, tr_n
from rules.notation.expression import Edge
from rules.notation.odds import Odds, TooCostly, Ways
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


class Terms(NamedTuple):
    """What the group is held to. `target` is that of a sum."""

    rule: Rule
    target: Target | None
    bands: Bands | None

    def hides_total(self, part: Part) -> bool:
        """Whether players are not to learn a member's total: an NPC's, if anything judges it."""
        return part.sheet.private and bool(part.target or self.target or self.bands)


def preview(parts: Sequence[Part], prospects: Prospects, terms: Terms, squads: Squads) -> Report:
    """The open card, with the rolls so far."""
    each = list(zip(parts, prospects.fell, prospects.chances, prospects.totals, strict=True))
    rows = [_waiting(it[0].sheet.name, [it]) for it in each]
    lines = [
        _waiting(label, group) if not group[0][0].sheet.private else Line(label, sign=signs.MEMBER)
        for label, group in by_squad([it.sheet.name for it in parts], each, squads)
    ]
    full = [_shielded(part, row) for part, row in zip(parts, rows, strict=True)]
    headline, outlook = _outlook(prospects, terms)
    if npc := next((it.sheet.name for it in parts if it.sheet.private), None):
        full.insert(0, Line(small=dots(headline, *(it.text for it in outlook)), of=npc))
        headline, outlook = "", []
    top = [*_rule(terms.rule), *outlook]
    if not headline:
        done = sum(map(bool, prospects.fell))
        headline = tr_n("{n} of {all} has rolled", "{n} of {all} have rolled", done, all=len(parts))
    return Report(
        headline=headline, lines=(*top, *lines), details=(*top, *full), hides_dice=bool(npc)
    )


def result(
    parts: Sequence[Part], fell: Sequence[MemberRoll], terms: Terms, squads: Squads
) -> Report:
    """The finished card."""
    outcomes, rule = [it.outcome for it in fell], terms.rule
    group = calls.group_outcome(rule, outcomes, terms.target)
    pairs = list(zip(parts, fell, strict=True))
    if rule is Rule.ORDER:
        pairs = [pairs[place] for place in calls.in_order(outcomes)]
    lines = [
        _squad(label, [roll for _, roll in some], hidden=terms.hides_total(some[0][0]))
        if some[1:]
        else _row(*some[0], hidden=terms.hides_total(some[0][0]))
        for label, some in by_squad([part.sheet.name for part, _ in pairs], pairs, squads)
    ]
    full = [_in_full(part, roll, hidden=terms.hides_total(part)) for part, roll in pairs]
    won = succeed(sum(bool(it.succeeded) for it in outcomes), len(fell))
    why = won if rule.counts_successes else ""
    counted = parts
    if rule in {Rule.BEST, Rule.WORST}:
        counted = [parts[calls.deciding(rule, outcomes)]]
        why = counted[0].sheet.name
    top = [replace(line, text=dots(line.text, why)) for line in _rule(rule)]
    if rule is Rule.ORDER:
        headline = tr("{name} goes first", name=pairs[0][0].sheet.name)
    elif rule is not Rule.EACH:
        total = "" if group.total is None else written(group.total)
        # The players' own totals could be taken from a sum, which would leave the NPCs'.
        npc = next((part.sheet.name for part in counted if terms.hides_total(part)), None)
        if npc and total:
            full.insert(0, Line(small=tr("Total: {total}", total=total), of=npc))
        headline = dots(verdict(group, terms.bands), not npc and total)
    elif not fell[1:]:
        headline = f"{lines[0].lead}: {lines[0].text}"
    elif all(part.check or part.target for part in parts):
        headline = won
    else:
        headline = _tally(fell) or span(it.total or 0 for it in outcomes)
    return Report(
        headline=headline,
        lines=(*top, *lines),
        details=(*top, *full),
        tone={True: Tone.GOOD, False: Tone.BAD, None: Tone.PLAIN}[group.succeeded],
        hides_dice=True,
    )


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
    rule, roughly = terms.rule, prospects.simulated
    chances = [it for it in prospects.chances if it is not None]
    totals = [it for it in prospects.totals if it]
    judged, members = len(chances) == len(prospects.fell), len(prospects.fell)
    if judged and rule is Rule.EACH and chances[1:]:
        return most_likely(calls.likeliest(chances), members), []
    if judged:
        return _chance(calls.group_chance(rule, chances), roughly=roughly), []
    if len(totals) < members or rule not in {Rule.BEST, Rule.WORST, Rule.TOTAL}:
        return "", []
    try:
        odds, exact = calls.group_totals(rule, totals, prospects.exact)
    except TooCostly:
        return "", []
    if terms.target:
        return _chance(odds.chance(terms.target.holds), roughly=roughly or not exact), []
    if not terms.bands:
        return tr("{mean:,.1f} on average", mean=float(odds.mean)), []
    bands = terms.bands.odds(odds)
    lines = [Line(text=f"{percent(it)} {name}", sign=signs.bar(it)) for name, it in bands.items()]
    return tr("Most likely: {band}", band=max(bands, key=bands.__getitem__)), lines


def _chance(chance: Probability, *, roughly: bool) -> str:
    return (
        tr("About {chance} to succeed", chance=percent(chance)) if roughly else to_succeed(chance)
    )


def _waiting(
    label: str, group: Sequence[tuple[Part, MemberRoll | None, Fraction | None, Ways | None]]
) -> Line:
    part, fell, _, totals = group[0]
    if fell and not group[1:]:
        return _row(part, fell)
    small = dots(
        part.aim,
        _own(part),
        part.own and part.own.faces is not None and tr("has rolled, and needs one more die"),
    )
    if chances := [chance for _, _, chance, _ in group if chance is not None]:
        return chance_row(label, chances, small)
    told = ""
    if totals and part.bands:
        told = dots(
            *(f"{percent(it)} {name}" for name, it in part.bands.odds(Odds(totals)).items())
        )
    elif totals:
        told = tr("{mean:,.1f} on average", mean=float(Odds(totals).mean))
    return Line(label, told, small, sign=signs.WAITING)


def _own(part: Part) -> str:
    """What a player chose to roll with."""
    if not (own := part.own):
        return ""
    edges = {Edge.ADVANTAGE: term("with advantage"), Edge.DISADVANTAGE: term("with disadvantage")}
    bonus = own.extra.text.replace('"', "") if own.extra else own.bonus and signed(own.bonus)
    return dots(bonus and tr("bonus {bonus}", bonus=bonus), own.edge and edges[own.edge])


def _in_full(part: Part, fell: MemberRoll, *, hidden: bool) -> Line:
    """A member's row under Details. Its small print is for GMs only if they are an NPC."""
    total = fell.outcome.total
    told = hidden and total is not None and tr("Total: {total}", total=written(total))
    small = dots(fell.dice, fell.working, part.aim, told)
    return replace(_row(part, fell, hidden=hidden), small=small, of=part.sheet.name)


def _row(part: Part, fell: MemberRoll, *, hidden: bool = False) -> Line:
    total, won = fell.outcome.total, fell.outcome.succeeded
    sign = signs.outcome(won, fell.critical) if part.check or part.target else signs.MEMBER
    if part.sheet.private:
        judged = fell.told if part.check else verdict(fell.outcome, part.bands)
        unjudged = tr("has rolled") if hidden else written(total or 0)
        return Line(part.sheet.name, judged or unjudged, sign=sign)
    told = dots(total is not None and written(total), fell.told, _own(part))
    return Line(part.sheet.name, told, dots(fell.dice, part.aim), sign=sign)


def _tally(fell: Sequence[MemberRoll]) -> str:
    return dots(
        *(f"{times} × {band}" for band, times in Counter(it.band for it in fell if it.band).items())
    )


def _squad(label: str, fell: Sequence[MemberRoll], *, hidden: bool) -> Line:
    if any(it.outcome.succeeded is not None for it in fell):
        won = sum(bool(it.outcome.succeeded) for it in fell)
        return Line(label, succeed(won, len(fell)), sign=signs.tally(won, len(fell)))
    totals = tr("have rolled") if hidden else span(roll.outcome.total or 0 for roll in fell)
    return Line(label, _tally(fell) or totals, sign=signs.MEMBER)
