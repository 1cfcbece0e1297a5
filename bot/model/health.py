"""The counter that damage comes off, and at whose 0 someone is down."""

from bot.model.rulings import Rulings
from bot.model.sheet import Sheet
from rules.names import fold

_HIT_POINTS = ("hp", "pv", "hitpoints", "pointsdevie", "health", "vie", "sante")
"""At 0 of another counter, such as Stress or Arrows, a character still acts."""


def counter(sheet: Sheet, rulings: Rulings) -> str | None:
    """A sheet's health counter, as it spells that: the game file's, or else hit points."""
    own = {fold(name): name for name in sheet.purse.values}
    return next((own[name] for name in _names(rulings) if name in own), None)


def is_down(sheet: Sheet, rulings: Rulings) -> bool:
    """Whether a character has health, and none of it left."""
    name = counter(sheet, rulings)
    return name is not None and sheet.purse.values[name] <= 0


def _names(rulings: Rulings) -> tuple[str, ...]:
    named = rulings.game and rulings.game.health
    return (fold(named), *_HIT_POINTS) if named else _HIT_POINTS
