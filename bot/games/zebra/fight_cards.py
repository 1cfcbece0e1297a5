"""Fights and melees, told before and after the dice."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from bot.cards.phrases import Squads, absent, count, dots, percent, roll_call, span, working
from bot.games.zebra.check_cards import explained, rolled
from bot.model.report import Line, Report
from rules.numbers import written
from rules.zebra.fight import Fighter, Risk, Side
from rules.zebra.wounds import Blow, Skulls

_Half = TypeVar("_Half", Risk, Side)


def rows(skulls: Skulls) -> str:
    """Rows 1 to 4 in one line, with an X for each crossed Skull."""
    pairs = zip(skulls.rows, skulls.crossed, strict=True)
    return " ".join("X" * crossed + "·" * (row - crossed) for row, crossed in pairs)


def damage(blow: Blow) -> str:
    """`3 Skulls at level 2, “Ouch, as if…”`."""
    if not blow.name:
        return f"level {blow.level}, which fills row 4"
    return f"{count(blow.skulls, 'Skull')} at level {blow.level}, “{blow.name}”"


def preview(pair: tuple[Risk, Risk]) -> Report:
    """An open fight."""
    lines = tuple(line for risk in pair for line in _risk(risk))
    sums = tuple(
        Line(small=f"{it.fighter.name}: {working(it.mastery)}", of=it.fighter.name) for it in pair
    )
    return Report(headline=_versus(pair), lines=lines, details=lines + sums)


def result(pair: tuple[Side, Side]) -> Report:
    """A finished fight."""
    lines = tuple(line for side in pair for line in _side(side))
    return Report(headline=_verdict(pair), lines=lines, details=tuple(_in_full([pair])))


def melee_preview(
    pairs: Sequence[tuple[Risk, Risk]], waiting: Sequence[Fighter], squads: Squads
) -> Report:
    """An open melee."""
    lines = [line for group in _groups(pairs, squads) for line in _risks(group, squads)]
    rest = _waiting(waiting, squads)
    return Report(
        headline=count(len(pairs), "pair") if pairs else "",
        lines=(*lines, *rest),
        details=(*(line for pair in pairs for line in preview(pair).details), *rest),
    )


def melee_result(
    pairs: Sequence[tuple[Side, Side]],
    waiting: Sequence[Fighter],
    squads: Squads,
    standing: Sequence[int],
) -> Report:
    """A finished melee. `standing` counts each side afterwards, those who waited included."""
    lines = [line for group in _groups(pairs, squads) for line in _losses(group, squads)]
    rest = _waiting(waiting, squads)
    down = sum(side.skulls.left_as_dead for pair in pairs for side in pair)
    headline = (
        f"{down or 'Nobody'} left as dead; still standing, {standing[0]} against {standing[1]}"
    )
    return Report(headline=headline, lines=(*lines, *rest), details=(*_in_full(pairs), *rest))


def _versus(pair: Sequence[Risk]) -> str:
    return " against ".join(risk.fighter.name for risk in pair)


def _armed(fighter: Fighter) -> str:
    return fighter.weapon.name + (" + Strength" if fighter.strong else "")


def _risk(risk: Risk) -> Iterator[Line]:
    fighter = risk.fighter
    numbers = dots(f"Mastery {written(risk.mastery.total)}", _armed(fighter))
    yield Line(fighter.name, numbers, absent(risk.mastery), gap=True)
    yield Line(text=_chances([risk]))
    yield Line(text="Skulls", code=rows(fighter.skulls))


def _chances(risks: Sequence[Risk]) -> str:
    hurt = sum(risk.hurt for risk in risks) / len(risks)
    down = sum(risk.left_as_dead for risk in risks) / len(risks)
    return f"{percent(hurt)} hurt, {percent(down)} left as dead"


def _verdict(pair: Sequence[Side]) -> str:
    states: dict[str, Callable[[Side], object]] = {
        "left as dead": lambda side: side.skulls.left_as_dead,
        "hurt": lambda side: side.taken,
    }
    for state, holds in states.items():
        if names := [side.fighter.name for side in pair if holds(side)]:
            return f"Both are {state}" if names[1:] else f"{names[0]} is {state}"
    return "Nobody is hurt"


def _side(side: Side) -> Iterator[Line]:
    fighter = side.fighter
    how = dots(f"rolls {rolled(side.check)}", _armed(fighter), absent(side.check.mastery))
    yield Line(fighter.name, side.check.outcome, how, gap=True)
    yield Line(text=f"Deals {damage(side.dealt)}" if side.dealt else "Deals no damage")
    yield from _rows(side)


def _rows(side: Side) -> Iterator[Line]:
    if side.taken:
        yield Line(code=f"before {rows(side.fighter.skulls)}")
    yield Line(code=f"{'after ' if side.taken else 'Skulls'} {rows(side.skulls)}")


def _in_full(pairs: Sequence[tuple[Side, Side]]) -> Iterator[Line]:
    for pair in pairs:
        for side, other in (pair, pair[::-1]):
            weapon = side.fighter.weapon
            yield Line(side.fighter.name, f"against {other.fighter.name}", gap=True)
            yield explained("Fight", side.check, side.fighter.name)
            if blow := side.dealt:
                level = f"level {blow.level - weapon.level} + {weapon.name} {weapon.level}"
                skulls = f"1 Skull + {weapon.name} {weapon.skulls}"
                skulls += " + Strength 1" if side.fighter.strong else ""
                yield Line(text=f"Deals {damage(blow)}", small=dots(level, skulls))
            yield from _rows(side)


def _groups(
    pairs: Sequence[tuple[_Half, _Half]], squads: Squads
) -> list[list[tuple[_Half, _Half]]]:
    """Pairs of two stand-ins are gathered by their squads. Any other pair stands alone."""
    groups: dict[object, list[tuple[_Half, _Half]]] = {}
    for place, pair in enumerate(pairs):
        both = tuple(squads.get(half.fighter.name) for half in pair)
        groups.setdefault(both if all(both) else place, []).append(pair)
    return list(groups.values())


def _risks(group: Sequence[tuple[Risk, Risk]], squads: Squads) -> Iterator[Line]:
    for place, side in enumerate(zip(*group, strict=True)):
        weapons = ", ".join(dict.fromkeys(_armed(risk.fighter) for risk in side))
        numbers = dots(f"Mastery {span(risk.mastery.total for risk in side)}", weapons)
        label = roll_call([risk.fighter.name for risk in side], squads)
        small = dots(_chances(side), absent(*(risk.mastery for risk in side)))
        yield Line(f"{'against ' * place}{label}", numbers, small, gap=not place)


def _losses(group: Sequence[tuple[Side, Side]], squads: Squads) -> Iterator[Line]:
    for place, side in enumerate(zip(*group, strict=True)):
        label = ("against " if place else "") + roll_call(
            [each.fighter.name for each in side], squads
        )
        first: Side = side[0]
        if side[1:]:
            down = sum(each.skulls.left_as_dead for each in side)
            hurt = sum(bool(each.taken) for each in side) - down
            told = f"{down} left as dead, {hurt} hurt, {len(side) - down - hurt} unhurt"
            yield Line(label, told, gap=not place)
        elif not first.taken:
            yield Line(label, "unhurt", gap=not place)
        else:
            down = first.skulls.left_as_dead
            taken = f"takes {count(first.taken.skulls, 'Skull')} at level {first.taken.level}"
            yield Line(label, "left as dead" if down else taken, gap=not place)
            yield Line(code=rows(first.skulls))


def _waiting(waiting: Sequence[Fighter], squads: Squads) -> list[Line]:
    names = roll_call([fighter.name for fighter in waiting], squads)
    return [Line(text=f"Waiting, with no opponent: {names}", gap=True)] if waiting else []
