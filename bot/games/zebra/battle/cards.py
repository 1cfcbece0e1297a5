"""A battle's round, told before and after the dice. Players are shown no NPC's numbers."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.cards import signs
from bot.cards.phrases import Squads, about, by_squad, dots, roll_call, span, working
from bot.games.zebra import group_cards
from bot.games.zebra import wound_cards as wounds
from bot.games.zebra.check_cards import explained, rolled
from bot.games.zebra.fight_cards import arms, dealt, skulls_changed, unusual
from bot.games.zebra.model import ZebraSheet
from bot.model.report import Line, Report
from rules.errors import listing
from rules.language import marked, tr, tr_n
from rules.sums import Sum
from rules.zebra.battle import Combatant, Danger, Turn
from rules.zebra.group import GroupResult, Lead
from rules.zebra.targets import Move

_STRIKES = {Move.ATTACK: marked("on {names}"), Move.SHOOT: marked("shooting at {names}")}


class Forces(NamedTuple):
    """Every side's fighters by its name, the ids of those who have fled, and the typed formulas."""

    sides: Mapping[str, Sequence[ZebraSheet]]
    fled: Container[int]
    squads: Squads
    typed: Container[str]

    def standing(self, side: str) -> list[ZebraSheet]:
        return [sheet for sheet in self.sides[side] if not sheet.out and sheet.id not in self.fled]

    def heading(self, side: str) -> str:
        return wounds.standing(side, len(self.standing(side)), len(self.sides[side]))

    def call(self, names: Iterable[str], most: int = 3) -> str:
        return roll_call(list(dict.fromkeys(names)), self.squads, most)


def preview(
    forces: Forces,
    leads: Sequence[Lead],
    combatants: Sequence[Combatant],
    masteries: Sequence[Sum | None],
    dangers: Mapping[int, Danger],
) -> Report:
    """Who is on whom, and each player's danger."""
    places = {combatant.fighter.name: place for place, combatant in enumerate(combatants)}
    top = [group_cards.leading(lead) for lead in leads]
    top = [
        replace(line, text=tr("leads"))
        if lead.name not in places or places[lead.name] not in dangers
        else line
        for lead, line in zip(leads, top, strict=True)
    ]
    if leads and dangers:
        top.append(Line(small=tr("The chances are before the leaders' rolls")))
    npc = next(
        (sheet.name for side in forces.sides.values() for sheet in side if sheet.private), ""
    )
    lines, full = [], []
    for side in forces.sides:
        standing, heading = forces.standing(side), forces.heading(side)
        for label, group in by_squad([sheet.name for sheet in standing], standing, forces.squads):
            own = [combatants[places[sheet.name]] for sheet in group]
            line = Line(label, _moves(forces, own, combatants), _hurt(group), sign=signs.MEMBER)
            if danger := dangers.get(places[group[0].name]):
                down = danger.left_as_dead or 0
                small = dots(
                    line.text,
                    unusual([own[0].fighter], forces.typed),
                    wounds.in_brief(group[0].skulls),
                )
                line = wounds.danger(label, danger.hurt, down if down >= 0.01 else 0, small)
                if npc:
                    full.append(Line(small=f"{label}: {line.text}", of=npc))
                    line = wounds.danger_in_fifths(label, danger.hurt, down, small)
            lines.append(replace(line, field=heading))
    for combatant, at in zip(combatants, masteries, strict=True):
        small = dots(
            arms([combatant.fighter], ()),
            at and working(at),
            wounds.by_row(combatant.fighter.skulls),
        )
        full.append(
            Line(
                combatant.fighter.name,
                _moves(forces, [combatant], combatants),
                small,
                of=combatant.fighter.name,
            )
        )
    return Report(headline=_count(forces), lines=(*top, *lines), details=(*top, *full))


def lull(forces: Forces, *, ending: bool) -> Report:
    """An open round that has nobody to fight in it, or that corrects the `ending` by a GM."""
    lines = [Line(forces.heading(side)) for side in forces.sides]
    headline = tr("The battle is over") if ending else tr("Nobody is left to fight")
    return Report(headline=headline, lines=tuple(lines))


def result(
    forces: Forces, led: Sequence[GroupResult], turns: Sequence[Turn], *, over: bool
) -> Report:
    """Who dealt what to whom. The last round also says who won, who fell and who fled."""
    npcs = {sheet.name for side in forces.sides.values() for sheet in side if sheet.private}
    by_name = {turn.combatant.fighter.name: turn for turn in turns}
    top = [
        replace(group_cards.led(strategy.lead), of=strategy.lead.name)
        for strategy in led
        if strategy.lead
    ]
    lines: list[Line] = []
    for side, sheets in forces.sides.items():
        fought = [by_name[sheet.name] for sheet in sheets if sheet.name in by_name]
        rows: list[Line] = []
        for label, group in by_squad(
            [turn.combatant.fighter.name for turn in fought], fought, forces.squads
        ):
            rows += (
                _squad(forces, label, group, turns)
                if group[1:]
                else _fighter(forces, group[0], turns, npc=label in npcs)
            )
        rows += _fates(forces, sheets) if over else ()
        heading = forces.heading(side)
        lines += (replace(line, field=heading) for line in rows or [Line(text=tr("No losses"))])
    full = [_veiled(line) for strategy in led for line in group_cards.in_full(strategy)]
    full += (line for turn in turns for line in _in_full(turn, turns))
    left = [side for side in forces.sides if forces.standing(side)]
    headline = _toll(turns)
    if over:
        met = sum(not all(sheet.gone for sheet in side) for side in forces.sides.values())
        won = len(left) == 1 and met > 1
        headline = tr("Won by {name}", name=left[0]) if won else tr("The battle is over")
    return Report(
        headline=headline, lines=(*top, *lines), details=tuple(full or lines), hides_dice=True
    )


def _count(forces: Forces) -> str:
    first, *others = (str(len(forces.standing(side))) for side in forces.sides)
    return tr("{one} against {other}", one=first, other=listing(others))


def _down_and_hurt(turns: Sequence[Turn]) -> tuple[int, int]:
    down = sum(turn.skulls.left_as_dead for turn in turns)
    return down, sum(bool(turn.taken) for turn in turns) - down


def _toll(turns: Sequence[Turn]) -> str:
    down, hurt = _down_and_hurt(turns)
    return dots(
        down and tr_n("{n} falls", "{n} fall", down),
        hurt and tr_n("{n} is hurt", "{n} are hurt", hurt),
    ) or tr("Nobody is hurt")


def _hurt(sheets: Sequence[ZebraSheet]) -> str:
    hurt = sum(any(sheet.crossed) for sheet in sheets)
    if not hurt:
        return ""
    return tr_n("{n} already wounded", "{n} already wounded", hurt) if sheets[1:] else tr("hurt")


def _moves(forces: Forces, group: Sequence[Combatant], everyone: Sequence[Combatant]) -> str:
    """What a fighter does, or what the members of a squad do."""
    targets: dict[Move, list[str]] = {}
    for stance in (combatant.stance for combatant in group):
        move = Move.WAIT if stance.move.strikes and stance.target is None else stance.move
        targets.setdefault(move, []).append(
            "" if stance.target is None else everyone[stance.target].fighter.name
        )
    told = []
    for move, names in targets.items():
        idle = tr("fleeing") if move is Move.FLEE else tr("waiting")
        text = tr(_STRIKES[move], names=forces.call(names)) if move.strikes else idle
        told.append(f"{len(names)} {text}" if len(targets) > 1 else text)
    bonuses = [combatant.bonus for combatant in group if combatant.bonus]
    return dots(*told, bonuses and tr("bonus {bonus}", bonus=span(bonuses, sign=True)))


def _deed(turn: Turn, turns: Sequence[Turn]) -> Line:
    name, stance = turn.combatant.fighter.name, turn.combatant.stance
    target = "" if stance.target is None else turns[stance.target].combatant.fighter.name
    text, sign = marked("{name} waits"), signs.WAITING
    if turn.dealt:
        text, sign = marked("{name} hits {target}: {damage}"), signs.STRIKE
    elif target:
        text, sign = marked("{name} misses {target}"), signs.FAILURE
    elif turn.check:
        text, sign = (
            (marked("{name} flees"), signs.FLED)
            if turn.fled
            else (marked("{name} fails to flee"), signs.FAILURE)
        )
    return about(
        name,
        tr(text, name=name, target=target, damage=turn.dealt and wounds.damage(turn.dealt)),
        sign=sign,
    )


def _fighter(forces: Forces, turn: Turn, turns: Sequence[Turn], *, npc: bool) -> Iterator[Line]:
    fighter = turn.combatant.fighter
    dice = (
        dots(rolled(turn.check), unusual([fighter], forces.typed)) if turn.check and not npc else ""
    )
    yield replace(_deed(turn, turns), small=dice)
    if turn.taken:
        strikers = forces.call(turns[place].combatant.fighter.name for place, _ in turn.taken)
        small = dots(tr("from {names}", names=strikers), not npc and wounds.in_brief(turn.skulls))
        yield wounds.takes(fighter.name, [blow for _, blow in turn.taken], turn.skulls, small)


def _squad(
    forces: Forces, label: str, group: Sequence[Turn], turns: Sequence[Turn]
) -> Iterator[Line]:
    down, hurt = _down_and_hurt(group)
    hit = [
        turns[turn.combatant.stance.target or 0].combatant.fighter.name
        for turn in group
        if turn.dealt
    ]
    fled = sum(turn.fled for turn in group)
    small = dots(
        hit and tr_n("{n} hits {names}", "{n} hit {names}", len(hit), names=forces.call(hit)),
        fled and tr_n("{n} flees", "{n} flee", fled),
    )
    yield wounds.losses(label, down, hurt, len(group) - down - hurt, small)


def _fates(forces: Forces, sheets: Sequence[ZebraSheet]) -> Iterator[Line]:
    if fell := [sheet.name for sheet in sheets if sheet.out and not sheet.gone]:
        yield Line(text=tr("Fell: {names}", names=forces.call(fell, 10)), sign=signs.DOWN)
    if fled := [sheet.name for sheet in sheets if sheet.id in forces.fled]:
        yield Line(text=tr("Fled: {names}", names=forces.call(fled, 10)), sign=signs.FLED)
    if gone := [sheet.name for sheet in sheets if sheet.gone]:
        yield Line(text=tr("Dismissed: {names}", names=forces.call(gone, 10)))


def _veiled(line: Line) -> Line:
    """A roll with all of it in the small print, which is hidden if it is an NPC's."""
    return Line(small=dots(line.text, line.small), of=line.of) if line.of else line


def _in_full(turn: Turn, turns: Sequence[Turn]) -> Iterator[Line]:
    fighter, target = turn.combatant.fighter, turn.combatant.stance.target
    yield replace(_deed(turn, turns), gap=True)
    rest = [explained(tr("Fight"), turn.check)] if turn.check else []
    if turn.dealt and target is not None:
        rest.append(dealt(fighter, turn.dealt, turns[target].combatant.fighter.name))
    rest.append(skulls_changed(fighter.name, fighter.skulls, turn.skulls))
    yield from (Line(small=dots(line.text, line.small), of=fighter.name) for line in rest)
