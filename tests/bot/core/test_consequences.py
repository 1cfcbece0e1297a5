"""Amounts that land inside an action, with its dice. A gift stands in for such an action."""

from fractions import Fraction

import pytest

from bot.core import holders
from bot.core.actions.gift import Gift
from bot.core.actions.kind import Resolution
from bot.core.consequences import Landing, Step
from bot.core.dice import Expression
from bot.core.ledger import Ledger
from bot.model.report import Report
from rules.notation.rolling import Budget
from tests.support.counters import held, last
from tests.support.orders import Order

STEPS = [
    Step(name="HP", sign=-1, size=Expression(text="2d6")),
    Step(name="Luck", sign=1, size=Expression(text="1d4"), each=True),
    Step(name="Dazed", size=Expression(text="2"), condition=True),
]


def fireball(gift, world, dice):
    """The giver takes all of it, and the taker half."""
    ledger, budget = Ledger(world.things), Budget()
    for place, step in enumerate(STEPS):
        landing = Landing(step, dice, ("fireball", place), world.rulings, budget, world.scene)
        for key, times in zip(gift.things(), (Fraction(1), Fraction(1, 2)), strict=True):
            landing.on(ledger, holders.of(world.things[key]), times)
    return Resolution(Report(headline="Fireball"), ledger.changed())


@pytest.fixture
async def cast(table, monkeypatch):
    await table.gm.do("campaign set", setting="system", value="any")
    await table.sheet("Ann", "HP 20/20", table.ann)
    await table.sheet("Bo", "HP 20/30", table.bo)
    monkeypatch.setattr(Gift, "resolve", fireball)
    table.dice(6, 3, 1, 4)
    return await table.ann.opens("counter give", amounts="HP 1", to="Bo")


async def test_half_rounds_towards_0_and_has_no_conditions_and_one_undo_takes_all(table, cast):
    assert (held(table, "HP"), held(table, "Luck")) == ({"Ann": 11, "Bo": 16}, {"Ann": 1, "Bo": 2})
    assert ["Dazed" in await table.shown(name) for name in ("Ann", "Bo")] == [True, False]
    await table.gm.do("undo", action=last(table))
    assert (held(table, "HP"), held(table, "Luck")) == ({"Ann": 20, "Bo": 20}, {})
    assert "Dazed" not in await table.shown("Ann")


async def test_correct_keeps_the_dice_and_the_rounds_that_were_spent(table, cast):
    options = {"roll": "1d20", "rule": "order", "now": True, "rolled": "9 5"}
    order = Order(await table.gm.opens("call", members="Ann, Bo", **options))
    await table.gm.press(order, "Next")
    await table.gm.press(order, "Next")
    table.dice(1, 1, 3, 1)
    fixed = (await table.gm.manage(cast, "Correct")).card
    await table.gm.react(fixed)
    assert "Corrected" in cast
    assert (held(table, "HP"), held(table, "Luck")) == ({"Ann": 11, "Bo": 16}, {"Ann": 1, "Bo": 2})
    assert "Dazed 1" in order
    await table.gm.press(order, "Next")
    assert "Ann is no longer Dazed" in order


def test_what_is_at_stake_is_worded():
    assert [step.worded() for step in STEPS] == ["HP −2d6", "Luck +1d4 each", "Dazed 2 rounds"]
