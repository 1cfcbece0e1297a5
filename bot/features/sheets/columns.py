"""What a column of a spreadsheet holds, as far as sheets go."""

import re
from collections.abc import Container, Sequence
from contextlib import suppress

from bot.core.stats import StatReader
from bot.features.sheets import maxima
from bot.features.sheets.maxima import Half
from bot.files import spreadsheets, wordings
from bot.files.tables import COUNTING, NUMBER, Column, Table
from bot.model.naming import proper_stat, unquoted
from bot.model.registry import Registry
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from rules.errors import Refusal
from rules.language import marked, speaking, tr
from rules.names import fold

STAT, ROUNDED, NEAR, COUNTER = "stat", "rounded", "near", "counter"
MAXIMUM, NOTES, PLAYER, SYSTEM = "maximum", "notes", "player", "system"
ROLES = {
    STAT: marked("Stats"),
    ROUNDED: marked("Stats, from the whole number that begins each cell"),
    COUNTER: marked("Counters"),
    MAXIMUM: marked("The maxima of counters"),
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
_COUNTERS |= {"pointsdevie"}
_USUAL = {"str", "dex", "con", "int", "wis", "wisdom", "cha", "ac", "level", "class", "race"}
"""Headings that show a table to be of characters, in the games that Muster does not know."""
NOT_NUMBERS = {*NAMES, *_BY_HEADING, *COUNTING}
RESERVED = NOT_NUMBERS | _COUNTERS
"""The headings that are not taken for a stat unless they are in quotes."""

_GEAR = re.compile(
    r"(?:item|equipment|gear|inventory|loot|treasure|weapon|armou?r|spell|shop"
    r"|objet|equipement|materiel|inventaire|butin|arme|armure|sortilege)s?(?:name|list)?"
)
_OF_GEAR = {"cost", "price", "value", "weight", "qty", "quantity", "rarity", "range", "properties"}
_OF_GEAR |= {"prix", "cout", "valeur", "poids", "quantite", "qte", "rarete", "portee"}

COUNTER_MARK = marked("counter")
USER = re.compile(r"<@!?(?!0)([1-8]?\d{1,18})>|(?!0)([1-8]?\d{17,18})")
LEADING = re.compile(r"[-+−–]?\d+")
_NEARLY_A_NUMBER = re.compile(r"[-+−–]?\d[\d, ]*(?:\(.*\)|/[\d, ]+|[eE][-+]?\d+|\*)")

Games = Sequence[tuple[Sheet, StatReader]]
"""An empty sheet of each game that a table is for, with the stats that the campaign has in it."""


def bare(heading: str) -> str:
    """A heading without what marks its role."""
    return wordings.without_mark(heading.removeprefix("#"), COUNTER_MARK).strip()


def is_counter(heading: str) -> bool:
    """Whether a heading is marked as a counter's."""
    return wordings.without_mark(heading, COUNTER_MARK) != heading


def stats_of_games(registry: Registry) -> list[str]:
    """The stats that any game names, which are the ones that an export translates."""
    return [stat for game in registry.types(Sheet).values() for stat in (*game.STATS, *game.EXTRAS)]


def translated(registry: Registry, table: Table) -> dict[str, str]:
    """The games' stats that headings name in the language that the names are headed in, by key."""
    keys = {column.key for column in table.columns.values()}
    found: dict[str, str] = {}
    for language in wordings.languages():
        if fold(wordings.said_in(language, marked("Name"))) in keys:
            found |= wordings.originals(stats_of_games(registry), language)
    return {key: stat for key, stat in found.items() if key in keys and fold(stat) not in keys}


def halves(table: Table, games: Games, counters: Container[str]) -> dict[str, Half]:
    """The columns that hold a counter's value or its maximum, given the `counters` in use."""
    layouts = [sheet.layout(reader.rulings) for sheet, reader in games]
    stats = {fold(word) for sheet, _ in games for word in sheet.EXTRAS}
    stats |= {fold(word) for own in layouts for word in (*own.stats, *own.synonyms, *own.aliases)}
    headings = (
        (column, bare(column.heading))
        for column in table.columns.values()
        if column.key == fold(column.heading) and column.heading[0] not in '#"“'
        if not column.cells or any(cell[-1].isdigit() for cell in column.cells)
    )
    return maxima.halves(
        headings,
        is_stat=lambda name: fold(name) in stats and not _is_a_games_counter(name, games),
        is_counter=lambda name: (
            fold(name) in _COUNTERS or fold(name) in counters or _is_a_games_counter(name, games)
        ),
    )


def lists_gear(table: Table, games: Games) -> bool:
    """Whether a table seems to be of equipment or spells, by its tab's name or its headings."""
    headings = list(table.header.cells.values())
    if _GEAR.fullmatch(fold(table.name)) or _GEAR.fullmatch(fold(headings[0])):
        return True
    of_gear = sum(fold(heading.partition("(")[0]) in _OF_GEAR for heading in headings)
    return of_gear >= max(1, sum(shows_characters(heading, games) for heading in headings))


def names_games(column: Column) -> bool:
    """Whether a column says which game each row is for."""
    return _BY_HEADING.get(column.key) == SYSTEM


def shows_characters(heading: str, games: Games) -> bool:
    """Whether a heading is one that a table of characters would have."""
    half = maxima.half(heading)
    key = fold(half.counter if half else heading)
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
    if bare(heading) != heading or _is_a_games_counter(heading, games):
        return COUNTER, ""
    if _known(heading, games) or unquoted(heading) != heading:
        return STAT, ""
    fits = [_fits(cell, games) for cell in cells]
    numbers = any(NUMBER.fullmatch(cell) or _NEARLY_A_NUMBER.fullmatch(cell) for cell in cells)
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
    """The stat that a heading names, or is short for if that is one of the game's own.

    A heading that is only near any other stat's name is a stat of its own.
    """
    stem, suffix = sheet.stem(bare(heading))
    with suppress(Refusal):
        found = reader.stat(sheet, bare(heading))
        is_short = not reader.known.exact(stem) and reader.known.beginning(stem)
        # Two letters are initials, as CR and AC are, more often than the start of a word.
        own = (*sheet.layout(reader.rulings).stats, *sheet.EXTRAS)
        if not is_short or (len(stem) > 2 and found in own):
            return found
    return reader.name(f'"{unquoted(stem)}"') + suffix


def with_stat(sheet: Sheet, stat: str, value: str, rulings: Rulings) -> Sheet:
    """Set a stat. A word that begins its value, such as a rank, may be in another language."""
    try:
        return sheet.with_stat(stat, value, rulings)
    except Refusal:
        for language in wordings.languages() if value[0].isalpha() else ():
            with speaking(language), suppress(Refusal):
                return sheet.with_stat(stat, value, rulings)
        raise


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


def _is_a_games_counter(name: str, games: Games) -> bool:
    layouts = (sheet.layout(reader.rulings) for sheet, reader in games)
    return any(layout.meant(name) in layout.counters for layout in layouts)


def _known(heading: str, games: Games) -> bool:
    return any(reader.known.exact(unquoted(sheet.stem(heading)[0])) for sheet, reader in games)


def _fits(cell: str, games: Games) -> bool:
    """Whether a cell could be the value of a stat that its game does not name."""
    for sheet, reader in games if cell[-1].isdigit() else ():
        with suppress(Refusal):
            with_stat(sheet, "Any", spreadsheets.number(cell), reader.rulings)
            return True
    return False
