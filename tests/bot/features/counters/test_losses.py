"""Nothing that someone holds is lost without their being asked."""

import random
import re

import pytest

from tests.support.counters import CAMPAIGN, held, last
from tests.support.games import needs

MOVE, GIVE_UP = "Move it to the campaign", "Give it up"


@pytest.fixture
async def paid(band):
    """Two Sailors, who have 100 Gold each."""
    await band.gm.do("counter change", amounts="Gold 200", on="Crew")
    await band.gm.do("counter split", amounts="Gold", to="Sailor x2 (HP 5/5)", **{"from": "Crew"})
    return band


async def test_the_end_of_a_scene_offers_to_move_the_loot(paid):
    asked = await paid.refuses(paid.gm.do("scene end"), "would lose Gold 200")
    assert "Sailor 1 Gold 100\nSailor 2 Gold 100" in asked
    await paid.gm.press(asked, MOVE)
    assert held(paid, "Gold") == {"Crew": 0, CAMPAIGN: 200}
    await paid.gm.do("undo", action=last(paid))
    assert held(paid, "Gold") == {"Crew": 0, "Sailor 1": 100, "Sailor 2": 100}


async def test_what_is_given_up_is_named_and_comes_back_with_an_undo(paid):
    asked = await paid.gm.press(await paid.gm.do("scene show"), "End the scene")
    assert "Sailor 2: Gold 100 given up" in await paid.gm.press(asked, GIVE_UP)
    assert held(paid, "Gold") == {"Crew": 0}
    await paid.gm.do("undo", action=last(paid))
    assert sum(held(paid, "Gold").values()) == 200


async def test_correcting_an_undone_end_of_a_scene_asks_too(band):
    await band.gm.do("call", roll="d20", members="Sailor x2 (HP 5/5)", now=True)
    ending = (await band.gm.do("scene end")).card
    await band.gm.do("undo", action="2")
    await band.gm.do("counter change", amounts="Gold 9", on="Sailor 1")
    card = (await band.gm.manage(ending, "Correct")).card
    await band.gm.press(await band.refuses(band.gm.press(card, "Confirm"), "Gold 9"), MOVE)
    assert held(band, "Gold") == {CAMPAIGN: 9}


async def test_undoing_the_pay_of_those_who_have_gone_makes_no_gold(paid):
    pay = last(paid)
    await paid.gm.press(await paid.gm.do("scene end"), MOVE)
    await paid.gm.press(await paid.gm.do("undo", action=pay), "Undo all 2")
    assert held(paid, "Gold") == {"Crew": 200}


async def test_a_fellow_or_a_saved_party_copies_nobodys_pay(paid):
    await paid.gm.do("party save", name="Hands", members="Sailor")
    await paid.gm.do("call", roll="d20", members="Sailor x3", now=True)
    assert sum(held(paid, "Gold").values()) == 200
    await paid.gm.press(await paid.gm.do("scene end"), MOVE)
    await paid.gm.do("call", roll="d20", members="Hands", now=True)
    assert held(paid, "Gold") == {"Crew": 0, CAMPAIGN: 200}
    assert held(paid, "HP")["Sailor 2"] == 5


@pytest.mark.parametrize(
    ("holder", "command", "options", "total"),
    [
        ("Crew", "party delete", {"name": "Crew"}, 40),
        ("Ann", "sheet delete", {"character": "Ann"}, 40),
        ("Ogre", "sheet delete", {"character": "Ogre"}, 40),
        ("Guard", "sheet delete", {"character": "Guard"}, 80),
        ("Ann", "counter change", {"amounts": "Gold none", "on": "Ann"}, 40),
        ("Ann", "sheet set", {"stats": "Gold none", "character": "Ann"}, 40),
    ],
)
async def test_every_deletion_asks(band, holder, command, options, total):
    await band.gm.do("call", roll="d20", members="Guard x2 (Wits 1)", now=True)
    await band.gm.do("counter change", amounts="Gold 40", on=holder)
    before = held(band, "Gold")
    asked = await band.refuses(band.gm.do(command, **options), f"would lose Gold {total}")
    told = await band.gm.press(asked, MOVE)
    assert "Gold 40 moved to the campaign" in told
    assert held(band, "Gold") == {CAMPAIGN: total}
    if holder in {"Ogre", "Guard"}:
        assert all(post.private for post in told.posts)
    await band.gm.do("undo", action=last(band))
    assert held(band, "Gold") == before


async def test_gold_is_gold_even_with_a_maximum(band):
    await band.gm.do("counter change", amounts="Gold 5", on="Ann")
    await band.gm.do("counter change", amounts="Gold 50/100", on="Ogre")
    asked = await band.refuses(band.gm.do("sheet delete", character="Ogre"), "lose Gold 50\\.")
    await band.gm.press(asked, MOVE)
    assert held(band, "Gold") == {"Ann": 5, CAMPAIGN: 50}


async def test_a_campaign_with_no_room_is_not_offered(band):
    await band.gm.do("counter change", amounts="Gold 8/10", on="campaign")
    await band.gm.do("counter change", amounts="Gold 5", on="Crew")
    assert list((await band.gm.do("party delete", name="Crew")).note.controls) == [GIVE_UP]


async def test_what_a_player_leaves_to_the_campaign_waits_for_a_gm(band):
    await band.ann.do("counter change", amounts="Alarm 5")
    card = (await band.ann.press(await band.ann.do("sheet delete"), MOVE)).card
    assert held(band, "Alarm") == {"Ann": 5}
    await band.gm.react(card)
    assert held(band, "Alarm") == {CAMPAIGN: 5}
    assert "Ann" not in held(band, "HP")


async def test_a_player_gives_up_a_partys_purse_in_public(band):
    await band.ann.do("party save", name="Us", members="Ann, Bo")
    await band.bo.do("counter change", amounts="Gold 7", on="Us")
    told = await band.ann.press(await band.ann.do("party delete", name="Us"), GIVE_UP)
    assert "Us: Gold 7 given up" in told.card


async def test_a_replaced_party_keeps_its_purse_and_those_left_out_are_told(band):
    await band.bo.do("counter change", amounts="Gold 7", on="Crew")
    told = await band.gm.do("party save", name="Crew", members="Ann")
    assert "Crew keeps its purse" in told.card
    assert held(band, "Gold") == {"Crew": 7}


async def test_undoing_the_making_of_a_holder_asks(table):
    await table.gm.do("campaign set", setting="system", value="any")
    file = ("npcs.csv", b"Name,Wits,Gold (counter)\nMiser,1,50\n")
    await table.gm.press(await table.gm.do("sheet import", file=file), "Import")
    asked = await table.refuses(table.gm.do("undo", action=last(table)), "would lose Gold 50")
    assert "Gold 50 moved to the campaign" in await table.gm.press(asked, MOVE)
    assert held(table, "Gold") == {CAMPAIGN: 50}


async def test_a_ships_cargo_is_asked_about(band):
    needs("seas")
    await band.gm.do("fleet create", name="Armada", admiral="9", ships="Cog x3 (5)")
    await band.gm.do("counter change", amounts="Tea 30", on="Armada")
    asked = await band.refuses(band.gm.do("fleet remove", fleet="Armada", ships="Cog 3"), "Tea 10")
    await band.gm.press(asked, MOVE)
    asked = await band.refuses(band.gm.do("fleet delete", fleet="Armada"), "Tea 20")
    await band.gm.press(asked, MOVE)
    assert held(band, "Tea") == {CAMPAIGN: 30}


class Coins:
    """Random play with 1,000 Gold, and an account of it that is kept from the answers alone."""

    def __init__(self, table, seed):
        self.table, self.chance = table, random.Random(seed)
        self.start = max(table.labels())
        self.given_up = {}
        self.pressed = []

    @property
    def holders(self):
        rows = self.table.sql(
            "SELECT name FROM things WHERE NOT gone AND family IN ('character', 'party')"
        )
        return ["campaign", *(name for (name,) in rows)]

    async def step(self):
        table, pick = self.table, self.chance.choice
        rich = [name for name, gold in held(table, "Gold").items() if gold > 0] or ["Crew"]
        source = pick(rich).replace(CAMPAIGN, "campaign")
        amounts, giver = pick(["Gold", "Gold 7", "Gold 50", "Gold 2d6"]), {"from": source}
        person = {"Ann": table.ann, "Bo": table.bo, "Cy": table.cy}.get(source, table.gm)
        takers = f"{pick(self.holders)}: 2, {pick(['everyone', 'Sailor x2 (HP 3/3)', 'Sailor x3'])}"
        undoable = [label for key, label in table.labels().items() if key > self.start]
        steps = [
            (person, "counter give", {"amounts": amounts, "to": pick(self.holders), **giver}),
            (
                pick([person, table.gm]),
                "counter split",
                {"amounts": amounts, "to": takers, **giver},
            ),
            (table.gm, "scene end", {}),
            (person, "sheet delete", {"character": source}),
            (table.gm, "party delete", {"name": "Crew"}),
            (table.gm, "undo", {"action": pick(undoable[-6:] or ["999"])}),
        ]
        [(person, command, options)] = self.chance.choices(steps, [4, 6, 3, 2, 1, 5])
        await self.follow(person, await person.do(command, **options))

    async def follow(self, person, answer):
        """Press on through every question, and confirm any card."""
        while answer.text.startswith("⚠️") and answer.note.controls:
            label = self.chance.choice(list(answer.note.controls))
            named = re.search(r"would lose Gold (−?[\d,]+)", answer.text)
            self.pressed.append(label)
            answer = await person.press(answer, label)
            if label == GIVE_UP and not answer.text.startswith("⚠️"):
                gold = int(named[1].replace(",", "").replace("−", "-"))
                self.given_up[max(self.table.labels())] = gold
        for post in answer.posts:
            if not post.private and "Confirm" in post.controls:
                await self.table.gm.react(post)

    def accounted_for(self):
        standing = self.table.labels()
        lost = sum(gold for entry, gold in self.given_up.items() if entry in standing)
        return sum(held(self.table, "Gold").values()) + lost


@pytest.mark.parametrize("seed", range(4))
async def test_every_coin_is_held_or_was_given_up_by_name(band, seed):
    await band.gm.do("counter change", amounts="Gold 200", on="Ann, Bo, Cy, Ogre, Crew")
    coins = Coins(band, seed)
    for _ in range(60):
        await coins.step()
        assert coins.accounted_for() == 1000
    assert {MOVE, GIVE_UP} <= set(coins.pressed)
    export = await (await band.gm.do("campaign export")).note.file()
    other = await band.another_server()
    assert "Sheets:" in await other.gm.do("campaign import", file=("c.json", export))


async def test_the_table_hears_nothing_of_a_party_of_unmet_npcs(band):
    await band.gm.do("party save", name="Cult", members="Zealot x2 (Wits 1)")
    answers = [await band.gm.do("counter change", amounts="Gold 66", on="Cult")]
    answers.append(await band.gm.press(await band.gm.do("party delete", name="Cult"), GIVE_UP))
    assert all(post.private for answer in answers for post in answer.posts)
    assert "Cult" not in await band.ann.do("history")
