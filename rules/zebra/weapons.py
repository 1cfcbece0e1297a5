"""Weapons, which raise a blow's level, its number of Skulls, or both."""

from dataclasses import dataclass

from rules.language import marked_term, tr
from rules.numbers import within

MOST_ADDED = 20


@dataclass(frozen=True, slots=True)
class Weapon:
    """What a weapon adds. Great Strength counts only with a `hand` weapon."""

    name: str
    level: int = 0
    skulls: int = 0
    hand: bool = True

    def __post_init__(self) -> None:
        within(self.level, tr("The levels that a weapon adds"), 0, MOST_ADDED)
        within(self.skulls, tr("The Skulls that a weapon adds"), 0, MOST_ADDED)


BARE_HANDS = Weapon(marked_term("Bare hands"))

WEAPONS = {
    weapon.name: weapon
    for weapon in (
        BARE_HANDS,
        Weapon(marked_term("Dagger"), level=1),
        Weapon(marked_term("Sabre"), level=1, skulls=1),
        Weapon(marked_term("Katana"), level=2),
        Weapon(marked_term("Marine Gun"), level=1, skulls=2, hand=False),
        Weapon(marked_term("Musket"), level=2, skulls=1, hand=False),
        Weapon(marked_term("Shot (cannon)"), level=2, skulls=2, hand=False),
        Weapon(marked_term("Cannonball"), level=3, skulls=2, hand=False),
    )
}

WEAPON_ALIASES = {"Saber": "Sabre"}
FRENCH_WEAPONS = {
    "Mains nues": "Bare hands",
    "Dague": "Dagger",
    "Pistolet de marine": "Marine Gun",
    "Mousquet": "Musket",
    "Mitraille (canon)": "Shot (cannon)",
    "Boulet": "Cannonball",
}
