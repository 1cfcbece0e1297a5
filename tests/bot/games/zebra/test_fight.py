"""Fights, melees, wounds and weapons, played through the bot."""

import re

import pytest

DUEL = {"character": "Berthomeu", "opponent": "Alberto", "mastery": "Dexterity"}


def sheets(table):
    return table.sql("SELECT id, body FROM things")


async def fight(table, *faces, **options):
    card = await table.gm.opens("zebra fight", **(DUEL | options))
    table.dice(*faces)
    await table.gm.react(card)
    return card


async def test_example_7(crew):
    await crew.ann.do("sheet set", stats="Strength 8, Constitution 4")
    card = await fight(crew, 5, 5, weapon="sabre", opponent_weapon="dag")
    assert "Both are hurt" in card
    assert "Berthomeu takes 1 Skull at level 2 · “Ouch, as if…”" in card
    assert "1 of 8 crossed\nby row: 0/2, 1/2, 0/2, 0/2" in card
    assert "Alberto takes 3 Skulls at level 2" in card
    assert "Deals Alberto 3 Skulls at level 2" in await crew.bo.press(card, "Details")
    assert "▰▰▰ 3 of 3 at level 2 · Ouch" in (await crew.bo.do("sheet show")).note.raw


async def test_example_8_and_the_bot_kills_nobody(crew):
    card = await fight(crew, 1, 15, weapon="Musket")
    assert "Alberto is left as dead" in card
    assert "takes a blow of level 5" in card
    assert "Go again" not in card.controls
    assert "Skulls left as dead" in await crew.shown("Alberto")
    await crew.refuses(crew.gm.do("zebra fight", **DUEL), "Alberto is left as dead and cannot")
    await crew.refuses(crew.gm.do("wounds death", members="Alberto"), "all four rows full")

    await crew.gm.do("wounds add", members="Alberto", level=1, skulls=99)
    assert "Skulls left as dead" in await crew.shown("Alberto")
    await crew.refuses(crew.bo.do("wounds death"), "Only a GM")
    await crew.gm.do("wounds death", members="Alberto")
    assert "Skulls dead" in await crew.shown("Alberto")
    await crew.refuses(crew.gm.do("zebra melee", members="Ber", opponents="Alb"), "Alberto is dead")
    await crew.refuses(crew.gm.do("wounds heal", members="Alberto", up_to_level=4), "revive")


async def test_the_open_card_gives_each_sides_odds(crew):
    card = await crew.ann.opens("zebra fight", opponent="Alberto", mastery="10", weapon="Musket")
    # Hurt: their success, or their Normal Failure against my 20: 1/2 + 9/20 × 1/20.
    assert "Berthomeu 52% to be hurt\nMastery 10 · Musket" in card
    # Row 4 is filled by level 5 or more: a 1 against any failure, 1/20 × 1/2.
    assert "Alberto 52% to be hurt · 3% to be left as dead\nMastery 10 · Bare hands" in card


async def test_go_again_is_the_next_exchange_and_arms_are_remembered(crew):
    await crew.gm.do("zebra lead", leader="Bri", members="Berthomeu", now=True, rolled="1")
    card = await fight(crew, 5, 15, weapon="Katana", opponent_mastery="Nerve", direct=True)
    assert "rolls 5 against 9" in card, "12 + 3 carried + 10 − 16"
    second = (await crew.ann.press(card, "Go again")).card
    await crew.bo.press(card, "Go again")
    assert "by row: 0/3, 0/3, 1/3, 0/3" in second
    assert crew.sql("SELECT count(*) FROM actions") == [(3,)]

    later = await crew.bo.opens("zebra fight", opponent="Berthomeu")
    assert "Mastery 16 · Bare hands · Nerve" in later
    assert "Mastery 15 · Katana · Dexterity · +3 carried" in later


async def test_a_fight_waits_for_a_mastery(crew):
    card = await crew.ann.opens("zebra fight", opponent="Alberto")
    assert "No Mastery is known for Berthomeu and Alberto" in await crew.gm.react(card)
    await crew.gm.adjust(card, "Arms…", mastery="Strength", direct="yes")
    assert "to be hurt\nMastery 10" in card


async def test_two_open_fights_both_count_and_undo_restores_the_sheets(crew):
    before = sheets(crew)
    first = await crew.gm.opens("zebra fight", **DUEL)
    second = await crew.gm.opens(
        "zebra fight", **DUEL | {"character": "Bri", "mastery": "Strength"}
    )
    crew.dice(5, 15, 5, 15)
    for card in (first, second):
        await crew.gm.react(card)
    assert "2 of 12 crossed\nby row: 2/3, 0/3" in second
    await crew.refuses(crew.gm.do("undo", action="1"), "#2 Fight")
    for _ in range(2):
        await crew.gm.do("undo")
    assert sheets(crew) == before


async def test_a_boarding_takes_a_handful_of_commands_and_reads_on_a_phone(crew):
    await crew.sheet("Pip", "Cleverness 5, Nerve 5, Dexterity 5", crew.person("dee"))
    await crew.cy.do("sheet set", stats="Cleverness 5, Dexterity 5")
    await crew.sheet("Sailor", "Cleverness 5, Nerve 5, Dexterity 5")

    crew.dice(1, 1, 1, 1, 1, 20, *[5] * 29)
    await crew.gm.do("zebra strategic", leader="Bri", members="everyone, Sailor x30", now=True)
    sides = {"members": "everyone, Sailor x30", "opponents": "Guard x30 (Dexterity 5, Skulls 1)"}
    card = await crew.gm.opens("zebra melee", mastery="Dexterity", weapon="Cannonball", **sides)
    assert "against Guard ×26 · +4 carried" in card
    assert "against Guard 1 · +6 carried" in card, "each keeps their own modifier"
    assert "Waiting, with no opponent: Sailor ×4" in card

    crew.dice(*[5, 15] * 10, *[19, 5] * 20)
    await crew.gm.react(card)
    assert "Still standing: 34 against 20" in card
    assert "Guard ×30 · 10 left as dead · 20 not hit" in card
    assert len(card.text.splitlines()) <= 30
    assert max(map(len, card.text.splitlines())) <= 80

    again = (await crew.gm.press(card, "Go again")).card
    assert "20 pairs" in again
    assert "exchange 2" in again
    assert "20 already wounded" in again
    details = await crew.gm.press(again, "Details")
    assert "Sailor 7 against Guard 11" in details, "a pair who both stand stay together"
    assert "by row: 1/3, 0/3, 0/3, 0/3" in details


async def test_those_left_as_dead_take_no_part(crew, card):
    await crew.bo.press(card, "Join")
    await crew.gm.do("wounds add", members="Alberto", level=5)
    assert "Taking no part, being left as dead: Alberto" in card
    assert "Group Mastery 12" in card


async def test_healing_clears_the_lower_rows_of_everyone(crew):
    await crew.sheet("Ogre", "Constitution 2")
    for level in (1, 3):
        await crew.gm.do("wounds add", members="Alberto, Ogre", level=level)
    assert "Ogre" not in await crew.ann.do("wounds show")
    await crew.gm.do("wounds heal", up_to_level=2)
    assert "0/3, 0/3, 1/3, 0/3\nOgre 1 of 4 crossed\nby row: 0/1, 0/1, 1/1" in await crew.gm.do(
        "wounds show"
    )


async def test_a_wounded_player_cannot_slip_out_of_it(crew):
    await crew.gm.do("wounds add", members="Berthomeu", level=3)
    await crew.refuses(crew.ann.do("wounds heal", up_to_level=4), "Only a GM may heal")
    await crew.refuses(crew.ann.do("sheet set", stats="Constitution 10"), "Only a GM")
    await crew.refuses(crew.ann.do("sheet set", stats="Skulls 9"), "Only a GM")
    await crew.refuses(crew.ann.do("sheet delete"), "Only a GM may delete a wounded")
    await crew.gm.do("sheet set", character="Berthomeu", stats="Skulls 4/3/2/1")
    assert "0/4, 0/3, 1/2, 0/1" in await crew.ann.do("wounds show")


async def test_a_campaigns_own_weapon(crew):
    await crew.gm.do("weapon add", name="Harpoon", level=1, skulls=0)
    await crew.ann.do("weapon wield", name="harp")
    await crew.gm.do("weapon add", name="harpoon", level=2, skulls=1, hand=False)
    assert "harpoon level +2 · Skulls +1" in await crew.bo.do("weapon list")
    assert "Alberto takes 2 Skulls at level 3" in await fight(crew, 5, 15)
    await crew.gm.do("weapon delete", name="Harpoon")
    card = await fight(crew, 5, 15)
    assert "harpoon has been deleted, so it is bare hands for Berthomeu" in card
    assert "Alberto takes 1 Skull at level 1" in card
    assert "Fights with Bare hands" in await crew.shown("Berthomeu")


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        ("wounds add", {"members": "Alberto", "level": -1}, "from 1 to 5, not −1"),
        ("wounds add", {"members": "Alberto", "level": 1, "skulls": -2}, "Skulls must be from 1"),
        ("wounds add", {"members": "Rat x2 (Look 1)", "level": 1}, "not in this scene"),
        ("wounds heal", {"up_to_level": 5}, "from 1 to 4"),
        ("weapon add", {"name": "Feather", "level": -1, "skulls": 0}, "from 0 to 20, not −1"),
        ("weapon add", {"name": "sabre", "level": 9, "skulls": 0}, "one of the game's"),
        ("weapon delete", {"name": "Sabre"}, "Only added ones"),
        ("zebra fight", DUEL | {"opponent": "Berthomeu"}, "cannot fight themself"),
        ("zebra fight", DUEL | {"weapon": "Muskt"}, "Did you mean Musket"),
        ("zebra fight", DUEL | {"opponent": "Nobody"}, "no character called"),
        ("zebra melee", {"members": "everyone", "opponents": "Alberto"}, "on both sides"),
    ],
)
async def test_refusals(crew, command, options, message):
    await crew.refuses(crew.gm.do(command, **options), message)


async def test_a_fighter_deleted_while_the_card_is_open(crew):
    card = await crew.gm.opens("zebra fight", **DUEL)
    await crew.bo.do("sheet delete")
    assert card.controls["Confirm"]["disabled"]
    await crew.gm.do("confirm")
    await crew.refuses(crew.gm.do("confirm"), "Alberto has been deleted")


MELEE = {
    "members": "A (Look 5), B (Look 5), C (Look 5)",
    "opponents": "X (Look 5), Y (Look 5), Z (Look 5)",
    "mastery": "Look",
}


def pairs(card):
    return ["".join(it) for it in re.findall(r"(?m)^([ABC]) \d+%.*\nagainst (\w)", card.text)]


async def test_standing_pairs_stay_when_a_fighter_is_removed_or_falls(crew):
    card = await crew.gm.opens("zebra melee", **MELEE)
    await crew.gm.adjust(card, "Members by name…", **{":remove": "A"})
    assert pairs(card) == ["BY", "CZ"]
    await crew.gm.do("wounds add", members="Y", level=5)
    assert pairs(card) == ["CZ", "BX"]


async def test_standing_pairs_stay_on_go_again_when_one_was_already_down(crew):
    await crew.gm.do("zebra melee", **MELEE)
    await crew.gm.do("wounds add", members="A", level=5)
    card = await crew.gm.opens("zebra melee", **MELEE)
    assert pairs(card) == ["BX", "CY"]
    crew.dice(15, 15, 15, 15)
    await crew.gm.react(card)
    assert pairs((await crew.gm.press(card, "Go again")).card) == ["BX", "CY"]


async def test_go_again_uses_the_weapon_that_was_taken_up_since(crew):
    card = await fight(crew, 15, 15, weapon="Dagger", opponent_weapon="Sabre")
    await crew.ann.do("weapon wield", name="Katana")
    again = (await crew.ann.press(card, "Go again")).card
    assert "Mastery 12 · Katana" in again
    assert "Mastery 14 · Sabre" in again
    await crew.gm.react(again)
    assert "Fights with Katana" in await crew.shown("Berthomeu")


async def test_a_lower_constitution_that_leaves_someone_as_dead_says_so(crew):
    await crew.gm.do("wounds add", members="Alberto", level=4, skulls=2)
    told = await crew.gm.do("sheet set", character="Alberto", stats="Constitution 4")
    assert "condition standing → left as dead" in told


async def test_an_opponent_with_no_mastery_takes_the_one_that_the_first_side_remembers(crew):
    await fight(crew, 15, 15, mastery="Strength")
    assert (
        "Brilliantine 52% to be hurt\nMastery 14 · Bare hands · Strength"
        in await crew.ann.opens("zebra fight", opponent="Bri")
    )
