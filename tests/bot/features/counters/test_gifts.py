"""Gifts and splits: shares, who is told, and what waits for a GM."""

import pytest

from tests.support.counters import CAMPAIGN, held, last


@pytest.fixture
async def rich(band):
    """Ann has 100 Gold and the Crew 300. Cy has left."""
    await band.cy.do("sheet delete")
    await band.gm.do("counter change", amounts="Gold 300", on="Crew")
    await band.gm.do("counter change", amounts="Silk 100", on="Ann")
    return band


def split(person, to):
    return person.do("counter split", amounts="Gold 300", to=to, **{"from": "Crew"})


@pytest.mark.parametrize(
    "to",
    [
        "Ann: 2, everyone",
        "everyone, Ann: 2",
        "Crew, Ann: 2",
        "Ann: 2, Crew: 1",
        "Bo: 1, everyone: 2",
        "Ann, Bo, Ann: 2",
        "me: 2, everyone",
    ],
)
async def test_a_share_holds_in_any_order(rich, to):
    await split(rich.ann, to)
    assert held(rich, "Gold") == {"Ann": 200, "Bo": 100, "Crew": 0}


@pytest.mark.parametrize("to", ["Ann: 2, Ann: 3, Bo", "Bo: 1, Ann, everyone: 2"])
async def test_two_shares_for_one_are_asked_about(rich, to):
    asked = await rich.refuses(split(rich.ann, to), "Ann more than one share")
    await rich.ann.press(asked, "share: 2")
    assert held(rich, "Gold") == {"Ann": 200, "Bo": 100, "Crew": 0}


async def test_the_players_part_of_a_split_is_public_and_names_no_prepared_npc(rich):
    await rich.sheet("Dragon", "Wits 9")
    await rich.gm.do("counter change", amounts="Gold 777", on="Dragon")
    told = await split(rich.gm, "Ann, Dragon, campaign")
    assert "Ann Gold 100" in told.card
    assert "Campaign Gold 100" in told.card
    assert "Dragon Gold 877" in told.note
    seen = [told.card, await rich.bo.press(told.card, "Details"), await rich.bo.do("history")]
    assert not any("Dragon" in text or "877" in text for text in seen)
    assert await rich.bo.complete("counter give", "to", "Dra") == []


@pytest.mark.parametrize(
    ("command", "options"),
    [("change", {"amounts": "HP +9"}), ("refill", {"names": "HP"})],
)
async def test_the_players_part_of_a_healing_is_public(band, command, options):
    await band.gm.do("counter change", amounts="HP -9", on="Ann, Ogre")
    told = await band.gm.do(f"counter {command}", on="Ann, Ogre", **options)
    assert "Ann HP 20/20 · +9" in told.card
    assert "Ogre" not in told.card
    assert "Ogre HP 20/20 · +9" in told.note


async def test_a_plain_undo_after_a_players_gift_asks_and_the_post_says_so(rich):
    await rich.gm.do("call", roll="d20", members="Ann, Bo", now=True)
    gift = await rich.ann.opens("counter give", amounts="Silk 30", to="Bo")
    assert "Silk 30 from Ann to Bo" in gift
    asked = await rich.refuses(rich.gm.do("undo"), "What shall I undo")
    assert list(asked.note.controls) == ["Undo #2", "Undo #1"]
    await rich.gm.press(asked, "Undo #2")
    assert "Undone by gm" in gift
    assert held(rich, "Silk") == {"Ann": 100}


async def test_a_plain_undo_after_a_players_edit_asks_and_the_table_is_told(rich):
    await rich.gm.do("call", roll="d20", members="Ann, Bo", now=True)
    await rich.ann.do("counter change", amounts="Silk -30")
    asked = await rich.refuses(rich.gm.do("undo"), "What shall I undo")
    told = await rich.gm.press(asked, f"Undo {last(rich)}")
    assert "Ann Silk 100 · +30" in told.card


async def test_a_gift_to_an_npc_waits_and_tells_nothing_of_it(band):
    cards = []
    for wounds in (0, 5):
        await band.gm.do("counter change", amounts=f"HP {20 - wounds}", on="Ogre")
        card = await band.ann.opens("counter give", amounts="HP 3", to="Ogre")
        cards.append((card, card.text, (await band.ann.press(card, "Details")).text))
    (first, *of_first), (second, *of_second) = cards
    assert [text.replace("#1", "#2") for text in of_first] == of_second
    assert "HP 3 from Ann to Ogre" in first
    assert held(band, "HP")["Ogre"] == 15
    await band.ann.react(second)
    assert held(band, "HP")["Ogre"] == 15
    await band.gm.react(second)
    assert held(band, "HP") == {"Ann": 17, "Bo": 20, "Cy": 20, "Ogre": 18}
    assert "18" not in second.text + (await band.bo.press(second, "Details")).text
    assert "Ogre cannot take that" in await band.gm.press(first, "Confirm")
    await band.gm.do("undo", action="2")
    assert held(band, "HP") == {"Ann": 20, "Bo": 20, "Cy": 20, "Ogre": 15}


async def test_a_gift_to_the_campaign_waits_and_needs_the_giver_to_have_it_still(band):
    await band.gm.do("counter change", amounts="Alarm 0/6", on="campaign")
    await band.ann.do("counter change", amounts="Alarm 5")
    card = await band.ann.opens("counter give", amounts="Alarm 5", to="campaign")
    assert held(band, "Alarm") == {"Ann": 5, CAMPAIGN: 0}
    await band.ann.do("counter change", amounts="Alarm -1")
    assert "Ann has 4 Alarm" in card
    await band.gm.do("confirm", action="1")
    assert held(band, "Alarm") == {"Ann": 4, CAMPAIGN: 0}


async def test_a_players_split_with_an_npc_waits_and_makes_no_stand_ins(rich):
    await rich.refuses(split(rich.ann, "Ogre x500"), "Ogre 1 is not in this scene")
    card = (await split(rich.ann, "Ogre: 2, Bo")).card
    assert held(rich, "Gold") == {"Crew": 300}
    await rich.gm.react(card)
    assert held(rich, "Gold") == {"Crew": 0, "Ogre": 200, "Bo": 100}


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("change", {"amounts": "Poisen -1", "on": "Ogre"}),
        ("change", {"amounts": "Poi -1", "on": "Ann, Ogre"}),
        ("change", {"amounts": "HP -Poison"}),
        ("refill", {"names": "Poisen", "on": "Ogre"}),
        ("give", {"amounts": "Poisen 1", "to": "Ann", "from": "Ogre"}),
        ("give", {"amounts": "poison 1", "to": "Ogre"}),
        ("split", {"amounts": "Poi", "to": "Ogre"}),
    ],
)
async def test_no_answer_to_a_player_depends_on_an_npcs_counters(band, command, options):
    before = await band.ann.do(f"counter {command}", **options)
    await band.gm.do("counter change", amounts="Poison 3/4", on="Ogre")
    assert (await band.ann.do(f"counter {command}", **options)).text == before.text
    assert await band.ann.complete("counter give", "amounts", "Poi") == []


async def test_a_roll_that_is_applied_twice_asks(band):
    band.dice(4)
    roll = await band.ann.opens("roll", dice="1d6")
    await band.bo.choose(await band.bo.press(roll, "Apply to…"), "Take 4 HP from…", "Bo")
    panel = await band.gm.press(roll, "Apply to…")
    asked = await band.refuses(
        band.gm.choose(panel, "Take half, 2 HP, from…", "Bo", "Cy"), "applied to Bo, by bo"
    )
    await band.gm.press(asked, "Only to the others")
    asked = await band.refuses(band.gm.choose(panel, "Take 4 HP from…", "Cy"), "applied to Cy")
    await band.gm.press(asked, "Apply it again")
    assert held(band, "HP") == {"Ann": 20, "Bo": 16, "Cy": 14, "Ogre": 20}


async def test_an_application_that_was_undone_does_not_count(band):
    band.dice(4)
    panel = await band.gm.press(await band.ann.opens("roll", dice="1d6"), "Apply to…")
    await band.gm.choose(panel, "Take 4 HP from…", "Bo")
    await band.gm.do("undo", action=last(band))
    await band.gm.choose(panel, "Take 4 HP from…", "Bo")
    assert held(band, "HP")["Bo"] == 16


async def test_a_gift_that_waits_outlasts_a_restart_and_an_export(rich):
    card = await rich.ann.opens("counter give", amounts="Silk 1d4+Wits", to="Ogre")
    export = await (await rich.gm.do("campaign export")).note.file()
    await rich.restart()
    await rich.gm.react(card)
    given = held(rich, "Silk")["Ogre"]
    assert f"Silk {given} from Ann to Ogre" in card
    other = await rich.another_server()
    await other.gm.do("campaign import", file=("c.json", export))
    await other.gm.do("confirm", action="1")
    assert f"Silk {given}" in await other.shown("Ogre")


async def test_correcting_a_gift_moves_it_once(rich):
    gift = await rich.ann.opens("counter give", amounts="Silk", to="Bo")
    await rich.gm.react((await rich.gm.manage(gift, "Correct")).card)
    assert "Corrected in #2" in gift
    assert held(rich, "Silk") == {"Ann": 0, "Bo": 100}
