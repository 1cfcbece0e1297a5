"""An attacker's sheet: one that is missing, lacks a stat, or changes while the attack waits."""

import pytest

from tests.support.game_files import take_on
from tests.support.orders import Order

AXE = {"dice": "1d20 + Strength", "damage": "1d12 + Strength", "at": "Goblin"}


async def ambushed(table, game="dnd5e", armour=15):
    if game:
        await take_on(table, game)
    await table.sheet("Goblin", f"Strength 8, AC {armour}, HP 40/40", system="any")
    await table.introduce("Goblin")
    await table.sheet("Bo", "Strength 12", table.bo, system="any")


class TestSomeoneWithNoSheetOrWithoutTheStat:
    @pytest.mark.parametrize(("game", "strength"), [("dnd5e", "16"), (None, "3")])
    @pytest.mark.parametrize("has_sheet", [False, True])
    async def test_gets_a_form_and_then_attacks(self, table, game, strength, has_sheet):
        await ambushed(table, game)
        name = {":name": "Rook"}
        if has_sheet:
            await table.sheet("Rook", "Dexterity 10", table.ann, system="any")
            name = {}
        asked = await table.ann.do("roll", **AXE, task="For the rum")
        assert list(asked.form) == [*name, "Strength"]
        assert table.sql("SELECT count(*) FROM actions WHERE body LIKE '%attack%'") == [(0,)]
        await table.restart()
        table.dice(12, 2)
        card = (await table.ann.fill(asked, name, Strength=strength)).card
        assert "Hit for 5" in card
        assert "For the rum" in card
        await table.gm.react(card)
        assert "35/40" in await table.shown("Goblin")
        assert strength in await table.shown("Rook")

    async def test_a_macros_damage_is_asked_for_too_and_answers_are_kept(self, table):
        await ambushed(table)
        await table.sheet("Rook", "Dexterity 10", table.ann, system="any")
        await table.ann.do("macro save", name="axe", dice="1d20+5", damage="1d12 + Strength")
        which = await table.ann.do("roll", dice="axe", at="Goblin", damage="1d6")
        asked = await table.ann.press(which, "Add to it")
        table.dice(10, 2, 6)
        assert "Hit for 11" in await table.ann.fill(asked, Strength="16")

    @pytest.mark.parametrize("targets", [["Goblin"], ["Goblin", "Wolf"]])
    async def test_from_act(self, table, targets):
        await ambushed(table)
        ann = table.ann
        await table.sheet("Wolf", "AC 30, HP 9/9", system="any")
        await table.sheet("Rook", "Dexterity 10", ann, system="any")
        await ann.do("macro save", name="axe", dice=AXE["dice"], damage=AXE["damage"])
        call = {"roll": "1d20", "rule": "order", "members": "Rook, Goblin, Wolf", "now": True}
        order = Order(await table.gm.opens("call", **call, rolled="20 10 5"))
        panel = await ann.press(await ann.press(order, "Act…"), "axe")
        if targets[1:]:
            asked = await ann.choose(panel, "Several…", *targets)
        else:
            asked = await ann.press(panel, "Goblin")
        table.dice(12, 2, 12)
        await table.gm.react((await ann.fill(asked, Strength="16")).card)
        assert "35/40" in await table.shown("Goblin")

    async def test_a_slip_in_the_form_loses_neither_it_nor_the_attack(self, table):
        await ambushed(table)
        ann = table.ann
        refused = await ann.fill(await ann.do("roll", **AXE), {":name": "Rook"}, Strength="lots")
        again = await ann.press(refused, "Try again")
        assert again.form == {":name": "Rook", "Strength": "lots"}
        table.dice(12, 2)
        assert "Hit for 5" in await ann.fill(again, Strength="16")

    async def test_the_sheet_is_kept_if_the_target_has_gone(self, table):
        await ambushed(table)
        asked = await table.ann.do("roll", **AXE)
        answer = await table.gm.do("sheet delete", character="Goblin")
        if answer.text.startswith("⚠️"):
            await table.gm.press(answer, next(iter(answer.note.controls)))
        told = await table.ann.fill(asked, {":name": "Rook"}, Strength="16")
        assert "Rook's sheet is saved, but nothing was rolled. There is nobody" in told
        assert "16" in await table.shown("Rook")

    async def test_a_skill_brings_the_ability_that_it_defaults_to(self, table):
        await ambushed(table)
        await table.sheet("Rook", "Dexterity 10", table.ann, system="any")
        asked = await table.ann.do("roll", dice="Athletics", damage="2", at="Goblin")
        assert list(asked.form) == ["Athletics", "Strength"]
        table.dice(12)
        assert "Hit for 2" in await table.ann.fill(asked, Strength="16")

    async def test_an_empty_box_counts_0(self, table):
        await ambushed(table, None)
        await table.sheet("Rook", "Dexterity 1", table.ann, system="any")
        asked = await table.ann.do("roll", **AXE)
        table.dice(15, 2)
        assert "Hit for 2" in await table.ann.fill(asked)

    async def test_dice_that_name_no_stat_need_no_form(self, table):
        await ambushed(table)
        table.dice(10, 2)
        assert "Hit for 2" in await table.ann.opens("roll", dice="d20+5", damage="d4", at="Goblin")

    async def test_what_would_be_refused_anyway_comes_before_the_form(self, table):
        await ambushed(table)
        await table.refuses(table.ann.do("roll", **AXE, rolled="20 1 1"), "Only a GM may type")
        await table.refuses(table.gm.do("roll", **AXE), "Name one as character")


class TestAStatThatChangesWhileAHitWaits:
    async def probed(self, table, armour):
        """All that a player reads while lowering the stat of a hit."""
        await ambushed(table, armour=armour)
        await table.sheet("Rook", "Strength 20", table.ann, system="any")
        table.dice(12, 2)
        card = await table.ann.opens("roll", **AXE)
        read = []
        for strength in (18, 14, 10, 6):
            await table.ann.do("sheet set", stats=f"Strength {strength}")
            read += [card.text, (await table.ann.press(card, "Details")).text]
        return card, read

    async def test_tells_nothing_of_the_defence(self, table):
        card, read = await self.probed(table, armour=16)
        assert read == (await self.probed(await table.another_server(), armour=11))[1]
        await table.restart()
        await table.gm.react(card)
        assert "Hit for 7" in card
        assert "33/40" in await table.shown("Goblin")

    async def test_nor_does_a_counter(self, table):
        await ambushed(table)
        await table.sheet("Rook", "Rage 5/5", table.ann, system="any")
        table.dice(10, 2)
        card = await table.ann.opens("roll", dice="1d20 + Rage", damage="1d4 + Rage", at="Goblin")
        await table.ann.do("counter change", amounts="Rage -1")
        assert "Hit for 7" in card
        await table.gm.react(card)
        assert "33/40" in await table.shown("Goblin")
        assert "4/5" in await table.shown("Rook")

    async def test_correct_takes_the_stat_as_it_was_put_right(self, table):
        card, _ = await self.probed(table, armour=16)
        await table.gm.react(card)
        second = (await table.gm.manage(card, "Correct")).card
        await table.gm.do("sheet set", character="Rook", stats="Strength 18")
        await table.gm.react(second)
        assert "Hit for 6" in second

    @pytest.mark.parametrize("armour", [5, 40])
    async def test_an_open_correction_has_news_whatever_the_chance(self, table, armour):
        await ambushed(table, armour=armour)
        await table.sheet("Rook", "Strength 20", table.ann, system="any")
        table.dice(20, 2, 2)
        card = await table.ann.opens("roll", **AXE)
        await table.gm.react(card)
        second = (await table.gm.manage(card, "Correct")).card
        await table.ann.do("sheet set", stats="Strength 10")
        assert "Strength 20 → 10" in second
