"""Every rule of a call, and /odds, on a game's own check."""

from dataclasses import dataclass, replace

import pytest

from bot import app
from bot.core.feature import registry_of
from bot.core.game_checks import GameCheck
from rules.check import Check, Outcome, Rolled, Sign, Usage
from rules.dice import Die
from tests.support import table as tables


@pytest.fixture
async def scouts(table):
    await table.sheet("Ann", "Wits 2", table.ann, system="bind")
    await table.sheet("Bo", "Wits -1", table.bo, system="bind")
    return table


@pytest.mark.parametrize(
    ("options", "odds", "result"),
    [
        # Ann needs 7 (21 in 36) and Bo 10 (6 in 36). They roll 3 + 4 and 2 + 3.
        ({"rule": "best", "target": "9"}, "65% to", "Success · 9\nThe best roll counts · Ann"),
        ({"rule": "worst", "target": "9"}, "10% to", "Failure · 4\nThe worst roll counts · Bo"),
        # 4d6 + 1 is 13 or more in 986 of 1,296 ways, and 14 or more in 861.
        ({"rule": "total", "target": "13"}, "76% to", "Success · 13\nThe totals add up\nAnn 9\n"),
        ({"rule": "total", "target": "14"}, "66% to", "Failure · 13\n"),
        ({"rule": "total"}, "15.0 on average", "#1\n13\nThe totals add up"),
        ({"bands": "6- miss, 7+ hit"}, "Ann 17% miss · 83% hit", "Ann 9 · hit"),
        ({"rule": "order"}, "Bo 6.0 on average", "Initiative: Ann (9) · Bo (4)"),
    ],
)
async def test_binds_check_has_a_total(scouts, options, odds, result):
    card = await scouts.gm.opens("call", roll="Wits", **options)
    assert odds in card
    await scouts.gm.do("confirm", rolled="3 4 2 3")
    assert result in card
    assert ("against TN" in card) == (options.get("rule") in {"best", "worst"})


async def test_a_tie_is_above_a_failure_and_is_no_success(scouts):
    await scouts.gm.do("campaign set", setting="bind.tie", value="tie")
    options = {"roll": "Wits", "target": "9", "now": True, "rolled": "3 4 2 3"}
    assert "Tie · 9\nThe best" in await scouts.gm.opens("call", rule="best", **options)
    assert "Failure\nOne success" in await scouts.gm.opens("call", rule="any", **options)


async def test_zebra_islands_check_is_ranked_by_outcome_and_has_no_total(crew):
    options = {"roll": "Strength", "members": "Brilliantine, Alberto"}
    card = await crew.gm.opens("call", rule="best", **options)
    assert "85% to succeed" in card, "Masteries 14 and 10: 1 − 0.3 × 0.5"
    assert "10% Critical Success" in card, "1 − 0.95²"
    await crew.gm.do("confirm", rolled="2 1")
    assert "Critical Success\nThe best roll counts · Alberto" in card
    await crew.refuses(crew.gm.do("call", rule="total", **options), "no total")
    await crew.refuses(crew.gm.do("call", target="<= 5", **options), "has no sign")


async def test_a_bare_total_is_not_ranked_against_an_outcome(scouts):
    await scouts.sheet("Cy", "Wits 1", scouts.cy, system="any")
    assert "needs a target" in await scouts.gm.opens("call", roll="Wits", rule="best")


@pytest.mark.parametrize("options", [{"rule": "best"}, {"rule": "total", "target": "9"}, {}])
async def test_the_total_of_an_npcs_own_check_is_hidden(scouts, options):
    await scouts.sheet("Ogre", "Wits 31", system="bind")
    card = await scouts.gm.opens(
        "call", roll="Wits", members="Ann, Ogre", now=True, rolled="1 1 6 6", **options
    )
    seen = card.text + (await scouts.ann.press(card, "Details")).text
    assert not any(number in seen for number in ("31", "43", "47"))
    assert "Total: 43" in await scouts.gm.press(card, "Details")


async def test_odds_gives_each_outcomes_chance(crew):
    told = await crew.cy.do("odds", dice="Strength")
    ladder = "5% Critical Failure\n25% Normal Failure\n65% Normal Success\n5% Critical Success"
    assert f"70% to succeed\n{ladder}" in told, "a Mastery of 14"


@pytest.mark.parametrize(
    ("roll", "edge", "told"),
    [
        ("Stealth adv", "l", "1d20 (3)"),
        ("Stealth dis", "h", "1d20 (3)"),
        ("Stealth adv", "h", "2d20kh1 (3 dropped, 12)"),
        ("Stealth dis", "l", "2d20kl1 (3, 12 dropped)"),
    ],
)
async def test_an_advantage_and_a_disadvantage_cancel_out(party, roll, edge, told):
    card = await party.gm.opens("call", roll=roll)
    party.dice(3, 12)
    await party.ann.fill(await party.ann.press(card, "Roll with…"), edge=[edge])
    assert f"rolls {told} + Stealth 5" in card


FULL = Outcome("Clean", Sign.SUCCESS)
PARTIAL = Outcome("Costly", Sign.MIXED)
BAD = Outcome("Botched", Sign.FAILURE)


@dataclass(frozen=True)
class Under(Check):
    """The lowest of a d6 and one more for each advantage, at or under a number."""

    needed: int
    edge: int
    ladder = (FULL, PARTIAL, BAD)
    has_total = low_is_good = True

    def roll(self, dice, who, budget):
        faces = dice.pool(Die(6), 1 + max(self.edge, 0), who, "roll")
        margin = self.needed - min(faces)
        outcome = FULL if margin > 0 else BAD if margin else PARTIAL
        tags = ("Echo",) if len(set(faces)) < len(faces) else ()
        return Rolled(outcome, min(faces), margin, tags, dice=" ".join(map(str, faces)))


class TestAGameThatGivesOnlyItsCheck:
    """It has a partial success, tags, named targets, two advantages, and low is good."""

    @pytest.fixture(autouse=True)
    def _installed(self, monkeypatch):
        def make(sheet, asked, rulings):
            return Under(asked.formula.add_up(sheet.stats).total - (asked.target or 0), asked.edge)

        [plain] = (game for game in app.GAMES if game.sheet.TAG == "any")
        game = GameCheck(plain.sheet, make, Usage(targets={"Easy": 0, "Hard": 2}, most_edge=2))
        games = [replace(plain, check=game) if other is plain else other for other in app.GAMES]
        monkeypatch.setattr(tables, "REGISTRY", registry_of([*games, *app.FEATURES]))

    async def test_roll_and_odds(self, party):
        party.dice(5)
        assert "Costly: 5 Stealth" in await party.ann.do("roll", dice="Stealth")
        told = await party.ann.do("odds", dice="Stealth")
        assert "83% to succeed\n3.5 on average\n17% Botched\n17% Costly\n67% Clean" in told

    async def test_a_call_and_its_correction(self, party):
        options = {"roll": "Stealth", "members": "Ann, Bo", "rule": "best"}
        card = await party.gm.opens("call", target="hard", **options)
        assert "Ann 50% to succeed\n17% Costly · 33% Clean" in card, "5 − 2: a 3, or under"
        party.dice(3, 4, 3)
        await party.ann.fill(await party.ann.press(card, "Roll with…"), edge=["hh"])
        assert "Ann 3 · Costly · Echo · with 2 advantages" in card
        await party.gm.do("confirm", rolled="1")
        assert "Costly · 3\nThe best roll counts · Ann" in card
        fixed = (await party.gm.manage(card, "Correct")).card
        await party.gm.adjust(fixed, "Roll…", target="Easy")
        await party.gm.react(fixed)
        assert "Clean · 3\nThe best roll counts · Ann" in fixed, "by 2, and Bo by 1"
        await party.refuses(party.gm.do("call", target="3", **options), "must be Easy or Hard")
        await party.refuses(party.gm.do("call", roll="1d6", target="Hard"), "Type a number")

    async def test_a_low_sum_is_good(self, party):
        options = {"roll": "Stealth", "members": "Ann, Bo", "now": True, "rolled": "1 3"}
        assert "Success · 4" in await party.gm.opens("call", rule="total", target="5", **options)
