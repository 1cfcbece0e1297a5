"""Evenings that are broken off in the middle of everything."""

from tests.support.game_files import take_on


async def play_half_an_evening(table):
    """Leave a turn order (#2), a call (#3), a battle's round 2 (#5) and a board under way."""
    gm, ann = table.gm, table.ann
    await table.sheet("Ann", "Dexterity 6, Nerve 5, HP 20/20, Gold 5", ann)
    await table.sheet("Bo", "Dexterity 2, Nerve 1, HP 9/9", table.bo, system="any")
    await gm.do("campaign set", setting="timezone", value="Europe/Paris")
    await gm.do("scene start", name="The hold")
    await ann.do("macro save", name="axe", dice="1d12 + Nerve damage")
    table.dice(3)
    roll = await ann.opens("roll", dice="axe")
    await gm.choose(await gm.press(roll, "Apply to…"), "Take 8 HP from…", "Ann")
    await gm.do("counter change", amounts="Day 4", on="campaign")
    await gm.press(await gm.do("counter show", on="Ann, Bo"), "Post as a board")

    order = await gm.opens("call", roll="1d20 + Nerve", rule="order", now=True, rolled="10 3")
    await gm.press(order, "Next")
    call = await gm.opens("call", roll="1d20 + Dexterity", target="15")
    table.dice(12)
    await ann.press(call, "Roll")

    sides = {"members": "Ann", "opponents": "Guard x2 (Dexterity 5, Sabre)"}
    await gm.do("battle start", **sides, mastery="Dexterity", now=True, rolled="19 19 19")
    await ann.do("battle move", move="attack", target="Guard 2")

    await gm.do("zone set", name="Strait", rating=0, days=3)
    await gm.do("fleet create", name="Convoy", admiral="7", ships="Gull, Cog (4)")
    await gm.do("counter change", amounts="Grain 41", on="Convoy")


async def play_on_buttons(table):
    """Leave an attack (#1), a half-rolled card (#2), a blank one (#3) and a round 3 (#6) open."""
    gm, ann, bo = table.gm, table.ann, table.bo
    await take_on(table, "dnd5e")
    await table.sheet("Rook", "Strength 16, HP 14/14", table.cy)
    await table.sheet("Wolf", "AC 13, HP 11/11")
    await table.introduce("Wolf")
    table.dice(10, 4)
    await table.cy.do("roll", dice="1d20+5", damage="1d12+3", at="Wolf")

    await table.sheet("Ann", "Nerve 7, Command 6, Dexterity 5", ann, system="zebra")
    await table.sheet("Bo", "Cleverness 7, Nerve 6", bo, system="zebra")
    card = await gm.opens("zebra strategic", leader="Ann", members="Bo", familiarity=2)
    table.dice(15)
    await bo.press(card, "Roll")
    await gm.do("zebra cumulated", members="Bo", difficulty=12)

    sides = {"members": "Ann", "opponents": "Guard (Dexterity 5)"}
    battle = await gm.opens("battle start", **sides, mastery="Dexterity")
    table.dice(19, 19, 19, 5)
    await gm.press(battle, "Play on")
