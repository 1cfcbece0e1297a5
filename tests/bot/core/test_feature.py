"""Putting games and features together."""

import re
from pathlib import Path

import pytest

from bot import app
from bot.core.controls import Controls, Handler
from bot.core.feature import Feature, registry_of
from bot.model.party import Party, Seat
from bot.model.rulings import TYPED_DICE
from tests.support.games import REGISTRY, needs


def verbs():
    controls = Controls()
    controls.button("confirm")(print)
    return [controls]


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"things": [Party]}, "Thing 'party'"),
        ({"settings": [TYPED_DICE]}, "Setting 'typed_dice'"),
        ({"controls": verbs()}, "Handler 'button confirm'"),
    ],
)
def test_a_duplicate_stops_the_start(parts, message):
    with pytest.raises(ValueError, match=message):
        registry_of([*app.GAMES, *app.FEATURES, Feature("bot.cards", **parts)])


def test_only_a_games_own_tests_import_it():
    """Any other would not even be collected once that game is taken out."""
    tests = Path(__file__).parents[2]
    strays = [
        (file.name, game)
        for file in tests.rglob("*.py")
        for game in re.findall(r"(?m)^(?:from|import) bot\.games\.(\w+)", file.read_text("utf-8"))
        if not file.is_relative_to(tests / "bot" / "games" / game)
    ]
    assert strays == []


def test_a_misspelt_field_fails_at_once():
    with pytest.raises(TypeError, match="Seat has no field by_mg"):
        Seat(sheet=1).updated(by_mg=True)


def test_every_verb_that_is_declared_apart_has_a_handler():
    handled = {handler.id for handler in REGISTRY.every(Handler)}
    root = Path(app.__file__).parent
    declared = {
        verb
        for file in root.rglob("verbs.py")
        for verb in re.findall(r'VerbId\("(.*)"\)', file.read_text("utf-8"))
    }
    needs()
    assert "confirm" in declared
    assert declared - handled == set()
