"""Putting games and features together."""

import pytest

from bot import app
from bot.core.controls import Controls
from bot.core.feature import Feature, registry_of
from bot.model.party import Party
from bot.model.rulings import TYPED_DICE


def verbs():
    controls = Controls()
    controls.button("confirm")(print)
    return [controls]


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"things": [Party]}, "tag 'party'"),
        ({"settings": [TYPED_DICE]}, "setting 'typed_dice'"),
        ({"controls": verbs()}, "verb .*'confirm'"),
    ],
)
def test_a_duplicate_stops_the_start(parts, message):
    with pytest.raises(ValueError, match=message):
        registry_of([*app.GAMES, *app.FEATURES, Feature("bot.cards", **parts)])
