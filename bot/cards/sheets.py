"""A sheet, in lines."""

from collections.abc import Mapping
from dataclasses import replace

from bot.cards import conditions, counters
from bot.cards.phrases import dots
from bot.model.report import Line, Tag
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from rules.language import term, tr


def whole(sheet: Sheet, things: Mapping[int, Thing]) -> list[Line]:
    """Everything on a sheet."""
    entries, lines = sheet.worded(), []
    own = [stat for stat in entries if stat in map(term, sheet.REQUIRED or sheet.STATS)]
    others = [stat for stat in entries if stat not in own]
    for stats in filter(None, (own, others)):
        # A no-break space keeps each number with its stat where a phone wraps the line.
        pairs = (f"{stat}\N{NO-BREAK SPACE}{entries[stat]}" for stat in stats)
        lines.append(Line(text=dots(*pairs), gap=True))
    if not entries:
        lines.append(Line(text=tr("No stats yet."), gap=True))
    for part in (
        counters.lines(sheet.purse),
        conditions.lines(sheet.conditions),
        sheet.state(things),
    ):
        lines += (replace(line, gap=line.gap or place == 0) for place, line in enumerate(part))
    lines += (Line(text=row, gap=not place) for place, row in enumerate(sheet.notes.splitlines()))
    return lines


def kind(sheet: Sheet) -> str:
    """Its game, and whether it is an NPC."""
    role = tr("stand-in for this scene") if sheet.squad else tr("NPC")
    return dots(tr(sheet.GAME), not sheet.owner and role)


def player(sheet: Sheet) -> Line | None:
    """Who plays it, if anyone does."""
    return Line(text=tr("Played by"), tags=(Tag("user", (sheet.owner,)),)) if sheet.owner else None
