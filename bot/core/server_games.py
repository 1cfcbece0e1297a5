"""Which games a server plays, and so has the commands of."""

from collections.abc import Iterator, Mapping, Set
from functools import cache

from bot.core.feature import Feature
from bot.model.party import Lineup
from bot.model.registry import Registry
from bot.model.rulings import GAMES, SYSTEM, Rulings, games_in
from bot.store import servers
from bot.store.database import Transaction
from bot.store.request import UnitOfWork


@cache
def _games_by_tag(registry: Registry) -> Mapping[str, str]:
    """The game of each type of thing, and each kind of action, that belongs to one."""
    return {
        tag: feature.sheet.TAG
        for feature in registry.every(Feature)
        if feature.sheet
        for tag in (
            feature.sheet.TAG,
            *(thing.TAG for thing in feature.things),
            *(kind.TAG for kind in feature.kinds),
        )
    }


def played(tx: Transaction, registry: Registry, guild: int) -> frozenset[str]:
    """Those that its campaigns have chosen, added or hold anything of. With none chosen, all."""
    games = _games_by_tag(registry)
    every = frozenset(games.values())
    campaigns = servers.choices(tx, guild)
    if not any(campaign.system for campaign in campaigns):
        return every
    lineups = [lineup.FAMILY for lineup in registry.types(Lineup).values()]
    tags = servers.tags(tx, guild, lineups)
    for campaign in campaigns:
        tags |= {campaign.system, *games_in(campaign.games, every)}
    return frozenset(games[tag] for tag in tags if tag in games)


def may_change(registry: Registry, unit: UnitOfWork, playing: Set[str]) -> bool:
    """Whether some work may have changed a server's games, of which it was `playing` at least some.

    Every command comes through here, so it looks only at what is already in memory.
    """
    return unit.campaigns_changed or any(_changes(registry, unit, playing))


def _changes(registry: Registry, unit: UnitOfWork, playing: Set[str]) -> Iterator[bool]:
    for key, change in unit.changed.items():
        was, thing = change.was, unit.things[key]
        if isinstance(was, Rulings) and isinstance(thing, Rulings):
            yield _choice(was) != _choice(thing)
        elif isinstance(thing, Lineup):
            yield True
        elif was.gone != thing.gone and (game := _games_by_tag(registry).get(thing.TAG)):
            yield thing.gone or game not in playing


def _choice(rulings: Rulings) -> servers.Choice:
    values = rulings.values
    return servers.Choice(values.get(SYSTEM, ""), values.get(GAMES, ""))
