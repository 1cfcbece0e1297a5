"""A member's own dice, in a kind of action that gives only what it must."""

import pytest
from discord.ext import commands

from bot import app
from bot.core.actions.kind import Resolution
from bot.core.actions.own_dice import OwnDice
from bot.core.actions.roster import member_list
from bot.core.actions.world import World
from bot.core.feature import Feature, registry_of
from bot.discord_io.commands import opens
from bot.model.report import Report
from bot.model.sheet import Sheet
from rules.dice import Die, Unrolled
from tests.support import table as tables

D20 = Die(20)


class Heave(OwnDice):
    """Everyone braces, and then everyone pulls: not the order in which one member rolls."""

    TAG = "heave"
    TITLE = "Heave"
    SHEET = Sheet
    OPTIONS = {"members": member_list("Members", "Who", Sheet)}

    def roll_member(self, world, sheet, dice):
        for what in ("pull", "brace"):
            dice.roll(D20, sheet.label, what)

    def preview(self, world):
        known, dice = [], self.standing()
        for _, sheet in self.taking_part(world):
            try:
                known.append(f"{sheet.name} braces {dice.roll(D20, sheet.label, 'brace')}")
            except Unrolled:
                known.append(f"{sheet.name} waits")
        return Report(headline=", ".join(known))

    def play(self, world, dice):
        told = (
            f"{sheet.name} {what}s {dice.roll(D20, sheet.label, what)}"
            for what in ("brace", "pull")
            for _, sheet in self.taking_part(world)
        )
        return Resolution(Report(headline=", ".join(told)))


class Heaving(commands.Cog):
    heave = opens("heave", Heave, "Brace and pull")


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    heaving = Feature("bot.cards", kinds=[Heave], cogs=[Heaving])
    monkeypatch.setattr(tables, "REGISTRY", registry_of([*app.GAMES, *app.FEATURES, heaving]))


@pytest.fixture
async def pair(table):
    await table.gm.do("campaign set", setting="system", value="any")
    await table.sheet("Ann", "Wits 1", table.ann)
    await table.sheet("Bo", "Wits 1", table.bo)
    return table


async def test_they_stand_by_key_through_a_restart_typed_dice_and_correct(pair):
    card = await pair.gm.opens("heave", members="Ann, Bo")
    pair.dice(17, 3)
    await pair.bo.press(card, "Roll")
    assert "Ann waits, Bo braces 3" in card
    await pair.restart()
    await pair.refuses(pair.bo.press(card, "Roll"), "already rolled")
    await pair.refuses(pair.gm.do("confirm", rolled="1 2 4"), "Too many dice")
    await pair.gm.do("confirm", rolled="1 2")
    result = "Ann braces 1, Bo braces 3, Ann pulls 2, Bo pulls 17"
    assert result in card
    fixed = (await pair.gm.manage(card, "Correct")).card
    assert "Roll" not in fixed.controls
    await pair.gm.react(fixed)
    assert result in fixed
    assert "Ann waits, Bo waits" in await pair.gm.press(fixed, "Go again")


async def test_roll_seats_a_newcomer_and_only_the_gm_finishes(pair):
    card = await pair.gm.opens("heave", members="Ann")
    pair.dice(1, 2, 3, 4)
    await pair.ann.press(card, "Roll")
    await pair.cy.fill(await pair.cy.press(card, "Roll"), {":name": "Cy"})
    assert "Ann braces 2, Cy braces 4" in card
    assert "Waiting for the GM" in card


async def test_a_press_loads_the_world_once(pair, monkeypatch):
    await pair.sheet("Cy", "Wits 1", pair.cy)
    card = await pair.gm.opens("call", roll="1d20", members="Ann, Bo")
    loads, load = [], World.load
    monkeypatch.setattr(World, "load", lambda *given: loads.append(1) or load(*given))
    counts = []
    for player in (pair.ann, pair.cy, pair.bo):  # A member, one who joins, and the last.
        await player.press(card, "Roll")
        counts.append(len(loads))
        loads.clear()
    assert "Done by" in card
    assert counts == [1, 1, 1]
