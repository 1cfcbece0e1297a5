"""What another game file does to the sheets that a campaign already has."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from bot.model import modifiers
from bot.model.party import Lineup
from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from bot.model.thing import Snapshot, Thing
from bot.store import things
from bot.store.request import Request
from rules.errors import Refusal
from rules.formula import value_of
from rules.gamefile.game import Game


class Worth(NamedTuple):
    """What a stat adds to a roll, before and after. None if the file cannot work it out."""

    stat: str
    before: int | None
    after: int | None


class Fitted(NamedTuple):
    """A sheet, and the same under the new game.

    Attributes:
        renamed: The game's own name for each stat or counter that it had under another.
        scores: The score for each stat that seems to be a modifier.
    """

    old: Sheet
    new: Sheet
    renamed: Mapping[str, str]
    scores: Mapping[str, int]

    def kept(self, *, convert: bool) -> Sheet:
        return self.new.updated(stats={**self.new.stats, **self.scores}) if convert else self.new


class GameChange:
    """The change from a campaign's rulings to others, for the sheets of one system."""

    def __init__(self, request: Request, system: type[Sheet], after: Rulings) -> None:
        self._request, self._after = request, after
        self.old_game, self.new_game = things.rulings(request).game, after.game
        found = (*things.of_family(request, system), *things.in_any_scene(request))
        self._sheets = {sheet.id: sheet for sheet in found if isinstance(sheet, system)}
        self._system = system
        kinds = request.registry.types(Lineup).values()
        self._lineups = [lineup for kind in kinds for lineup in things.of_family(request, kind)]

    def fitted(self) -> list[Fitted]:
        """Every sheet, with the stand-ins that only a party or a saved action still holds."""
        sheets = list(self._sheets.values())
        seen = {(sheet.id, tuple(sheet.stats.items())) for sheet in sheets}
        for lineup in self._lineups:
            for snapshot in lineup.stand_ins:
                sheet = snapshot.restored(self._request.registry)
                if isinstance(sheet, self._system):
                    if (key := (sheet.id, tuple(sheet.stats.items()))) not in seen:
                        sheets.append(sheet)
                    seen.add(key)
        return [self._fit(sheet) for sheet in sheets]

    def changed(self, *, convert: bool) -> list[Thing]:
        """The things to store."""
        sheets = [self._fit(sheet).kept(convert=convert) for sheet in self._sheets.values()]
        lineups = [
            lineup.updated(stand_ins=tuple(self._saved(lineup.stand_ins, convert=convert)))
            for lineup in self._lineups
        ]
        return [*sheets, *lineups]

    def worths(self, fitted: Fitted, lacked: Iterable[str]) -> list[Worth]:
        """The changes to what a sheet's stats are worth, and some others that it may lack."""
        was_called = {new: old for old, new in fitted.renamed.items()}
        old, new = _Reading(self.old_game, fitted.old), _Reading(self.new_game, fitted.new)
        found = (
            Worth(stat, old.worth(was_called.get(stat, stat)), new.worth(stat))
            for stat in dict.fromkeys([*fitted.new.stats, *lacked])
        )
        return [worth for worth in found if worth.before != worth.after]

    def _saved(self, snapshots: Iterable[Snapshot], *, convert: bool) -> Iterable[Snapshot]:
        for snapshot in snapshots:
            sheet = snapshot.restored(self._request.registry)
            if isinstance(sheet, self._system):
                yield Snapshot.of(self._fit(sheet).kept(convert=convert))
            else:
                yield snapshot

    def _fit(self, old: Sheet) -> Fitted:
        if not (game := self.new_game):
            return Fitted(old, old, {}, {})
        renamed = self._renamings(old)
        purse = old.purse.updated(
            values=_under(renamed, old.purse.values), maxima=_under(renamed, old.purse.maxima)
        )
        new = old.updated(stats=_under(renamed, old.stats), purse=purse)
        for stat, value in new.stats.items():
            if game.counter(stat):
                # One that is past the counter's maximum stays a stat, with its number.
                with suppress(Refusal):
                    new = new.with_counter(stat, str(value), self._after)
        if not old.squad:
            new = new.started(self._after)
        scores = modifiers.as_scores(game, new.stats)
        were_scores = any(_is_a_score(self.old_game, stat) for stat in scores)
        return Fitted(old, new, renamed, {} if were_scores else scores)

    def _renamings(self, sheet: Sheet) -> dict[str, str]:
        """A sheet that has a stat under two names keeps both, and the game reads its own."""
        layout, renamed = sheet.layout(self._after), dict[str, str]()
        for name in sheet.numbers:
            meant = layout.meant(name)
            if not meant or meant == name or meant in renamed.values():
                continue
            if (sheet.stat_called(meant) or sheet.purse.spelt(meant)) in {None, name}:
                renamed[name] = meant
        return renamed


class _Reading:
    """One sheet, as a game reads it."""

    def __init__(self, game: Game | None, sheet: Sheet) -> None:
        self._numbers = sheet.numbers
        self._worths = game.worths(self._numbers) if game else None

    def worth(self, stat: str) -> int | None:
        if not self._worths:
            return value_of(stat, self._numbers) or 0
        with suppress(Refusal):
            return self._worths.of(stat)
        return None


def _under(renamed: Mapping[str, str], numbers: Mapping[str, int]) -> dict[str, int]:
    return {renamed.get(name, name): number for name, number in numbers.items()}


def _is_a_score(game: Game | None, name: str) -> bool:
    return bool(game and (stat := game.stat(name)) and stat.counts)
