"""Sheets as a spreadsheet, which an import reads back as they were."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from bot.core.stats import StatReader
from bot.features.sheets import columns
from bot.files import spreadsheets
from bot.model.reply import File
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from bot.store import things
from bot.store.request import Request
from rules.language import term, tr
from rules.names import Names, fold


def rows_of(listed: Sequence[Sheet], rulings: Rulings) -> Iterator[list[str | int]]:
    """A header and a row for each sheet."""
    games = dict.fromkeys(type(sheet) for sheet in listed)
    entries = [
        sheet.typed(rulings)
        | sheet.extras()
        | {name + columns.COUNTER_MARK: it for name, it in sheet.purse.written().items()}
        for sheet in listed
    ]
    used = {fold(stat): stat for each in reversed(entries) for stat in each}
    rest = sorted(used, key=lambda key: (used[key].endswith(columns.COUNTER_MARK), key))
    order = [*(fold(stat) for game in games for stat in game.STATS), *rest]
    stats = {key: used[key] for key in order if key in used}
    yield ["Name", "System", "Player", *(_heading(it, games) for it in stats.values()), "Notes"]
    for sheet, own in zip(listed, entries, strict=True):
        values = {fold(stat): spreadsheets.cell_of(value) for stat, value in own.items()}
        player = f"<@{sheet.owner}>" if sheet.owner else ""
        yield [sheet.name, sheet.TAG, player, *(values.get(key, "") for key in stats), sheet.notes]


def template(request: Request, game: type[Sheet]) -> File:
    """A file to fill in, with the game's stats and one character as an example."""
    example = StatReader.of(request, game).read(game(name=tr("Example")), game.EXAMPLE)
    values = example.typed(things.rulings(request))
    stats = list(dict.fromkeys([*game.STATS, *values]))
    rows: list[list[str | int]] = [
        ["Name", "System", "Player", *map(term, stats), "HP" + columns.COUNTER_MARK, "Notes"],
        [
            *(example.name, game.TAG, ""),
            *(spreadsheets.cell_of(values.get(it, "")) for it in stats),
            *("10/10", tr("Replace this row. Add a column for any other stat or counter.")),
        ],
    ]
    return File(f"{game.TAG}-template.csv", partial(spreadsheets.write, rows))


def _heading(stat: str, games: Iterable[type[Sheet]]) -> str:
    """A stat's name, in quotes if it could be taken for anything else."""
    for game in games:
        own = Names(tr("stat"), [*game.STATS, *game.EXTRAS], aliases=game.ALIASES)
        stem, suffix = game.stem(stat)
        if (
            fold(stat) in columns.RESERVED
            or game.synonym(stat)
            or (not own.exact(stem) and (own.beginning(stem) or own.misspelt(stem)))
        ):
            return f'"{stem}"{suffix}'
    return stat
