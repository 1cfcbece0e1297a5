"""What a deadline does: `then:roll`, Ready and Nudge."""

from tests.support.table import posts


async def test_a_deadline_rolls_what_a_gm_has_seen(crew, card):
    await crew.gm.do("action deadline", action="1", after="1 min", then="roll")
    await crew.gm.adjust(card, "Task…", difficulty="9")
    await crew.ann.press(card, "Ready")
    await crew.restart()
    await crew.env.advance_time(90)
    assert "Confirmed by gm" in card


async def test_it_only_reminds_if_the_card_has_changed(crew, card):
    await crew.gm.do("action deadline", action="1", after="1 min", then="roll")
    await crew.bo.press(card, "Join")
    await crew.env.advance_time(90)
    assert "Waiting for the GM" in card
    assert "is past its deadline" in posts(crew.channel)[-1]


async def test_ready_and_nudge(crew, card):
    assert "Ready" not in card.controls
    for player in (crew.bo, crew.cy):
        await player.press(card, "Join")
    await crew.bo.do("notify")
    await crew.gm.do("action deadline", action="1", after="2 days")
    await crew.ann.press(card, "Ready")
    assert "Awaited: Alberto and Brilliantine" in card
    nudge = await crew.ann.manage(card, "Nudge")
    assert "waits for Alberto and Brilliantine" in nudge
    assert (crew.bo.mention in nudge, crew.cy.mention in nudge) == (True, False)
    await crew.refuses(crew.gm.manage(card, "Nudge"), "in 60 minutes")
    for player in (crew.bo, crew.cy):
        await player.press(card, "Ready")
    assert "Everyone is ready" in card
    assert "Nudge" not in (await crew.gm.press(card, "Manage…")).note.controls
