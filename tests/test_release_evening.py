"""An evening that a release broke off plays on. Values are tests/support/evening.py's."""

import pytest

from tests.support.releases import FIXTURES, imported, reopened


@pytest.mark.parametrize("opened", [reopened, imported])
@pytest.mark.parametrize("release", sorted(FIXTURES.glob("*-evening")), ids=lambda it: it.name)
async def test_it_plays_on_and_can_all_be_undone(tmp_path, release, opened):
    async with opened(release, tmp_path) as table:
        gm = table.gm
        assert "HP 12/20" in await table.shown("Ann")
        assert "Day 4" in await gm.do("counter show", on="campaign")
        assert "Europe/Paris" in await gm.do("campaign show")
        assert "Grain 41" in await gm.do("fleet show")
        assert "3 days" in await gm.do("zone list")
        table.dice(7)
        assert "12 damage" in await gm.opens("roll", dice="axe", character="Ann")

        order = await gm.manage(await gm.do("history", action="2"), "Post it here")
        assert "Round 1: Bo" in order.card
        await gm.press(order.card, "Next")
        assert "Round 2: Ann" in order.card

        table.dice(4)
        await gm.do("confirm", action="3")
        rolled = await gm.all_pages(await gm.do("history", action="3"))
        assert "d20: 12" in rolled, "Ann's own roll is kept"
        assert "d20: 4" in rolled

        table.dice(19, 19, 19)
        await gm.do("confirm", action="5")
        assert "Ann misses Guard 2" in await gm.do("history", action="5")

        for label in reversed(table.labels().values()):
            assert "Undone" in await gm.do("undo", action=label)
        assert "no sheets here" in await gm.do("sheet list")


@pytest.mark.parametrize("opened", [reopened, imported])
@pytest.mark.parametrize("release", sorted(FIXTURES.glob("*-buttons")), ids=lambda it: it.name)
async def test_cards_that_were_played_on_buttons_go_on(tmp_path, release, opened):
    async with opened(release, tmp_path) as table:
        gm = table.gm
        await gm.do("confirm", action="1")
        assert "HP 4/11" in await table.shown("Wolf")

        strategic = (await gm.do("pending", action="2")).card
        table.dice(1)
        await gm.press(strategic, "Confirm")
        assert "Bo +2 leader +3, own −1\nrolls 15" in strategic

        blank = (await gm.do("pending", action="3")).card
        await gm.choose(await gm.press(blank, "Set up…"), "Mastery…", "Nerve")
        assert "Nerve against 12" in blank

        told = await gm.manage(await gm.do("history", action="4"), "Post it here")
        assert "Ann is hit\nRound 1: Nobody is hurt\nRound 2: 1 is hurt" in told.card
        assert "round 3" in (await gm.do("pending", action="6")).card
