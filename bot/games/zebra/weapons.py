"""Finding the weapon that was typed, among the game's and the campaign's."""

from bot.core import lookup
from bot.core.actions.kind import World
from bot.games.zebra.model import Arms, OwnWeapon
from bot.store import names
from bot.store.request import Request
from rules.errors import Refusal, quote
from rules.names import Names
from rules.zebra.weapons import BARE_HANDS, WEAPONS, Weapon


def find(request: Request, typed: str) -> Arms:
    """The weapon that was typed."""
    name = (_known(request)).find(typed)
    return name if name in WEAPONS else (lookup.find(request, OwnWeapon, name)).id


def complete(request: Request, typed: str) -> list[str]:
    """Complete a weapon's name."""
    return (_known(request)).containing(typed)


def tracked(world: World, arms: Arms | None) -> Weapon:
    """A weapon's numbers as they now are. One that has been deleted leaves bare hands."""
    if isinstance(arms, int):
        own = world.get(OwnWeapon, arms, even_gone=True)
        return BARE_HANDS if own.gone else own.weapon
    if arms and arms not in WEAPONS:
        raise Refusal(f"{quote(arms)} is not one of the game's weapons. Choose another.")
    return WEAPONS[arms] if arms else BARE_HANDS


def _known(request: Request) -> Names:
    own = names.of_family(request, OwnWeapon)
    return Names(
        OwnWeapon.FAMILY, [*WEAPONS, *own], aliases={"Saber": "Sabre"}, hint=OwnWeapon.HINT
    )
