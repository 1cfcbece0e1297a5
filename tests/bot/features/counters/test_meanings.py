"""Nothing is changed but what was meant."""

import pytest

from tests.support.counters import held, last
from tests.support.games import needs

WITH_MAXIMUM = "A counter with a maximum, like 10/10"


async def test_a_refill_with_no_names_is_a_menu_that_remembers(band):
    await band.gm.do("counter change", amounts="HP 3, Stress 0/9, SAN 40/99", on="Ann, Bo")
    before = band.stored()
    menu = await band.gm.do("counter refill", on="everyone")
    assert band.stored() == before
    assert "HP Ann 3/20 and Bo 3/20\nStress Ann 0/9 and Bo 0/9\nSAN Ann 40/99" in menu
    assert "Bo HP 20/20 · +17" in (await band.gm.choose(menu, "Refill…", "HP")).card
    await band.gm.do("counter change", amounts="HP -1", on="Bo")
    await band.restart()
    await band.gm.press(await band.gm.do("counter refill", on="Crew"), "Refill HP")
    assert [held(band, name)["Bo"] for name in ("HP", "Stress", "SAN")] == [20, 0, 40]


async def test_a_stat_becomes_a_counter_and_then_changes(band):
    await band.sheet("Dee", "Wits 1, HP 10", band.person("dee"))
    asked = await band.refuses(
        band.gm.do("counter change", amounts="hp -3", on="everyone"), "HP is a stat of Dee"
    )
    assert "Dee HP 7/10 · −3" in await band.gm.press(asked, WITH_MAXIMUM)
    assert held(band, "HP")["Ann"] == 17
    made = last(band)
    await band.gm.do("counter change", amounts="HP -2", on="Dee")
    await band.gm.press(await band.gm.do("undo", action=made), "Undo all 2")
    assert "Dee" not in held(band, "HP")
    assert "HP 10" in await band.shown("Dee")


async def test_stand_ins_keep_a_counter_that_was_a_stat(band):
    await band.gm.do("party save", name="Pack", members="Goblin x2 (HP 10)")
    await band.gm.do("call", roll="d20", members="Pack", now=True)
    asked = await band.gm.do("counter change", amounts="HP -3", on="Goblin")
    await band.gm.press(asked, WITH_MAXIMUM)
    for members in ("Pack", "Goblin x2 (HP 10)"):
        await band.gm.opens("call", roll="d20", members=members, now=True)
        assert held(band, "HP")["Goblin 2"] == 7


async def test_a_split_makes_a_counter_of_a_stat(band):
    await band.ann.do("counter change", amounts="Gold 60", on="Crew")
    await band.bo.do("sheet set", stats="Gold 10")
    options = {"amounts": "Gold 30", "to": "Crew", "from": "Crew"}
    asked = await band.ann.do("counter split", **options)
    card = (await band.ann.press(asked, "A counter with no maximum")).card
    assert held(band, "Gold") == {"Crew": 60}, "another player's sheet is a GM's to change"
    await band.gm.react(card)
    assert held(band, "Gold") == {"Crew": 30, "Ann": 15, "Bo": 25}


async def test_a_games_own_stat_stays_one(crew):
    await crew.refuses(crew.ann.do("counter change", amounts="Nerve -1"), "cannot be a counter")


@pytest.mark.parametrize(
    ("label", "silver", "arrows"), [("New: Silver", {"Ann": 50}, 6), ("Silver arrows", {}, 56)]
)
async def test_the_beginning_of_a_counter_asks(band, label, silver, arrows):
    await band.ann.do("counter change", amounts="Silver arrows 6")
    asked = await band.refuses(band.ann.do("counter change", amounts="Silver +50"), "did you mean")
    await band.ann.press(asked, label)
    assert (held(band, "Silver"), held(band, "Silver arrows")) == (silver, {"Ann": arrows})
    await band.refuses(band.ann.do("counter give", amounts="Silver a 1", to="Bo"), "did you mean")


async def test_the_beginning_of_a_stat_asks(band):
    await band.bo.do("sheet set", stats="Intimidation 4")
    asked = await band.refuses(band.ann.do("sheet set", stats="Int 3"), "mean Intimidation")
    assert "Int none → 3" in await band.ann.press(asked, "New: Int")


async def test_several_beginnings_are_one_question(band):
    await band.bo.do("sheet set", stats="Strength 4, Dexterity 2")
    asked = await band.ann.do("sheet create", name="Eve", stats="Str 1 Dex 5")
    assert "Dexterity 5 · Strength 1" in await band.ann.press(asked, "Yes, all of them")


async def test_each_holder_adds_their_own_stat_to_one_roll(band):
    await band.ann.do("sheet set", stats="CON 2")
    await band.bo.do("sheet set", stats="CON 5")
    await band.gm.do("counter change", amounts="HP 1", on="everyone")
    band.dice(6, 1, 1)
    told = await band.gm.do("counter change", amounts="HP +1d10+CON", on="everyone")
    assert held(band, "HP") == {"Ann": 9, "Bo": 12, "Cy": 7, "Ogre": 20}
    assert "no CON on the sheet, counts 0" in told


@pytest.mark.parametrize("name", ["Level 1 slots", "Fighting (Brawl)"])
async def test_a_name_with_a_number_or_brackets_is_a_name_everywhere(band, name):
    await band.ann.do("sheet set", stats=f"{name} 3, Luck 2")
    assert f"{name} 3" in await band.shown("Ann")
    form = await band.ann.do("sheet edit")
    assert "Nothing changed" in await band.ann.fill(form)
    for dice in (f'1d4 + "{name}"', f"1d4 + {name}"):
        band.dice(4)
        assert "\n7\n" in await band.ann.opens("roll", dice=dice)
    await band.gm.opens("call", roll="d20", members=f"Thug x2 ({name} 4/4, Luck 1), Ann", now=True)
    await band.gm.do("counter give", amounts=name, to="Bo", **{"from": "Thug 1"})
    assert held(band, name) == {"Thug 1": 0, "Thug 2": 4, "Bo": 4}
    file = ("sheets.csv", await (await band.ann.do("sheet export")).note.file())
    other = await band.another_server()
    await other.gm.press(await other.gm.do("sheet import", file=file), "Import")
    assert f"{name} 3" in await other.shown("Ann")


async def test_a_formula_reads_a_name_with_brackets(crew):
    await crew.gm.do("sheet set", stats="Fighting (Brawl) 3", character="Brilliantine")
    card = await crew.gm.opens(
        "zebra cumulated", members="Bri: Fighting (Brawl) + 2", mastery="Nerve", difficulty=5
    )
    assert "Fighting (Brawl) 3 + 2" in await crew.gm.press(card, "Details")


async def test_stats_with_only_spaces_between_are_still_apart(band):
    told = await band.ann.do("sheet set", stats="luck 2 grit 3")
    assert "Grit none → 3, Luck none → 2" in told
    asked = await band.refuses(band.ann.do("sheet set", stats="Ring 1 charges 3"), "one name")
    assert "Ring 1 charges none → 3" in await band.ann.press(asked, "It is one name")


async def test_a_partys_fame_is_its_members(crew):
    await crew.gm.do("party save", name="Crew", members="Alberto, Berthomeu")
    told = await crew.gm.do("counter change", amounts="Fame +6", on="Crew")
    assert "Alberto Fame 6 · +6\nBerthomeu Fame 6 · +6" in told
    assert held(crew, "Fame") == {}


async def test_a_partys_hit_points_are_asked_about(band):
    asked = await band.refuses(band.gm.do("counter change", amounts="HP -3", on="Crew"), "Whose")
    await band.gm.press(asked, "Each member's")
    assert held(band, "HP") == {"Ann": 17, "Bo": 17, "Cy": 20, "Ogre": 20}


async def test_a_fleets_cargo_stops_at_0_and_shares_a_maximum_in_one_line(band):
    needs("seas")
    await band.gm.do("fleet create", name="Armada", admiral="9", ships="Cog x3 (5)")

    async def change(amounts, on="Armada"):
        return (await band.gm.do("counter change", amounts=amounts, on=on)).text

    await change("Grain 120")
    assert await change("Grain -130") == "Counters\nArmada Grain 0 · −120\ncut short by 10\nby gm"
    assert "Grain 0\ncut short by 5" in await change("Grain -5, Rum 1", "Cog 1")
    assert await change("Tea 10/20") == "Counters\nArmada Tea 10/20 · +10\nby gm"
    await change("Tea 7", "Cog 1")
    assert "Armada Tea 20/20 · +7\nby gm" in await change("Tea +7")
    assert "cannot be spread over 3 ships" in await change("Silk 1/2")


@pytest.mark.parametrize("members", ["Goblin x3 (HP 7/7)", "Goblin (HP 7/7)", "Goblin x4 (HP 7/7)"])
async def test_stand_ins_keep_their_wounds_on_a_second_card(band, members):
    await band.gm.do("call", roll="d20", members="Goblin x3 (HP 7/7)", now=True)
    await band.gm.do("counter change", amounts="HP -4", on="Goblin 2")
    await band.gm.opens("call", roll="d20", members=members)
    assert [held(band, "HP")[f"Goblin {number}"] for number in (1, 2, 3)] == [7, 3, 7]


@pytest.mark.parametrize(("label", "left"), [("Keep what they have", 3), ("Set them as typed", 9)])
async def test_other_numbers_for_the_wounded_are_asked_about(band, label, left):
    await band.gm.do("call", roll="d20", members="Goblin x2 (HP 7/7)", now=True)
    await band.gm.do("counter change", amounts="HP -4", on="Goblin 2")
    asked = await band.gm.do("call", roll="d20", members="Goblin x2 (HP 9/9)")
    assert "Goblin 2 HP 3/7 → 9/9" in asked
    await band.gm.press(asked, label)
    assert [held(band, "HP")[f"Goblin {number}"] for number in (1, 2)] == [9, left]


async def test_the_copies_of_an_npc_get_the_counter_that_its_stat_becomes(band):
    await band.sheet("Wolf", "HP 10")
    await band.gm.do("call", roll="d20", members="Wolf x2", now=True)
    await band.gm.do("sheet set", character="Wolf", stats="HP 10/10")
    assert [held(band, "HP")[name] for name in ("Wolf", "Wolf 1", "Wolf 2")] == [10, 10, 10]
