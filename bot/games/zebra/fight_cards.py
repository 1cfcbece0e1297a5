"""Fights and melees, told before and after the dice."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace

from bot.cards import signs
from bot.cards.phrases import Squads, absent, by_squad, dots, roll_call, rolls, working
from bot.games.zebra import wound_cards as wounds
from bot.games.zebra.check_cards import at_mastery, carried, explained, rolled
from bot.model.report import Line, Report
from rules.errors import listing
from rules.language import term, tr, tr_n
from rules.zebra.fight import Fighter, Risk, Side
from rules.zebra.wounds import Blow, Skulls

_MOST_DICE = 12


def preview(pair: tuple[Risk, Risk], typed: Container[str]) -> Report:
    """An open fight. A formula that is not among those `typed` is a remembered one."""
    lines = [
        line
        for risk in pair
        for line in (_risk(risk.fighter.name, [risk], typed), *_wounds(risk.fighter.skulls))
    ]
    headline = _versus([risk.fighter.name for risk in pair])
    return Report(headline=headline, lines=tuple(lines), details=tuple(_risks_in_full([pair])))


def result(pair: tuple[Side, Side], typed: Container[str]) -> Report:
    """A finished fight."""
    lines = []
    for side in pair:
        blows, fighter = [side.taken] if side.taken else [], side.fighter
        how = dots(rolled(side.check), tr(side.check.outcome), arms([fighter], typed))
        line = wounds.takes(fighter.name, blows, side.skulls, how)
        text = dots(line.text, *map(wounds.named, blows if not side.skulls.left_as_dead else ()))
        lines += [replace(line, text=text, gap=True), *_wounds(side.skulls)]
    return Report(headline=_verdict(pair), lines=tuple(lines), details=tuple(_in_full([pair])))


def melee_preview(
    pairs: Sequence[tuple[Risk, Risk]],
    waiting: Sequence[Fighter],
    squads: Squads,
    typed: Container[str],
) -> Report:
    """An open melee."""
    lines = []
    for place in range(2 if pairs else 0):
        names = [pair[place].fighter.name for pair in pairs]
        for label, group in by_squad(names, pairs, squads):
            risks = [pair[place] for pair in group]
            others = [pair[1 - place].fighter.name for pair in group]
            small = dots(
                tr("against {name}", name=roll_call(others, squads, most=2)),
                unusual([risk.fighter for risk in risks], typed),
                _hurt(risks),
            )
            line = _risk(label, risks, typed, least=0.01)
            lines.append(replace(line, small=small, field=_side_name(place, names, squads)))
    rest = _waiting(waiting, squads)
    return Report(
        headline=tr_n("{n} pair", "{n} pairs", len(pairs)) if pairs else "",
        lines=(*rest, *lines),
        details=(*_risks_in_full(pairs), *rest),
    )


def melee_result(
    pairs: Sequence[tuple[Side, Side]],
    sides: Sequence[Sequence[Fighter]],
    squads: Squads,
    typed: Container[str],
) -> Report:
    """A finished melee. `sides` includes those who waited."""
    lines, standing = [], []
    for place, side in enumerate(sides):
        names = [fighter.name for fighter in side]
        standing.append(len(side) - sum(pair[place].skulls.left_as_dead for pair in pairs))
        field = wounds.standing(_side_name(place, names, squads), standing[-1], len(side))
        for label, group in by_squad(names[: len(pairs)], pairs, squads):
            lines.append(replace(_fared(label, group, place, typed), field=field))
    rest = _waiting([fighter for side in sides for fighter in side[len(pairs) :]], squads)
    headline = tr("Still standing: {ours} against {theirs}", ours=standing[0], theirs=standing[1])
    return Report(headline=headline, lines=(*rest, *lines), details=(*_in_full(pairs), *rest))


def unready(sides: Iterable[Sequence[str]], squads: Squads) -> Report:
    """A card that has no odds yet."""
    return Report(lines=(Line(text=_versus([roll_call(side, squads) for side in sides])),))


def arms(fighters: Sequence[Fighter], typed: Container[str]) -> str:
    """What some fighters fight with, and what else counts that nobody typed."""
    return dots(*dict.fromkeys(map(_strikes_with, fighters)), unusual(fighters, typed))


def _strikes_with(fighter: Fighter) -> str:
    weapon = term(fighter.weapon.name)
    return f"{weapon} + {term('Strength')}" if fighter.strong else weapon


def unusual(fighters: Sequence[Fighter], typed: Container[str]) -> str:
    """Remembered formulas, carried modifiers and lacking Skills."""
    formulas = (
        fighter.formula.worded() for fighter in fighters if str(fighter.formula) not in typed
    )
    masteries = [fighter.mastery() for fighter in fighters]
    return dots(*dict.fromkeys(formulas), carried(*masteries), absent(*masteries))


def dealt(fighter: Fighter, blow: Blow, target: str) -> Line:
    """A blow, with its working."""
    weapon, name = fighter.weapon, term(fighter.weapon.name)
    level = tr(
        "level {level} + {weapon} {added}",
        level=blow.level - weapon.level,
        weapon=name,
        added=weapon.level,
    )
    skulls = tr("1 Skull + {weapon} {added}", weapon=name, added=weapon.skulls)
    skulls += f" + {term('Strength')} 1" * fighter.strong
    told = tr("Deals {name} {damage}", name=target, damage=wounds.damage(blow))
    return Line(text=dots(told, wounds.named(blow)), small=dots(level, skulls))


def _versus(names: Sequence[str]) -> str:
    if not any(names[1:]):
        return names[0]
    return tr("{one} against {other}", one=names[0], other=listing(names[1:]))


def _side_name(place: int, names: Sequence[str], squads: Squads) -> str:
    """A side's field name, made unique: fields of one name would be merged."""
    return roll_call(names, squads, most=2) + "\N{ZERO WIDTH SPACE}" * place


def _wounds(skulls: Skulls) -> list[Line]:
    return [Line(text=wounds.in_brief(skulls), small=wounds.by_row(skulls))] * any(skulls.crossed)


def _hurt(risks: Sequence[Risk]) -> str:
    if not risks[1:]:
        return wounds.in_brief(risks[0].fighter.skulls)
    hurt = sum(any(risk.fighter.skulls.crossed) for risk in risks)
    return tr_n("{n} already wounded", "{n} already wounded", hurt) if hurt else ""


def _risk(label: str, risks: Sequence[Risk], typed: Container[str], least: float = 0) -> Line:
    hurt = sum(risk.hurt for risk in risks) / len(risks)
    down = sum(risk.left_as_dead for risk in risks) / len(risks)
    small = dots(
        at_mastery(risk.mastery.total for risk in risks),
        arms([risk.fighter for risk in risks], typed),
    )
    return wounds.danger(label, hurt, down if down >= least else 0, small)


def _risks_in_full(pairs: Sequence[tuple[Risk, Risk]]) -> Iterator[Line]:
    for pair in pairs:
        yield Line(_versus([risk.fighter.name for risk in pair]), gap=True)
        for risk in pair:
            yield _risk(name := risk.fighter.name, [risk], ())
            yield Line(
                text=wounds.by_row(risk.fighter.skulls), small=working(risk.mastery), of=name
            )


def _verdict(pair: Sequence[Side]) -> str:
    if down := [side.fighter.name for side in pair if side.skulls.left_as_dead]:
        return (
            tr("Both are left as dead") if down[1:] else tr("{name} is left as dead", name=down[0])
        )
    if hurt := [side.fighter.name for side in pair if side.taken]:
        return tr("Both are hurt") if hurt[1:] else tr("{name} is hurt", name=hurt[0])
    return tr("Nobody is hurt")


def _fared(
    label: str, pairs: Sequence[tuple[Side, Side]], place: int, typed: Container[str]
) -> Line:
    """How one fighter fared in a melee, or one squad."""
    sides = [pair[place] for pair in pairs]
    more = unusual([side.fighter for side in sides], typed)
    if sides[1:]:
        down = sum(side.skulls.left_as_dead for side in sides)
        hurt = sum(bool(side.taken) for side in sides) - down
        dice = len(sides) <= _MOST_DICE and rolls(side.check.faces[0] for side in sides)
        return wounds.losses(label, down, hurt, len(sides) - down - hurt, dots(dice, more))
    [side], other = sides, pairs[0][1 - place].fighter.name
    blow = tr("hits {name}", name=other) if side.dealt else tr("misses {name}", name=other)
    small = dots(rolled(side.check), blow, more, wounds.in_brief(side.skulls))
    return wounds.takes(label, [side.taken] if side.taken else [], side.skulls, small)


def _in_full(pairs: Sequence[tuple[Side, Side]]) -> Iterator[Line]:
    for pair in pairs:
        for side, other in (pair, pair[::-1]):
            yield Line(_versus([side.fighter.name, other.fighter.name]), gap=True)
            yield explained(tr("Fight"), side.check, side.fighter.name)
            if side.dealt:
                yield dealt(side.fighter, side.dealt, other.fighter.name)
            yield skulls_changed(side.fighter.name, side.fighter.skulls, side.skulls)


def skulls_changed(name: str, before: Skulls, after: Skulls) -> Line:
    """Someone's rows, and what they were if they have changed."""
    told = tr("{name}'s Skulls, {rows}", name=name, rows=wounds.by_row(after))
    was = tr("before, {rows}", rows=wounds.by_row(before))
    return Line(text=told, small=was if before != after else "")


def _waiting(waiting: Sequence[Fighter], squads: Squads) -> list[Line]:
    names = roll_call([fighter.name for fighter in waiting], squads)
    return [
        Line(text=tr("Waiting, with no opponent: {names}", names=names), sign=signs.WAITING)
    ] * bool(waiting)
