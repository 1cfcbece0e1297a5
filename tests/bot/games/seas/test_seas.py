"""Perilous Seas, played through the bot."""

import io
import re

import pytest
from PIL import Image

CALM = (3, 7, 0, 4, 6, 2)
EXAMPLE_2 = (3, 7, 0, 0, 6, 2, 2, 9, 8, 7, 0, 6, 4, 8, 9, 7, 6, 0, 9)
SAIL = {"fleet": "Convoy", "route": "Strait"}


@pytest.fixture
async def gm(table):
    """The GM of the worked examples' fleet, whose Admiral and one Captain are characters."""
    await table.sheet("Ann", "Seamanship 5", table.ann, system="seas")
    await table.sheet("Bo", "Seamanship Good 5", table.bo, system="synergy")
    await table.gm.do("zone set", name="Strait", rating=2)
    await table.gm.do("campaign set", setting="seas.stragglers", value="order")
    ships = "Gull, Petrel (Bo), Cog x2 (5)"
    await table.gm.do("fleet create", name="Convoy", admiral="Ann", ships=ships, port="Lohwand")
    return table.gm


async def voyage(table, *faces, **options):
    card = await table.ann.opens("seas sail", **SAIL | options)
    table.dice(*faces)
    await table.gm.react(card)
    return card


async def test_example_1_and_the_next_voyage_starts_from_there(table, gm):
    card = await voyage(table, *CALM, destination="Spice Harbour")
    assert "All 4 ships arrive\n4 on time" in card
    assert "Base 3 7 0 · Fate 4 · Peril 6 2 → 1 Success, 1 Zero" in await gm.press(card, "Details")
    assert "Convoy 4 ships from Spice Harbour to Strait" in await gm.opens("seas sail", **SAIL)


async def test_example_2_and_undo_brings_the_lost_ship_back(table, gm):
    before = (await gm.do("fleet show")).text
    card = await voyage(table, *EXAMPLE_2)
    assert "3 of 4 ships arrive" in card
    assert "1 Lost: Cog 2\nlast seen in Strait\n1 late: Cog 1 (4 days)\n2 on time" in card
    assert "Cog 2 rolls 6 0 9: Lost\nagainst 5" in await table.bo.press(card, "Details")
    shown = await table.bo.do("fleet show")
    assert "Cog 1 at Strait, 4 days late" in shown
    assert "Cog 2 Lost in Strait" in shown
    await gm.do("undo")
    assert (await gm.do("fleet show")).text == before


async def test_example_3_and_the_survivors_may_try_again(table, gm):
    card = await voyage(table, 6, 8, 9, 3, 1, 1, 9, 5, 0, 6, 1, 1)
    assert "Turned back, with 2 ships Lost" in card
    assert "2 back at Lohwand" in card
    assert "2 ships" in (await gm.press(card, "Go again")).card


async def test_example_5_is_calculated_and_a_longer_route_says_that_it_is_simulated(table, gm):
    await gm.do("zone set", name="Strait", rating=1)
    await gm.do("fleet remove", fleet="Convoy", ships="Cog")
    card = await gm.opens("seas sail", **SAIL)
    assert "93% that none is Lost" in await gm.press(card, "Details")
    assert "13% to turn back" in card
    assert "simulated" not in await gm.press(card, "Details")
    await gm.adjust(card, "Course…", route="Strait, Strait")
    assert "23% to turn back" in card
    assert "times: give or take" in await gm.press(card, "Details")


async def test_the_table_of_odds_under_both_settings(table, gm):
    await gm.do("zone set", name="Strait", rating=10)
    card = await gm.opens("seas sail", **SAIL)
    assert "65% for a calm voyage" in card
    assert "0.11 ships Lost" in card
    await gm.do("campaign set", setting="seas.zeroes", value="hurt")
    assert "0.69 ships Lost" in card


async def test_two_open_voyages_cannot_both_sail(table, gm):
    other = await gm.opens("seas sail", **SAIL)
    await voyage(table, *CALM)
    assert "another voyage since this card was opened" in await gm.react(other)
    await table.refuses(gm.do("confirm"), "Cancel this one")


async def test_a_fate_is_rolled_once_and_is_secret_until_revealed(table, gm):
    await table.refuses(gm.do("seas fate", ship="Cog 2"), "Cog 2 is not Lost")
    await voyage(table, *EXAMPLE_2)
    await table.refuses(table.ann.do("seas fate", ship="Cog 2"), "Only a GM")
    assert await gm.complete("seas fate", "ship") == ["Cog 2", "Convoy"]
    table.dice(4)
    answer = await gm.do("seas fate", ship="cog 2")
    assert "Cog 2: in the mermen's hands" in answer.note
    assert "mermen" not in answer.card.text + (await table.ann.do("fleet show")).text
    await table.refuses(gm.do("seas fate", ship="Cog 2", outcome="fine"), "settled in #2")
    await gm.press(answer.card, "Reveal")
    assert "Lost in Strait · in the mermen's hands" in await table.ann.do("fleet show")

    await gm.do("fleet ship", fleet="Convoy", ship="Cog 2", state="afloat", delay=30)
    assert "Cog 2 at Strait, 30 days late\n" in await table.ann.do("fleet show")


async def test_a_secret_voyage_hides_the_fleet_until_it_is_revealed(table, gm):
    answer = await gm.do(
        "seas sail", **SAIL, secret=True, now=True, rolled=" ".join(map(str, EXAMPLE_2))
    )
    for command, options in (("fleet show", {}), ("seas sail", SAIL)):
        await table.refuses(table.ann.do(command, **options), "Only a GM may know of Convoy")
    assert "Convoy no news" in await table.ann.do("fleet list")
    await gm.press(answer.card, "Reveal")
    assert "Convoy 3 ships at Strait · 1 Lost" in await table.ann.do("fleet list")


async def test_a_fleet_is_kept_in_order(table, gm):
    assert "Cog 1 to 4 at Lohwand" in await gm.do("fleet add", fleet="Convoy", ships="Cog x2 (5)")
    await gm.do("fleet ship", fleet="Convoy", ship="Gull", captain="3")
    await gm.do("fleet ship", fleet="Convoy", ship="Petrel", port="Dry dock")
    await gm.do("fleet admiral", fleet="Convoy", admiral="9")
    shown = await gm.do("fleet order", fleet="Convoy", ships="Cog 4")
    assert shown.text.index("Cog 4") < shown.text.index("Gull")
    card = await gm.opens("seas sail", **SAIL)
    assert "5 ships from Lohwand to Strait" in card
    assert "Admiral's skill 9" in await gm.press(card, "Details")
    assert "Not sailing, being in another port: Petrel" in card


@pytest.fixture
async def chart(gm):
    zones = [("Bay", 0, "Strait"), ("Baie Écarlate", 0, "Bay"), ("Storm", 25, "Strait")]
    for name, rating, borders in [*zones, ("Haven", 1, "Storm, Baie"), ("Far Isle", 3, "none")]:
        await gm.do("zone set", name=name, rating=rating, borders=borders)


async def test_routes_are_compared_with_a_picture_and_can_be_sailed(table, gm, chart):
    post = await table.ann.opens("seas routes", fleet="Convoy", start="Strait", end="Haven")
    assert "Calmest\n4 zones\nStrait (2) → Bay (0) → Baie Écarlate (0) → Haven (1)" in post
    assert "Fewest losses and shortest\n3 zones\nStrait (2) → Storm (25) → Haven (1)" in post
    assert "Storm (25)" in post.message.attachments[0].description
    assert Image.open(io.BytesIO(await post.file())).width <= 800
    assert "Storm (25)" in (await table.bo.press(post, "Sail for the fewest losses")).card


async def test_routes_keep_an_npc_admirals_skill_from_players(table, gm, chart):
    await table.sheet("Old Salt", "Seamanship 8", system="seas")
    await gm.do("fleet admiral", fleet="Convoy", admiral="Old Salt")
    options = {"fleet": "Convoy", "start": "Strait", "end": "Haven"}
    assert "%" not in await table.ann.do("seas routes", **options)
    assert "%" in (await gm.do("seas routes", **options)).note
    assert "8" not in (await table.ann.opens("seas sail", **SAIL)).text


async def test_a_deleted_zone_takes_its_borders_with_it_and_undo_restores_them(table, gm, chart):
    before = (await table.ann.do("zone list")).text
    assert "Haven Peril 1\nborders Baie Écarlate, Storm" in before
    label = (await gm.do("zone delete", name="Storm")).text.split("action:")[1]
    assert "Storm" not in await table.ann.do("zone list")
    await gm.do("undo", action=label)
    assert (await table.ann.do("zone list")).text == before


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        (
            "seas sail",
            SAIL | {"route": "Strait, Strom"},
            "no zone called “Strom”. Did you mean Storm",
        ),
        ("seas sail", SAIL | {"route": "Strait, Haven"}, "Strait does not border Haven"),
        ("seas sail", SAIL | {"route": "Strait," * 31}, "from 1 to 30 zones, not 31"),
        ("seas routes", {"fleet": "Convoy", "start": "Bay", "end": "Far"}, "No route"),
        ("zone set", {"name": "Hell", "rating": 31}, "from 0 to 30, not 31"),
        ("zone set", {"name": "Bay", "rating": 1, "borders": "Bay"}, "cannot border itself"),
        ("fleet add", {"fleet": "Convoy", "ships": "Tern"}, "No Captain commands Tern"),
        ("fleet add", {"fleet": "Convoy", "ships": "gull (4)"}, "already has a ship"),
        ("fleet add", {"fleet": "Convoy", "ships": "Tern (Alberto)"}, "Alberto has no Seamanship"),
        ("fleet add", {"fleet": "Convoy", "ships": "Tern x297 (4)"}, "300 ships at most"),
        ("fleet order", {"fleet": "Convoy", "ships": "Petrel"}, "No Captain commands Gull"),
        ("fleet create", {"name": "B", "admiral": "5", "ships": " , "}, "at least one ship"),
        ("fleet create", {"name": "B", "admiral": "-1", "ships": "A"}, "from 0 to"),
    ],
)
async def test_refusals(crew, gm, chart, command, options, message):
    await crew.refuses(gm.do(command, **options), message)


async def test_an_empty_fleet_cannot_sail_and_players_change_nothing(table, gm):
    await table.refuses(table.ann.do("fleet delete", fleet="Convoy"), "Only a GM")
    await table.refuses(table.ann.do("zone set", name="Strait", rating=0), "Only a GM")
    await gm.do("fleet remove", fleet="Convoy", ships="Gull, Petrel, Cog")
    await table.refuses(gm.do("seas sail", **SAIL), "Convoy has no ship afloat")


async def test_three_hundred_ships_on_thirty_of_the_worst_zones(table, gm):
    names = [f"{n:02} {'*' * 61}" for n in range(30)]
    for name in names:
        await gm.do("zone set", name=name, rating=30)
    await gm.do("fleet create", name="Armada", admiral="9", ships=f"{'_' * 64} x300 (2)")
    card = await gm.opens("seas sail", fleet="Armada", route=", ".join(names))
    await gm.react(card)
    assert (
        sum(map(int, re.findall(r"(?m)^(\d+) (?:Lost:|late:|back at|on time)", card.text))) == 300
    )
    assert len(card.raw) <= 4096 + 256


@pytest.mark.parametrize("button", ["Undo", "Correct"])
async def test_a_fate_stands_in_the_way_of_its_voyage(table, gm, button):
    card = await voyage(table, *EXAMPLE_2)
    await gm.do("seas fate", ship="Cog 2", rolled="9")
    await table.restart()
    asked = await table.refuses(gm.manage(card, button), "#2 Fate Roll: Cog 2: sunk")
    await gm.press(asked, *asked.note.controls)
    if button == "Correct":
        await gm.do("confirm")
    assert "sunk" not in await gm.do("fleet show")
    await gm.do("fleet ship", fleet="Convoy", ship="Cog 2", state="lost")
    assert "mermen" in await gm.do("seas fate", ship="Cog 2", rolled="4")


async def test_ships_that_were_added_since_stay_with_their_fleet(table, gm):
    await gm.do("fleet ship", fleet="Convoy", ship="Petrel", port="Strait")
    card = await voyage(table, *CALM)
    await gm.do("fleet add", fleet="Convoy", ships="Tern (4)")
    fixed = (await gm.manage(card, "Correct")).card
    await gm.adjust(fixed, "Course…", destination="Haven")
    await gm.react(fixed)
    assert "4 ships at Haven and 1 ship at Strait" in await gm.do("fleet show")
    await gm.do("undo", action="2")
    shown = await gm.do("fleet show")
    assert "4 ships at Lohwand and 1 ship at Strait" in shown
    assert "Petrel at Strait" in shown


async def test_the_gm_is_warned_before_a_voyage_shows_what_a_secret_one_lost(table, gm):
    await gm.do("seas sail", **SAIL, secret=True, now=True, rolled=" ".join(map(str, EXAMPLE_2)))
    answer = await gm.do("seas sail", **SAIL)
    assert "last voyage, #1, is secret" in answer.note
    assert "3 ships" not in answer.card
    await gm.press(answer.card, "Reveal")
    assert "3 ships" in answer.card


async def test_a_sail_button_warns_once_the_fleet_has_sailed(table, gm, chart):
    post = await gm.opens("seas routes", fleet="Convoy", start="Strait", end="Haven")
    await gm.react((await gm.press(post, "Sail for the fewest losses")).card)
    await table.refuses(gm.press(post, "Sail for the fewest losses"), "The fleet has sailed")


async def test_an_old_sail_button_never_takes_another_route_than_it_showed(table, gm, chart):
    post = await gm.opens("seas routes", fleet="Convoy", start="Strait", end="Haven")
    await gm.do("zone set", name="Haven", rating=1, borders="Strait")
    anew = await table.refuses(
        gm.press(post, "Sail for the fewest losses"), "chart may have changed"
    )
    assert "Strait (2) → Haven (1)" in (await gm.press(anew, *anew.note.controls)).card


async def test_the_gm_is_told_when_a_lost_flagship_comes_home_and_takes_over(table, gm):
    await gm.do("fleet ship", fleet="Convoy", ship="Gull", state="lost")
    told = await gm.do("fleet ship", fleet="Convoy", ship="Gull", state="afloat")
    assert "Gull is now the flagship" in told


async def test_all_of_a_voyages_fates_are_rolled_in_one_go(table, gm):
    await gm.do("fleet add", fleet="Convoy", ships="Old hulk (1)")
    await gm.do("fleet ship", fleet="Convoy", ship="Old hulk", state="lost")
    card = await voyage(table, 6, 8, 9, 3, 1, 1, 9, 5, 0, 6, 1, 1)
    await table.refuses(table.ann.press(card, "Roll the fates"), "Only a GM")
    table.dice(4, 9)
    told = (await gm.press(card, "Roll the fates")).note
    assert "Gull in the mermen's hands" in told
    assert "Cog 1 sunk with all hands" in told
    assert "hulk" not in told
    await table.refuses(gm.press(card, "Roll the fates"), "No fate is left")
    await gm.do("undo")
    assert "3 ships of Convoy" in await gm.do("seas fate", ship="Convoy")


async def test_example_6_cargo_and_days(table, gm):
    await gm.do("zone set", name="Strait", rating=2, days=6)
    await gm.do("counter change", amounts="Grain 40", on="Convoy")
    card = await table.ann.opens("seas sail", **SAIL)
    await table.refuses(
        table.ann.do("counter change", amounts="Day 20", on="campaign"), "Only a GM"
    )
    await gm.do("counter change", amounts="Day 20", on="campaign")
    assert "Sails on day 20, and is due on day 26" in card
    assert "Grain 40 aboard" in card
    table.dice(*EXAMPLE_2)
    await gm.react(card)
    assert (
        "Cog 1 (4 days) · on day 30\n2 on time on day 26\nLost: Grain 10\nArrived: Grain 30" in card
    )
    assert "Sails on day 30" in await gm.opens("seas sail", **SAIL)
    assert "Grain 30\n" in await table.ann.do("fleet show")
    await table.refuses(
        gm.do("counter give", amounts="Grain", to="Gull", **{"from": "Cog 2"}), "is Lost"
    )
    await gm.do("fleet ship", fleet="Convoy", ship="Cog 2", state="afloat")
    assert "Grain 40\n" in await table.ann.do("fleet show")


async def test_a_fleets_first_ships_take_the_remainder_and_a_secret_voyage_hides_them(table, gm):
    told = await gm.do("counter change", amounts="Rum +6", on="Convoy")
    assert "Convoy Rum 6 · +6" in told
    [(body,)] = table.sql("SELECT body FROM things WHERE name = 'Convoy'")
    assert re.findall(r'"Rum": ?(\d)', body) == ["2", "2", "1", "1"]
    board = (await gm.press(await gm.do("counter show", on="Convoy"), "Post as a board")).card
    await gm.do("seas sail", **SAIL, secret=True, now=True, rolled="3 7 0 4 6 2")
    assert "Rum" not in board
    assert (await gm.do("counter change", amounts="Rum -5", on="Convoy")).note
    await table.refuses(table.ann.do("counter show", on="Gull"), "Only a GM may know")
    assert "Rum 2 → " not in await table.ann.do("history")
