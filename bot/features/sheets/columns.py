"""What a column of a spreadsheet holds, as far as sheets go."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.core.stats import StatReader
from bot.files import spreadsheets
from bot.files.importer import COUNTING
from bot.files.tables import NUMBER, Column
from bot.model.naming import proper_stat, unquoted
from bot.model.sheet import Sheet
from rules.errors import Refusal
from rules.language import marked, tr
from rules.names import fold

STAT, ROUNDED, NEAR, COUNTER = "stat", "rounded", "near", "counter"
NOTES, PLAYER, SYSTEM = "notes", "player", "system"
ROLES = {
    STAT: marked("Stats"),
    ROUNDED: marked("Stats, from the whole number that begins each cell"),
    COUNTER: marked("Counters"),
    NOTES: marked("Notes"),
    PLAYER: marked("The player"),
    SYSTEM: marked("The game"),
}

CHARACTER = ("charactername", "character", "charname", "personnage", "nomdupersonnage")
NAMES = ("name", "nom", *CHARACTER)
NOTE_HEADINGS = {
    *("notes", "note", "comments", "comment", "remarks", "description", "background"),
    *("commentaires", "commentaire", "remarques"),
}
_BY_HEADING = {
    **dict.fromkeys(NOTE_HEADINGS, NOTES),
    **dict.fromkeys(("player", "owner", "user", "userid", "discordid", "joueur"), PLAYER),
    **dict.fromkeys(("system", "game", "systeme", "jeu"), SYSTEM),
}
_COUNTERS = {"hp", "hitpoints", "health", "mana", "mp", "gold", "coins", "money", "xp", "pv", "or"}
_USUAL = {"str", "dex", "con", "int", "wis", "wisdom", "cha", "ac", "level", "class", "race"}
"""Headings that show a table to be of characters, in the games that Muster does not know."""
RESERVED = {*NAMES, *_BY_HEADING, *_COUNTERS, *COUNTING}
"""The headings that are not taken for a stat unless they are in quotes."""

COUNTER_MARK = " (counter)"
USER = re.compile(r"<@!?([1-8]?\d{1,18})>|([1-8]?\d{17,18})")
LEADING = re.compile(r"[-+−–]?\d+")
_NEARLY_A_NUMBER = re.compile(r"[-+−–]?\d+ *(?:\(.*\)|/ *\d+|[eE][-+]?\d+|\*)")

Games = Sequence[tuple[Sheet, StatReader]]
"""An empty sheet of each game that a table is for, with the stats that the campaign has in it."""


def bare(heading: str) -> str:
    """A heading without what marks its role."""
    return re.sub(r"(?i)^#| *[(\uff08]counter[)\uff09]$", "", heading).strip()


def names_games(column: Column) -> bool:
    """Whether a column says which game each row is for."""
    return _BY_HEADING.get(column.key) == SYSTEM


def shows_characters(heading: str, games: Games) -> bool:
    """Whether a heading is one that a table of characters would have."""
    key = fold(heading)
    return key in _USUAL | _COUNTERS or _BY_HEADING.get(key) == PLAYER or _known(heading, games)


def guess(column: Column, games: Games) -> tuple[str, str]:
    """A column's likeliest role, and the reason if a GM might wonder."""
    heading, cells = column.heading, set(column.cells)
    if role := _BY_HEADING.get(column.key):
        return role, ""
    if heading.startswith("#") or column.key in NAMES:
        return NOTES, ""
    if cells and all(map(USER.fullmatch, cells)):
        return PLAYER, ""
    if bare(heading) != heading:
        return COUNTER, ""
    if _known(heading, games) or unquoted(heading) != heading:
        return STAT, ""
    fits = [_fits(cell, games) for cell in cells]
    numbers = any(NUMBER.fullmatch(it) or _NEARLY_A_NUMBER.fullmatch(it) for it in cells)
    if not (numbers or any(fits)):
        return NOTES, ""
    if column.key in _COUNTERS and not (all(fits) and any(sheet.STATS for sheet, _ in games)):
        return COUNTER, ""
    try:
        proper_stat(games[0][0].stem(heading)[0])
    except Refusal:
        return NOTES, tr("no stat can have that name")
    if not any(fits) and all(map(str.isdecimal, cells)) and not near(heading, games):
        return NOTES, tr("too high for a stat")
    return STAT, ""


def stat(heading: str, sheet: Sheet, reader: StatReader) -> str:
    """The stat that a heading names. One that is only near another's name is a stat of its own."""
    with suppress(Refusal):
        return reader.stat(sheet, bare(heading))
    stem, suffix = sheet.stem(bare(heading))
    return reader.name(f'"{unquoted(stem)}"') + suffix


def near(heading: str, games: Games) -> list[str]:
    """The stats whose names a heading may be a slip for."""
    if _known(heading, games) or unquoted(heading) != heading:
        return []
    found = (
        name
        for sheet, reader in games
        for stem in [sheet.stem(bare(heading))[0]]
        for name in reader.known.beginning(stem) or reader.known.misspelt(stem)
    )
    return list(dict.fromkeys(found))


def _known(heading: str, games: Games) -> bool:
    return any(reader.known.exact(unquoted(sheet.stem(heading)[0])) for sheet, reader in games)


def _fits(cell: str, games: Games) -> bool:
    """Whether a cell could be the value of a stat that its game does not name."""
    for sheet, reader in games if cell[-1].isdigit() else ():
        with suppress(Refusal):
            sheet.with_stat("Any", spreadsheets.number(cell), reader.rulings)
            return True
    return False
