"""Finding the weapon that was typed, among the game's and the campaign's."""

import re
from collections.abc import Sequence

from bot.core import lookup
from bot.core.actions.world import World
from bot.games.zebra.model import Arms, OwnWeapon
from bot.store import names
from bot.store.request import Request
from rules.errors import Refusal, quote
from rules.language import term, tr
from rules.names import Names, fold
from rules.zebra.weapons import BARE_HANDS, FRENCH_WEAPONS, WEAPON_ALIASES, WEAPONS, Weapon


def find(request: Request, typed: str) -> Arms:
    """The weapon that was typed."""
    name = _known(request).find(typed)
    return name if name in WEAPONS else lookup.find(request, OwnWeapon, name).id


def in_brackets(request: Request, word: str) -> dict[str, Arms] | None:
    """The weapon that a word among a stand-in's stats names, if it is no stat."""
    known = _known(request)
    if re.search(r"[\d:=]| none$", word) and not known.exact(word):
        return None
    near = known.exact(word) or known.beginning(word) or known.misspelt(word)
    return {"weapon": find(request, word)} if near else None


def every(request: Request) -> list[str]:
    """The campaign's weapons and the game's."""
    return [*names.of_family(request, OwnWeapon), *WEAPONS]


def complete(request: Request, typed: str) -> list[str]:
    """Complete a weapon's name."""
    return [term(name) for name in _known(request).containing(typed)]


def tracked(world: World, arms: Arms | None) -> Weapon:
    """A weapon's numbers as they now are. One that has been deleted leaves bare hands."""
    if isinstance(arms, int):
        own = world.get(OwnWeapon, arms, even_gone=True)
        return BARE_HANDS if own.gone else own.weapon
    if arms and arms not in WEAPONS:
        raise Refusal(
            tr("{arms} is not one of the game's weapons. Choose another.", arms=quote(arms))
        )
    return WEAPONS[arms] if arms else BARE_HANDS


def _other_names(own: Sequence[str]) -> dict[str, str]:
    every = {**{term(name): name for name in WEAPONS}, **WEAPON_ALIASES}
    return {alias: name for alias, name in every.items() if fold(alias) not in map(fold, own)}


def _known(request: Request) -> Names:
    own = names.of_family(request, OwnWeapon)
    return Names(
        tr(OwnWeapon.FAMILY),
        [*WEAPONS, *own],
        aliases=_other_names(own),
        hint=tr(OwnWeapon.HINT),
        synonyms=FRENCH_WEAPONS,
    )
