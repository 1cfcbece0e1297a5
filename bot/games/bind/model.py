"""BIND's sheet and settings."""

from bot.model.rulings import choice
from bot.model.sheet import Sheet
from rules.bind import ATTRIBUTES, Rounding, Tie

TIE = choice("bind.tie", "What a total equal to the TN is", *Tie)
ROUNDING = choice("bind.rounding", "Whether a team's shares are rounded, or their sum", *Rounding)


class BindSheet(Sheet):
    """Attributes and Skills. Monsters go past the usual ranges, so none is enforced."""

    TAG = "bind"
    GAME = "BIND"
    CODE = 1
    STATS = ATTRIBUTES
    EXAMPLE = "Strength 2, Wits -1, Stealth 1"
