"""An attack and a call with consequences, with a deleted card, another server or a newcomer."""

import pytest

from tests.support.counters import held
from tests.support.game_files import take_on
from tests.support.orders import Order

FIREBALL = {"roll": "Dexterity", "target": "15", "members": "Rook"}
FIREBALL |= {"on_failure": "HP -2d6, Prone", "on_success": "half"}
AXE = {"dice": "1d20+5", "damage": "1d12+3"}


async def ambushed(table):
    await take_on(table, "dnd5e")
    await table.sheet("Rook", "Dexterity 10, AC 14, HP 20/20", table.ann)
    await table.sheet("Goblin", "AC 15, HP 7/7")
    await table.introduce("Goblin")
    return table


@pytest.fixture
async def fight(table):
    return await ambushed(table)


async def test_an_attack_whose_card_is_deleted_keeps_its_dice(fight):
    fight.dice(10, 2)
    card = await fight.ann.opens("roll", **AXE, at="Goblin")
    await card.message.delete()
    await fight.env.settle()
    assert "#1 Attack" in await fight.gm.do("pending")
    assert "Hit for 5" in await fight.gm.do("confirm", action="1")
    assert held(fight, "HP") == {"Rook": 20, "Goblin": 2}


async def test_a_deleted_card_that_asks_hit_or_miss_is_posted_anew(fight):
    await fight.sheet("Wolf", "HP 11/11")
    fight.dice(10, 2)
    card = await fight.gm.opens("roll", **AXE, at="Wolf")
    await card.message.delete()
    await fight.env.settle()
    await fight.refuses(fight.gm.do("confirm", action="1"), "does it hit Wolf")
    await fight.gm.press(await fight.gm.opens("pending", action="1"), "Hit")
    assert held(fight, "HP")["Wolf"] == 11 - 5


async def test_a_call_whose_card_is_deleted_still_lands(fight):
    card = await fight.gm.opens("call", **FIREBALL)
    await card.message.delete()
    await fight.env.settle()
    assert "#1 Call" in await fight.gm.do("pending")
    fight.dice(14, 4, 5)
    assert "Rook takes 9 · HP 11/20 · Prone" in await fight.gm.do("confirm", action="1")


async def test_another_server_finds_neither_the_cards_nor_the_targets(fight):
    fight.dice(10, 2)
    await fight.ann.opens("roll", **AXE, at="Goblin")
    await fight.gm.opens("call", **FIREBALL)
    other = await fight.another_server()
    await other.sheet("Zed", "HP 9/9", other.ann, system="any")
    for number in ("1", "2"):
        await fight.refuses(other.gm.do("confirm", action=number), f"no action #{number}")
    await fight.refuses(other.ann.do("roll", **AXE, at="Goblin"), "no character")
    await fight.refuses(other.gm.do("roll", **AXE, at=fight.ann.mention), "no character")


async def test_a_button_from_another_server_reaches_nothing(fight):
    await fight.ann.do("macro save", name="axe", **AXE)
    options = {"roll": "1d20", "rule": "order", "members": "Rook, Goblin", "rolled": "20 10"}
    order = Order(await fight.gm.opens("call", now=True, **options))
    targets = await fight.ann.press(await fight.ann.press(order, "Act…"), "axe")
    fight.dice(10, 10, 2)
    unjudged = await fight.gm.opens("roll", **AXE, at="Wolf (HP 11/11)")
    waiting = await fight.ann.opens("roll", **AXE, at="Goblin")
    fireball = await fight.gm.opens("call", **FIREBALL)

    other = await ambushed(await fight.another_server())
    forged = await other.gm.opens("call", **FIREBALL)
    buttons = {"Act…": order, "Goblin": targets.note, "Hit": unjudged, "Confirm": waiting}
    for label, post in (buttons | {"Roll": fireball}).items():
        forged.stored.components = post.stored.components
        await fight.refuses(other.gm.press(forged, label), "that this server does not have")


async def test_a_newcomer_makes_a_sheet_rolls_and_takes_the_consequences(fight):
    card = await fight.gm.opens("call", **FIREBALL)
    form = await fight.cy.press(card, "Roll")
    fight.dice(15, 12, 4, 5)
    await fight.ann.press(card, "Roll")
    await fight.cy.fill(form, {":name": "Cy", "Dexterity": "14"})
    assert "Cy takes 9 · Prone" in card
    assert "no HP on the sheet" in card
    assert "Prone" in await fight.shown("Cy")
    assert held(fight, "HP") == {"Rook": 20 - 4, "Goblin": 7}


async def test_someone_with_no_sheet_attacks_with_plain_dice_but_a_stat_needs_the_form(fight):
    with_stat = fight.cy.do("roll", dice="1d20+5", damage="1d8 + Dexterity", at="Goblin")
    assert list((await with_stat).form) == [":name", "Dexterity"]
    fight.dice(10, 2)
    await fight.gm.react(await fight.cy.opens("roll", **AXE, at="Goblin"))
    assert held(fight, "HP")["Goblin"] == 2
