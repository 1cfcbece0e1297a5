"""A sheet, and a list of sheets."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from bot.cards import counters
from bot.cards.phrases import dots
from bot.model.reply import Button, Message
from bot.model.report import Line, Tag
from bot.model.sheet import Sheet
from bot.model.thing import Thing
from rules.formula import value_of
from rules.language import term, tr, tr_n


def whole(sheet: Sheet, things: Mapping[int, Thing]) -> list[Line]:
    """Everything on a sheet."""
    entries, lines = sheet.worded(), []
    own = [stat for stat in entries if stat in map(term, sheet.REQUIRED or sheet.STATS)]
    for stats in filter(None, (own, [stat for stat in entries if stat not in own])):
        # A no-break space keeps each number with its stat where a phone wraps the line.
        pairs = (f"{stat}\N{NO-BREAK SPACE}{entries[stat]}" for stat in stats)
        lines.append(Line(text=dots(*pairs), gap=True))
    if not entries:
        lines.append(Line(text=tr("No stats yet."), gap=True))
    for part in (counters.lines(sheet.purse), sheet.state(things)):
        lines += (replace(it, gap=it.gap or not n) for n, it in enumerate(part))
    lines += (Line(text=row, gap=not place) for place, row in enumerate(sheet.notes.splitlines()))
    return lines


def kind(sheet: Sheet) -> str:
    """Its game, and whether it is an NPC."""
    role = tr("stand-in for this scene") if sheet.squad else tr("NPC")
    return dots(tr(sheet.GAME), not sheet.owner and role)


def player(sheet: Sheet) -> Line | None:
    """Who plays it, if anyone does."""
    return Line(text=tr("Played by"), tags=(Tag("user", (sheet.owner,)),)) if sheet.owner else None


def created(sheet: Sheet, *, gms_own: bool = False) -> Message:
    """A new sheet, with what to do next. A GM's own is often an NPC that was not said to be one."""
    hint = (
        tr("It is now its player's active character.")
        if sheet.owner
        else tr("Only GMs can read it.")
    )
    buttons = [Button(tr("Edit…"), "edit-sheet", (sheet.id,))]
    if gms_own:
        hint = tr("It is now your active character, and players can read it.")
        buttons.append(Button(tr("Make it an NPC"), "make-npc", (sheet.id,)))
    title, closing = tr("New sheet: {name}", name=sheet.name), [Line(small=hint, gap=True)]
    return Message(whole(sheet, {}), title, closing, buttons, footer=kind(sheet))


def listed(sheets: Sequence[Sheet], *, gm: bool, game: bool) -> Line:
    """A sheet in a list, or a whole squad. `game` says whether to name its game."""
    sheet = sheets[0]
    small = tr(sheet.GAME) if game else ""
    purse = counters.in_brief(sheet.purse, hidden=sheet.private and not gm, most=1)
    if sheet.owner:
        return Line(
            sheet.name, small=dots(sheet.brief(), purse, small), tags=(Tag("user", (sheet.owner,)),)
        )
    if not sheet.squad:
        return Line(sheet.name, tr("NPC"), dots(gm and sheet.brief(), purse, small))
    down = sum(bool(each.out) for each in sheets)
    fallen = down and tr_n("{n} is down", "{n} are down", down)
    return Line(
        f"{sheet.squad} ×{len(sheets)}", tr("stand-ins for this scene"), dots(fallen, small)
    )


def signs_did_not_add(was: Sheet, typed: Iterable[tuple[str, str]]) -> Iterator[Line]:
    """Say what a sign did, where it may have been meant to add to a value that was there."""
    for stat, value in (it for it in typed if it[1][:1] in {"+", "-", "−", "–"}):
        if stat in was.TALLIES:
            told = tr(
                "{stat} is now {value}: here a sign never adds. To add:",
                stat=term(stat),
                value=value.lstrip("+"),
            )
            yield Line(text=told, code=f"/counter change amounts:{term(stat)} {value}")
        elif value_of(stat, was.stats):
            told = tr(
                "{stat} is now {value}: here a sign never adds. Type the new total, or keep it "
                "as a counter.",
                stat=term(stat),
                value=value.lstrip("+"),
            )
            yield Line(text=told)
