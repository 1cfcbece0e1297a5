"""Sheets as a spreadsheet in the campaign's language, which an import reads back as they were."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from bot.core.stats import StatReader
from bot.features.sheets import columns, maxima
from bot.files import packing, spreadsheets, wordings
from bot.model.reply import File
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.language import spoken, term, tr
from rules.names import Names, fold


def export(request: Request, listed: Sequence[Sheet]) -> File:
    """A CSV file, or a zip of several if one would be too large to import."""
    name = packing.file_name(request.campaign.name, "sheets.csv")
    return packing.in_parts(name, list(_parts(listed, things.rulings(request))))


def _parts(listed: Sequence[Sheet], rulings: Rulings) -> Iterator[bytes]:
    if data := spreadsheets.importable(_rows(listed, rulings)):
        yield data
        return
    # One sheet is always within the limits, so this ends.
    middle = len(listed) // 2
    yield from _parts(listed[:middle], rulings)
    yield from _parts(listed[middle:], rulings)


def _rows(listed: Sequence[Sheet], rulings: Rulings) -> Iterator[list[str | int]]:
    """A header and a row for each sheet."""
    games = dict.fromkeys(type(sheet) for sheet in listed)
    entries = [_values(sheet, rulings) for sheet in listed]
    used = {fold(stat): stat for values in reversed(entries) for stat in values}
    rest = sorted(used, key=lambda key: (columns.is_counter(used[key]), key))
    order = [*(fold(stat) for game in games for stat in game.layout(rulings).stats), *rest]
    stats = {key: used[key] for key in order if key in used}
    yield _header(_headings(rulings, list(stats.values()), games))
    for sheet, own in zip(listed, entries, strict=True):
        values = {fold(stat): spreadsheets.cell_of(value) for stat, value in own.items()}
        player = f"<@{sheet.owner}>" if sheet.owner else ""
        cells = (values.get(key, "") for key in stats)
        yield [sheet.name, _system(type(sheet)), player, *cells, sheet.notes]


def template(request: Request, game: type[Sheet]) -> File:
    """A file to fill in, with the game's stats and one character as an example."""
    reader = StatReader.of(request, game)
    rulings = reader.rulings
    layout = game.layout(rulings)
    example = reader.read(game(name=tr("Example")), layout.example)
    values = _values(example, rulings)
    stats = list(dict.fromkeys([*layout.stats, *values]))
    headings = _headings(rulings, stats, [game]) if layout.game else map(term, stats)
    counters = _example_counters(example, rulings)
    marked = (wordings.with_mark(name, columns.COUNTER_MARK) for name in counters)
    rows: list[list[str | int]] = [
        _header([*headings, *marked]),
        [
            *(example.name, _system(game), ""),
            *(spreadsheets.cell_of(values.get(stat, "")) for stat in stats),
            *map(spreadsheets.cell_of, counters.values()),
            tr("Replace this row. Add a column for any other stat or counter."),
        ],
    ]
    name = packing.file_name(layout.name if layout.game else _system(game), "template.csv")
    return File(name, partial(spreadsheets.write, rows))


def _example_counters(example: Sheet, rulings: Rulings) -> dict[str, str]:
    """The game's counters as a new sheet has them, or hit points if it names none."""
    if not (names := example.layout(rulings).counters):
        return {tr("HP"): "10/10"}
    starts = example.started(rulings).purse.written()
    return {term(name): starts.get(name, "10/10") for name in names}


def _header(stats: Iterable[str]) -> list[str | int]:
    return [tr("Name"), tr("System"), tr("Player"), *stats, tr("Notes")]


def _system(game: type[Sheet]) -> str:
    """A game's tag, unless that is an English word that the language has its own for."""
    return game.TAG if tr(game.GAME) == game.GAME else tr(game.GAME)


def _values(sheet: Sheet, rulings: Rulings) -> dict[str, str]:
    """A sheet's stats and counters. Words in a value, such as a rank, are translated."""
    values, entries, worded = sheet.typed(rulings), sheet.entries(), sheet.worded()
    for stat, value in values.items():
        if value == entries[stat]:
            values[stat] = worded.get(stat, value)
    counters = sheet.purse.written().items()
    marked = {wordings.with_mark(name, columns.COUNTER_MARK): value for name, value in counters}
    return values | sheet.extras() | marked


def _headings(
    rulings: Rulings, stats: Sequence[str], games: Iterable[type[Sheet]]
) -> Iterator[str]:
    """Each stat's heading: a game's own in translation, and any that could be misread in quotes."""
    known = [*columns.stats_of_games(rulings.registry), *Sheet.layout(rulings).stats]
    translations = wordings.originals(known, spoken())
    used = set(map(fold, stats))
    for stat in stats:
        is_a_games = stat in translations.values()
        if fold(stat) in columns.NOT_NUMBERS:
            yield f'"{stat}"'
        elif is_a_games and fold(term(stat)) not in {*used, *columns.NOT_NUMBERS}:
            yield term(stat)
        elif not is_a_games and fold(stat) in translations:
            yield f'"{stat}"'
        else:
            yield stat if columns.is_counter(stat) else _own_heading(stat, games, rulings)


def _own_heading(stat: str, games: Iterable[type[Sheet]], rulings: Rulings) -> str:
    for game in games:
        layout = game.layout(rulings)
        if layout.game and stat in layout.stats:
            continue
        own = Names(tr("stat"), [*layout.stats, *game.EXTRAS], aliases=layout.aliases)
        stem, suffix = game.stem(stat)
        is_near = not own.exact(stem) and (own.beginning(stem) or own.misspelt(stem))
        if fold(stat) in columns.RESERVED or maxima.half(stat) or game.synonym(stat) or is_near:
            return f'"{stem}"{suffix}'
    return stat
