"""Deadlines as people say them, `then:roll`, Ready and Nudge."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.core import moments
from rules.errors import Refusal
from tests.support.table import posts

PARIS = ZoneInfo("Europe/Paris")
NOW = int(datetime(2026, 3, 27, 19, tzinfo=PARIS).timestamp())
"""A Friday evening, two days before summer time begins."""


@pytest.mark.parametrize(
    ("typed", "due"),
    [
        *(
            (it, "04-03 18:00")
            for it in ("Friday 18:00", "friday 6pm", "next Fri at 6 p.m.", "vendredi à 18h")
        ),
        *(
            (it, "03-28 18:30")
            for it in ("tomorrow 18:30", "6:30pm", "demain 18h30", "2026-03-28 18:30")
        ),
        *((it, "04-03 12:00") for it in ("April 3rd, noon", "3 avril à midi", "le 3 avril 12:00")),
        ("Friday 20:00", "03-27 20:00"),
        ("tonight", "03-27 23:59"),
        ("Sunday 12am", "03-29 00:00"),
        ("dans 2 jours", "03-29 20:00"),
        ("18h", "03-28 13:00"),
    ],
)
def test_a_moment_is_in_the_campaigns_zone(typed, due):
    assert f"{datetime.fromtimestamp(moments.read(typed, NOW, PARIS), PARIS):%m-%d %H:%M}" == due


@pytest.mark.parametrize(
    "typed",
    [
        "today 9:00",
        "Friday 25:00",
        "13pm",
        "3",
        "3/4",
        "30 February",
        "soon",
        "30s",
        "Monday Friday",
    ],
)
def test_what_is_past_or_unclear_is_refused(typed):
    with pytest.raises(Refusal, match="I cannot wait"):
        moments.read(typed, NOW, PARIS)


async def test_the_time_zone_is_found_by_its_city(table):
    assert "America/New_York" in await table.gm.do(
        "campaign set", setting="timezone", value="new york"
    )
    await table.refuses(
        table.gm.do("campaign set", setting="timezone", value="../x"), "no time zone"
    )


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
    nudge = await crew.ann.press(card, "Nudge")
    assert "waits for Alberto and Brilliantine" in nudge
    assert (crew.bo.mention in nudge, crew.cy.mention in nudge) == (True, False)
    await crew.refuses(crew.gm.press(card, "Nudge"), "in 60 minutes")
    for player in (crew.bo, crew.cy):
        await player.press(card, "Ready")
    assert "Everyone is ready" in card
    assert "Nudge" not in card.controls
