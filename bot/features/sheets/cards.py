"""A sheet, and a list of sheets."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from bot.cards.phrases import dots
from bot.model.registry import REGISTRY
from bot.model.reply import Button, Message
from bot.model.report import Line, Tag
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from bot.store.names import Listed


def whole(sheet: Sheet, things: Mapping[int, Thing]) -> list[Line]:
    """Everything on a sheet."""
    kind = "" if sheet.owner else "stand-in for this scene" if sheet.squad else "NPC"
    lines = [Line(small=dots(sheet.GAME, kind))]
    entries = sheet.entries()
    own = [stat for stat in entries if stat in (sheet.REQUIRED or sheet.STATS)]
    for stats in filter(None, (own, [stat for stat in entries if stat not in own])):
        # A no-break space keeps each number with its stat where a phone wraps the line.
        pairs = (f"{stat}\N{NO-BREAK SPACE}{entries[stat]}" for stat in stats)
        lines.append(Line(text=dots(*pairs), gap=True))
    if not entries:
        lines.append(Line(text="No stats yet.", gap=True))
    lines += (replace(it, gap=it.gap or not n) for n, it in enumerate(sheet.state(things)))
    lines += (Line(text=row, gap=not place) for place, row in enumerate(sheet.notes.splitlines()))
    return lines


def player(sheet: Sheet) -> Line | None:
    """Who plays it, if anyone does."""
    return Line(text="Played by", tags=(Tag("user", (sheet.owner,)),)) if sheet.owner else None


def created(sheet: Sheet, *, gms_own: bool = False) -> Message:
    """A new sheet, with what to do next. A GM's own is often an NPC that was not said to be one."""
    hint = "It is now its player's active character." if sheet.owner else "Only GMs can read it."
    buttons = [Button("Edit…", "edit-sheet", (sheet.id,))]
    if gms_own:
        hint = "It is now your active character, and players can read it."
        buttons.append(Button("Make it an NPC", "make-npc", (sheet.id,)))
    return Message(
        whole(sheet, {}), f"New sheet: {sheet.name}", [Line(small=hint, gap=True)], buttons
    )


def everyone(sheets: Sequence[Listed]) -> Iterator[Line]:
    """Who there is, with each squad as one line."""
    for each in sheets:
        game = REGISTRY.systems[each.tag].GAME
        if each.owner:
            yield Line(each.name, f"{game},", tags=(Tag("user", (each.owner,)),))
        elif not each.squad:
            yield Line(each.name, f"{game}, NPC")
    for squad, size in Counter(each.squad for each in sheets if each.squad).items():
        yield Line(f"{squad} ×{size}", "stand-ins for this scene")
