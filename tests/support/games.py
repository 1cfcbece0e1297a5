"""Skipping the tests that play a game which has been taken out of `bot/app.py`."""

import pytest

from bot import app

REGISTRY = app.registry()

_COMMANDS = {
    "zebra": {"zebra", "weapon", "wounds", "battle"},
    "any": set(),
    "bind": {"bind"},
    "seas": {"seas", "zone", "fleet"},
    "synergy": {"synergy"},
}
_TAKEN_OUT = _COMMANDS.keys() - {game.sheet.TAG for game in app.GAMES}


def needs(*games):
    """Skip the test without these games. With none named, it needs them all."""
    if lacking := _TAKEN_OUT.intersection(games or _COMMANDS):
        pytest.skip(f"It plays {', '.join(lacking)}")


def needed_by(command, options):
    """Skip the test if this command is such a game's. Sheets are Zebra Island's by default."""
    first, setting = command.split()[0], str(options.get("setting")).split(".")[0]
    system = options.get("system") or ("zebra" if first in {"sheet", "party"} else None)
    if setting == "system":
        system = options.get("value")
    needs(system, setting, *(game for game, its in _COMMANDS.items() if first in its))
