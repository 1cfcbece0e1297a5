"""A leader and helpers, told before and after the dice.

An NPC's numbers could be read from their gift, from the leader's chance, and from who is not
needed. So where there is an NPC, all that is small print for the GM.
"""

from dataclasses import replace

from bot.cards import checks, signs
from bot.cards.phrases import Squads, by_squad, dots, percent
from bot.features.calls import cards
from bot.features.calls.parts import Part, Prospect, Terms
from bot.features.calls.teamwork import Member, Teamwork
from bot.model.report import Line, Report
from rules.calls import Rule
from rules.check import Chances, Check, chances, judges
from rules.dice import Chance
from rules.gamefile.helping import Played, Seat
from rules.language import term, tr
from rules.numbers import signed
from rules.scales import BARE


def preview(
    work: Teamwork, played: Played | None, chance: Chance, squads: Squads, *, short: bool
) -> Report:
    """The open card. `played` is the leader's roll if known, and `short` that it lacks a die."""
    if played:
        return result(work, played, squads)
    team, leader = work.team, work.leader.sheet
    helped = any(not seat.sits_out for seat in team.seats)
    alone = chances(team.alone, chance)
    together = chances(team, chance) if helped else alone
    part = _part(work, team)._replace(has_dice=short)
    row = cards.waiting(leader.name, [Prospect(part, None, together)])
    outlook = _outlook(alone, together if helped else None)
    rows, full = _helpers(work, team.seats, squads)
    if not work.npc:
        row = replace(row, sign=signs.LEADER, lead=_leads(work))
        return Report(headline=outlook, lines=(row, *rows), details=(row, *full))
    bare = Line(_leads(work), sign=signs.LEADER)
    hidden = replace(bare, small=dots(outlook, row.text, row.small), of=work.npc)
    return Report(
        headline=_leads(work) if leader.private else _outlook(alone, None),
        lines=rows if leader.private else (bare, *rows),
        details=(hidden, *full),
        hides_dice=True,
    )


def result(work: Teamwork, played: Played, squads: Squads) -> Report:
    """The leader's outcome, and what each helper gave."""
    part = _part(work, work.team)
    own = cards.result([part], [played.leader], Terms(Rule.EACH, BARE), squads)
    rows, full = _helpers(work, played.seats, squads)
    net = Line(small=tr("Help in all: {gift}", gift=_gift(work, played.net)), of=work.npc or "")
    shown = () if work.npc or len(played.seats) < 2 else (net,)
    return own.updated(
        lines=(*own.lines, *rows, *shown), details=(*own.details, *full, *((net,) if full else ()))
    )


def _part(work: Teamwork, check: Check) -> Part:
    return Part(work.leader.sheet, check, work.leader.choice, work.aim, has_dice=False)


def _leads(work: Teamwork) -> str:
    return tr("{name} leads", name=work.leader.sheet.name)


def _outlook(alone: Chances | None, helped: Chances | None) -> str:
    """The leader's chance, or with no target their average."""
    if not alone:
        return ""
    if not judges(tuple(alone.outcomes)):
        means = [float(odds.totals.mean) for odds in (alone, helped) if odds and odds.totals]
        if len(means) < 2:
            return tr("{mean:,.1f} on average alone", mean=means[0]) if means else ""
        return tr(
            "{alone:,.1f} on average alone, {helped:,.1f} with help",
            alone=means[0],
            helped=means[1],
        )
    if not helped:
        return tr("{chance} to succeed alone", chance=_success(alone))
    return tr(
        "{alone} to succeed alone, {helped} with help",
        alone=_success(alone),
        helped=_success(helped),
    )


def _success(odds: Chances) -> str:
    chance = percent(odds.success)
    return tr("about {chance}", chance=chance) if odds.runs else chance


def _helpers(
    work: Teamwork, seats: tuple[Seat, ...], squads: Squads
) -> tuple[tuple[Line, ...], tuple[Line, ...]]:
    """The helpers' rows on the card, and under Details."""
    pairs = list(zip(work.helpers, seats, strict=True))
    names = [helper.sheet.name for helper in work.helpers]
    rows = (_public(work, label, *group[0]) for label, group in by_squad(names, pairs, squads))
    return tuple(rows), tuple(_in_full(work, helper, seat) for helper, seat in pairs)


def _is_veiled(work: Teamwork, helper: Member, seat: Seat) -> bool:
    """Whether their row would tell of an NPC. A gift that needs no roll may be one too many."""
    rests_on_others = not work.team.rule.rolls and (seat.idle or not seat.sits_out)
    return helper.sheet.private or bool(work.npc and rests_on_others)


def _public(work: Teamwork, label: str, helper: Member, seat: Seat) -> Line:
    if not _is_veiled(work, helper, seat):
        return _row(work, label, helper, seat)
    cost = "" if helper.sheet.private else _cost(work)
    return Line(label, dots(tr("offers help"), cost), sign=signs.MEMBER)


def _in_full(work: Teamwork, helper: Member, seat: Seat) -> Line:
    name = helper.sheet.name
    row = _row(work, name, helper, seat)
    row = replace(row, small=dots(row.small, seat.rolled and checks.working(seat.rolled)))
    if not _is_veiled(work, helper, seat):
        return row
    public = _public(work, name, helper, seat)
    return replace(public, small=dots(row.text, row.small), of=work.npc or "")


def _row(work: Teamwork, label: str, helper: Member, seat: Seat) -> Line:
    if seat.sits_out:
        return Line(label, tr("sits out: {why}", why=seat.sits_out), sign=signs.MEMBER)
    if seat.gift is None:
        return Line(label, dots(tr("will roll to help"), _cost(work)), sign=signs.WAITING)
    gives = tr("gives {gift}", gift=_gift(work, seat.gift)) if seat.gift else tr("gives nothing")
    told = dots(gives, _cost(work))
    if not (rolled := seat.rolled):
        return Line(label, told, sign=signs.MEMBER)
    outcome = rolled.outcome.worded()
    how = dots(cards.total(rolled), outcome, *rolled.tags, cards.chosen(helper.choice))
    sign = checks.sign(rolled.outcome) if outcome else signs.MEMBER
    return Line(label, told, dots(how, checks.dice(rolled), *rolled.remarks), sign=sign)


def _gift(work: Teamwork, gift: int) -> str:
    if not (gift and work.team.rule.as_edge):
        return signed(gift)
    edge = term("advantage") if gift > 0 else term("disadvantage")
    return edge if abs(gift) == 1 else f"{edge} × {abs(gift)}"


def _cost(work: Teamwork) -> str:
    return ", ".join(cost.worded() for cost in work.team.rule.costs)
