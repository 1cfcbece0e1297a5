"""A new sheet, and a list of sheets."""

from collections.abc import Iterable, Iterator, Sequence

from bot.cards import counters
from bot.cards.phrases import dots
from bot.cards.sheets import kind, whole
from bot.features.sheets.verbs import EDIT_SHEET, MAKE_NPC
from bot.model.layout import Layout
from bot.model.reply import Message
from bot.model.report import Line, Tag
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from rules.errors import listing
from rules.formula import value_of
from rules.language import term, tr, tr_n


def created(sheet: Sheet, layout: Layout, *, gms_own: bool = False) -> Message:
    """A new sheet, with what to do next. A GM's own is often an NPC that was not said to be one."""
    hint = (
        tr("It is now its player's active character.")
        if sheet.owner
        else tr("Only GMs can read it.")
    )
    buttons = [EDIT_SHEET.button(tr("Edit…"), sheet.id)]
    if gms_own:
        hint = tr("It is now your active character, and players can read it.")
        buttons.append(MAKE_NPC.button(tr("Make it an NPC"), sheet.id))
    title, closing = tr("New sheet: {name}", name=sheet.name), [Line(small=hint, gap=True)]
    if layout.game:
        worths = layout.game.worths(sheet.numbers)
        blank = [term(stat) for stat in layout.required if worths.held(stat) is None]
        if blank:
            closing.append(Line(small=tr("Still to fill in: {stats}", stats=listing(blank))))
    return Message(whole(sheet, {}, layout), title, closing, buttons, footer=kind(sheet, layout))


def listed(sheets: Sequence[Sheet], rulings: Rulings, *, gm: bool, game: bool) -> Line:
    """A sheet in a list, or a whole squad. `game` says whether to name its game."""
    sheet = sheets[0]
    small = sheet.layout(rulings).title if game else ""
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
    for stat, value in (pair for pair in typed if pair[1][:1] in {"+", "-", "−", "–"}):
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
