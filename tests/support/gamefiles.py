"""Games from files, and their checks from a few words."""

from pathlib import Path

from rules.check import Asked
from rules.dice import TypedDice
from rules.formula import Formula
from rules.gamefile.checks import check_of
from rules.gamefile.helping import Helper, team_of
from rules.gamefile.reading import read
from rules.notation.rolling import Budget

ROOT = Path(__file__).parents[2]
FILES = {
    path.stem: path.read_text("utf-8") for path in sorted(ROOT.glob("bot/games/any/files/*.toml"))
}


def game(key):
    """A shipped game, or the one that a text holds."""
    return read(FILES.get(key, key))


def asked(key, formula, **more):
    return Asked(Formula.parse(str(formula), game(key).names()), **more)


def check(key, formula=0, sheet=None, attack=False, **more):
    return check_of(game(key), asked(key, formula, **more), sheet or {}, attack=attack)


def team(key, formula, helpers, sheet=None, standing=(), **more):
    """Each helper is a `Helper`, their own score, or a sheet for the leader's formula."""
    seats = []
    for place, helper in enumerate(helpers):
        if isinstance(helper, int):
            seats.append(Helper(f"helper {place}", asked(key, helper)))
        elif isinstance(helper, dict):
            seats.append(Helper(f"helper {place}", asked(key, formula), helper))
        else:
            seats.append(helper)
    return team_of(game(key), asked(key, formula, **more), sheet or {}, seats, standing)


def rolled(some_check, faces):
    """Its roll with just these faces, every one of which it must take."""
    dice = TypedDice(map(int, faces.split()))
    result = some_check.roll(dice, "Ann", Budget())
    dice.finish()
    return result


def small(total, when="total >= 4", lines="", more=""):
    """The text of a game with two outcomes."""
    return (
        f'name = "Small"\n[check]\n{lines}\ntotal = "{total}"\n'
        f'[[outcome]]\nname = "Yes"\nsign = "success"\nwhen = "{when}"\n'
        f'[[outcome]]\nname = "No"\nsign = "failure"\n{more}'
    )
