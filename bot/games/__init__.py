"""Each game's sheet, other things and settings. A module put here is found by itself."""

import importlib
import pkgutil

from bot.model.rulings import choice
from bot.model.sheet import Sheet
from bot.model.thing import Thing

_FIRST = "zebra"

for _module in sorted(pkgutil.iter_modules(__path__), key=lambda each: each.name != _FIRST):
    importlib.import_module(f"{__name__}.{_module.name}")

SYSTEMS = {tag: each for tag, each in Thing.TYPES.items() if issubclass(each, Sheet)}
"""Each game's sheet, by the name that the `system` option takes."""

SYSTEM = choice("system", "The game that a new sheet is for", *SYSTEMS)
