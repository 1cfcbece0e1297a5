"""Blows and wounds, told."""

from collections.abc import Iterator, Sequence

from bot.cards import signs
from bot.cards.phrases import about, dots, percent
from bot.model.report import Line
from rules.errors import listing, quote
from rules.language import tr, tr_n
from rules.odds import Probability
from rules.zebra.wounds import LEVELS, Blow, Skulls


def damage(blow: Blow) -> str:
    """`3 Skulls at level 2`."""
    if not blow.name:
        return tr("a blow of level {level}", level=blow.level)
    return tr_n(
        "{n} Skull at level {level}", "{n} Skulls at level {level}", blow.skulls, level=blow.level
    )


def named(blow: Blow) -> str:
    """The game's name for a blow's level."""
    return quote(tr(blow.name)) if blow.name else tr("it fills row 4")


def crossed(skulls: Skulls) -> str:
    """`3 of 12 crossed`, or nothing for someone who is unhurt."""
    if not any(skulls.crossed):
        return ""
    return tr_n(
        "{n} of {all} crossed",
        "{n} of {all} crossed",
        sum(skulls.crossed),
        all=sum(skulls.rows),
    )


def in_brief(skulls: Skulls) -> str:
    """A bar and a count of the Skulls crossed, or nothing for someone who is unhurt."""
    share = sum(skulls.crossed) / sum(skulls.rows)
    return f"{signs.bar(share)} {crossed(skulls)}" if share else ""


def by_row(skulls: Skulls) -> str:
    """`by row: 1/3, 0/3, 0/3, 0/3`."""
    rows = ", ".join(f"{done}/{row}" for done, row in zip(skulls.crossed, skulls.rows, strict=True))
    return tr("by row: {rows}", rows=rows)


def rows(skulls: Skulls) -> Iterator[Line]:
    """A bar for each of the four rows."""
    for level, (done, row) in enumerate(zip(skulls.crossed, skulls.rows, strict=True), start=1):
        told = tr("{done} of {row} at level {level}", done=done, row=row, level=level)
        yield Line(text=dots(told, tr(LEVELS[level - 1])), sign=signs.bar(done / row, row))


def state(name: str, skulls: Skulls, out: str | None) -> Line:
    """How badly someone is hurt."""
    if not any(skulls.crossed):
        return Line(name, out or tr("unhurt"), sign=signs.DOWN if out else signs.UNHURT)
    sign = signs.DOWN if out else signs.HURT
    return Line(name, dots(out, in_brief(skulls)), by_row(skulls), sign=sign)


def takes(name: str, blows: Sequence[Blow], after: Skulls, small: str) -> Line:
    """What some blows did to someone."""
    if not blows:
        return about(name, tr("{name} is not hit", name=name), small=small, sign=signs.UNHURT)
    taken = listing([damage(blow) for blow in blows])
    if after.left_as_dead:
        told = tr("{name} is left as dead", name=name)
        return about(
            name, told, small=dots(tr("takes {damage}", damage=taken), small), sign=signs.DOWN
        )
    told = tr("{name} takes {damage}", name=name, damage=taken)
    return about(name, told, small=small, sign=signs.HURT)


def losses(label: str, down: int, hurt: int, others: int, small: str = "") -> Line:
    """What became of a squad."""
    told = dots(
        down and tr_n("{n} left as dead", "{n} left as dead", down),
        hurt and tr_n("{n} hurt", "{n} hurt", hurt),
        others and tr_n("{n} not hit", "{n} not hit", others),
    )
    return Line(
        label, told, small, sign=signs.DOWN if down else signs.HURT if hurt else signs.UNHURT
    )


def danger(label: str, hurt: Probability, down: Probability, small: str) -> Line:
    """The chances of being hurt, and of being left as dead."""
    told = tr("{chance} to be hurt", chance=percent(hurt))
    worse = down and tr("{chance} to be left as dead", chance=percent(down))
    return Line(label, dots(told, worse), small, sign=signs.bar(hurt))


def danger_in_fifths(label: str, hurt: Probability, down: Probability, small: str) -> Line:
    """The same chances, too roughly to give away the Mastery of an NPC who strikes."""
    if not hurt:
        return danger(label, hurt, down, small)
    hurts, falls = round(5 * hurt), round(5 * down)
    told = tr("{chance} to be hurt", chance=_fifths(hurts))
    worse = falls and tr("{chance} to be left as dead", chance=_fifths(falls))
    return Line(label, dots(told, worse), small, sign=signs.bar(hurts / 5))


def _fifths(fifths: int) -> str:
    if fifths in {0, 5}:
        return tr("over 4 in 5") if fifths else tr("under 1 in 5")
    return tr("about {fifths} in 5", fifths=fifths)


def standing(side: str, left: int, of: int) -> str:
    """The name of a side's embed field."""
    return tr_n(
        "{side}: {n} of {all} standing", "{side}: {n} of {all} standing", left, side=side, all=of
    )
