"""A sheet, in lines."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from bot.cards import conditions, counters
from bot.cards.phrases import dots
from bot.model.layout import Layout
from bot.model.report import Line, Tag
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from rules.errors import Refusal
from rules.language import term, tr
from rules.numbers import signed


def whole(sheet: Sheet, things: Mapping[int, Thing], layout: Layout) -> list[Line]:
    """Everything on a sheet."""
    entries, lines = _entries(sheet, layout), []
    first = set(map(term, layout.required or layout.stats))
    own = [stat for stat in entries if stat in first]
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


def _entries(sheet: Sheet, layout: Layout) -> dict[str, str]:
    """Its stats as they are shown. A file's come in its order, and a score with its worth."""
    entries = sheet.worded()
    if not layout.game:
        return entries
    ordered, worths = {}, layout.game.worths(sheet.numbers)
    for stat in layout.game.stats:
        if stat.name in sheet.stats:
            shown = term(stat.name)
            ordered[shown] = entries[shown]
            if stat.counts:
                with suppress(Refusal):
                    ordered[shown] += f"\N{NO-BREAK SPACE}({signed(worths.of(stat.name))})"
    return ordered | {stat: value for stat, value in entries.items() if stat not in ordered}


def kind(sheet: Sheet, layout: Layout) -> str:
    """Its game, and whether it is an NPC."""
    role = tr("stand-in for this scene") if sheet.squad else tr("NPC")
    return dots(layout.title, not sheet.owner and role)


def player(sheet: Sheet) -> Line | None:
    """Who plays it, if anyone does."""
    return Line(text=tr("Played by"), tags=(Tag("user", (sheet.owner,)),)) if sheet.owner else None
