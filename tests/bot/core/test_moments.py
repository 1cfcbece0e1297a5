"""A time is read as its writer means it or not at all, and shown in the campaign's zone."""

import json
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.core import moments, timezones
from bot.core.unclear import Unclear
from bot.model.voice import Voice
from rules.errors import Refusal

PARIS = ZoneInfo("Europe/Paris")
TUESDAY = datetime(2026, 1, 6, 10, tzinfo=PARIS)


def readings(typed, now=TUESDAY, language="en"):
    """What is taken, or each thing that is offered, or nothing for a refusal."""
    with Voice(language).spoken():
        try:
            found = [moments.read(typed, int(now.timestamp()), now.tzinfo)]
        except Unclear as unclear:
            found = unclear.readings.values()
        except Refusal:
            found = []
    return " | ".join(f"{datetime.fromtimestamp(at, now.tzinfo):%m-%d %H:%M}" for at in found)


def rows(table):
    return [(typed, due) for due, forms in table.items() for typed in forms.split("; ")]


# January 2026 begins on a Thursday, so the 6th is a Tuesday and the 9th a Friday.
IN_ENGLISH = {
    "01-06 11:30": "1h30; 1h 30; 90m; 1.5 hours; in 1h30; an hour and 30 mins; 11:30am",
    "01-06 20:00": "tonight 8:00; ce soir 8h; tonight at 8; 8 tonight; this evening 8pm; 10h",
    "01-06 18:00": "today 6:00; 6pm; 18:00; à 18h; Tuesday 18:00; 6 in the evening; noon EST",
    "01-06 15:00": "this afternoon at 3; cet après-midi 3h; 3 p.m.",
    "01-06 23:59": "tonight; today; midnight; this Tuesday; by midnight tonight",
    "01-07 01:00": "tonight 1:00; tonight 1am; cette nuit à 1h",
    "01-07 01:30": "tomorrow 1h30; 01:30",
    "01-07 06:00": "tomorrow 06:00; tomorrow morning 6:00; demain 6h; tom 6am",
    "01-07 18:30": "tomorrow 18:30; demain 18h30; Wed 6.30pm; 7 Jan 18:30; January 7th, 6:30 PM",
    "01-08 18:00": "in 2 days at 6pm; the day after tomorrow 18:00; après-demain 18h; 2d 8h",
    "01-09 12:00": "Friday noon; Friday 12:00; Fri 12 noon; Friday the 9th at 12; Fri 9 Jan 12pm",
    "01-10 01:00": "Friday night 1am",
    "01-12 23:59": "lundi prochain; next Monday; next Mon; Monday; the 12th",
    "01-13 09:00": "Tuesday 9am; next week 9am",
    "01-13 10:00": "next week; a week; 1w; la semaine prochaine; 7 days",
    "01-13 23:59": "next Tuesday; mardi prochain; 13/01; 1/13; 13.01.2026; 1/13/26",
    "01-16 23:59": "Friday next week; next week on Friday",
    "02-06 10:00": "1 month; next month; 1mo; le mois prochain; dans un mois",
    "03-03 23:59": "3 mar; 3/3; mardi 3 mars",
    "04-03 12:00": "April 3rd, noon; 3 avril à midi; le 3 avril 12:00; 3 Apr 2026 12:00",
    "01-03 18:00": "2027-01-03T18:00; 2027-01-03 18:00:00; 2027-01-03T17:00Z; "
    "2027-01-03T12:00:00-05:00; 3 January 17:00 UTC; 3 Jan 7pm GMT+2; <t:1798995600:F>",
    "01-03 10:00": "2027-01-03T10:00",
    "01-09 06:00 | 01-09 18:00": "Friday 6:00; Friday at 6; Friday 6 o'clock",
    "01-09 23:59 | 01-16 23:59": "next Friday",
    "01-06 23:59 | 01-13 23:59": "Tuesday",
    "02-01 23:59 | 01-02 23:59": "01/02",
    "01-06 18:30 | 01-07 04:30": "18h30",
    "": "Friday 6; tomorrow 6; tomorrow 7; Friday 9; 6; March; March 2026; 3 jui; Friday 25:00; "
    "13pm; 30 February; 31/31; soon; 30s; Monday Friday; Friday 10 January; today 09:00; "
    "6 January 9am; tonight 8am; tomorrow morning; after 6:00; 9:00-11:00; in 1:30; 1h 2h; "
    "1.5 months; 13 months; 1,500 minutes; next year; last Friday; 0001-01-01; 9999-12-31 23:00; "
    "Friday 18:00 XYZ; before Friday; -1 day; 0 days; 366 days",
}
IN_FRENCH = {
    "01-06 11:30": "dans 1h30; 90 min; 1h30min; 1,5 heure",
    "01-06 11:30 | 01-07 01:30": "1h30",
    "01-06 18:00 | 01-07 04:00": "18h; 18 heures",
    "01-08 10:00": "48h; 2 jours; 2j",
    "01-09 06:00": "vendredi 6:00; vendredi 6h; vendredi à 6 heures",
    "01-09 20:00": "vendredi soir 8h; vendredi à 8h du soir",
    "01-09 23:59 | 01-16 23:59": "vendredi prochain",
    "02-01 23:59": "01/02; 1er février; le 1er",
    "": "vendredi 6; demain 6; 12/25; demain matin",
}


@pytest.mark.parametrize(("typed", "due"), rows(IN_ENGLISH))
def test_in_english(typed, due):
    assert readings(typed) == due


@pytest.mark.parametrize(("typed", "due"), rows(IN_FRENCH))
def test_in_french(typed, due):
    assert readings(typed, language="fr") == due


@pytest.mark.parametrize(
    ("now", "typed", "due"),
    [
        # Paris goes from 02:00 to 03:00 on 29 March, and from 03:00 to 02:00 on 25 October.
        ("03-27 19:00", "Sunday 18:00", "03-29 18:00"),
        ("03-27 19:00", "2 days", "03-29 20:00"),
        ("03-27 19:00", "1 month", "04-27 19:00"),
        ("03-27 19:00", "Sunday 02:30", ""),
        ("10-23 19:00", "Sunday 02:30", "10-25 02:30 | 10-25 02:30"),
        ("07-01 10:00", "noon EST", "07-01 18:00 | 07-01 19:00"),
        ("01-31 10:00", "1 month", "02-28 10:00"),
        ("01-06 00:30", "tonight 2:00", "01-06 02:00"),
        ("01-06 21:00", "tonight 8:00", ""),
        ("01-04 10:00", "next Monday", "01-05 23:59 | 01-12 23:59"),
    ],
)
def test_at_other_times(now, typed, due):
    assert readings(typed, datetime.fromisoformat(f"2026-{now}").replace(tzinfo=PARIS)) == due


@given(
    st.integers(1_700_000_000, 1_900_000_000),
    st.integers(2, 360 * 1440),
    st.sampled_from(["Europe/Paris", "America/St_Johns", "Australia/Lord_Howe", "Asia/Tokyo"]),
    st.sampled_from(["%Y-%m-%dT%H:%M", "%A %d %B %H:%M", "%b %d, %I:%M %p", "%d/%m %Hh%M"]),
)
def test_a_moment_that_is_written_out_is_taken_or_offered(now, minutes, zone, form):
    at = (now // 60 + minutes) * 60
    typed = datetime.fromtimestamp(at, ZoneInfo(zone)).strftime(form)
    try:
        found = [moments.read(typed, now, ZoneInfo(zone))]
    except Unclear as unclear:
        found = unclear.readings.values()
    assert at in found


@pytest.mark.parametrize(
    ("typed", "hours"),
    rows(
        {
            2: "GMT+2; UTC+2; utc + 02:00; +2; +0200; (UTC+02:00); EET; Athens",
            -3.5: "UTC-3:30; GMT−3.5; -330; NST",
            5.75: "UTC+5:45; Kathmandu",
            0: "GMT; UTC-0; Etc/UTC; london",
            -5: "new york; EDT; US/Eastern; Eastern",
        }
    ),
)
def test_a_zone(typed, hours):
    zone = timezones.read(typed)
    assert TUESDAY.astimezone(zone).utcoffset() == timedelta(hours=hours)
    assert timezones.TIMEZONE.parse(str(zone)) == zone


def test_every_zone_that_could_be_stored_opens_as_it_was():
    for name in available_timezones():
        assert timezones.TIMEZONE.parse(name) == ZoneInfo(name)


@pytest.fixture
async def gm(crew, card):
    """A GM with an open card, at ten on a Tuesday morning in UTC."""
    crew.env.bot.dispatcher.now = lambda: int(TUESDAY.replace(tzinfo=UTC).timestamp())
    return crew.gm


def due(gm, after):
    return gm.do("action deadline", action="1", after=after)


def zone(gm, value):
    return gm.do("campaign set", setting="timezone", value=value)


def shows(card, utc):
    return f"<t:{datetime.fromisoformat(f'{utc}Z').timestamp():.0f}:f>" in card


@pytest.mark.parametrize("typed", ["GMT+2", "UTC+2"])
async def test_an_offset_is_ahead_of_utc(gm, card, typed):
    assert "UTC+2" in await zone(gm, typed)
    assert "Friday 9 January 2026, 18:00 (UTC+2)" in await due(gm, "Friday 18:00")
    assert shows(card, "2026-01-09 16:00")


@pytest.mark.parametrize(
    ("typed", "meant", "utc"),
    [
        ("IST", "Asia/Kolkata", "12:30"),
        ("CST", "Asia/Shanghai", "10:00"),
        ("Etc/GMT+2", "UTC+2", "16:00"),
        ("Lisbonn", "Europe/Lisbon", "18:00"),
        ("Toky", "Asia/Tokyo", "09:00"),
    ],
)
async def test_a_zone_that_is_not_sure_asks(crew, gm, card, typed, meant, utc):
    asked = await crew.refuses(zone(gm, typed), "Which time zone")
    await gm.press(asked, meant)
    await due(gm, "Friday 18:00")
    assert shows(card, f"2026-01-09 {utc}")


@pytest.mark.parametrize("typed", ["../x", "UTC+15", "GMT 2", "UTC+2:10", "localtime", "Factory"])
async def test_what_is_no_zone_is_refused_and_no_reversed_one_offered(crew, typed):
    assert "Etc" not in await crew.refuses(zone(crew.gm, typed), "no time zone")


@pytest.mark.parametrize(
    ("stored", "meant", "utc"),
    [
        ("Etc/GMT+2", "UTC+2", "16:00"),
        ("Etc/GMT+2", "UTC-2", "20:00"),
        ("EST", "America/New_York", "23:00"),
    ],
)
async def test_a_stored_zone_with_two_readings_is_put_to_the_gm_once(
    crew, gm, card, stored, meant, utc
):
    body = json.dumps({"values": {"timezone": stored}})
    crew.sql("UPDATE things SET body = ? WHERE id = 0", body)
    assert stored in await gm.do("campaign show")
    asked = await crew.refuses(due(gm, "Friday 18:00"), "two ways")
    assert f"18:00 ({meant})" in await gm.press(asked, meant)
    assert shows(card, f"2026-01-09 {utc}")
    await due(gm, "Saturday 18:00")
    assert shows(card, f"2026-01-10 {utc}")


@pytest.mark.parametrize(
    ("typed", "utc"),
    [
        ("tonight 8:00", "2026-01-06 20:00"),
        ("ce soir 8h", "2026-01-06 20:00"),
        ("next Tuesday", "2026-01-13 23:59"),
        ("1h30", "2026-01-06 11:30"),
        ("Friday 1h30", "2026-01-09 01:30"),
        ("next week", "2026-01-13 10:00"),
        ("1 month", "2026-02-06 10:00"),
        ("2027-01-03T18:00", "2027-01-03 18:00"),
    ],
)
async def test_a_deadline(gm, card, typed, utc):
    assert f"{utc[-5:]} (UTC)" in await due(gm, typed)
    assert shows(card, utc)


async def test_a_bare_number_is_refused(crew, gm):
    await crew.refuses(due(gm, "Friday 6"), "Friday 6pm")


@pytest.mark.parametrize(
    ("label", "utc"),
    [("Dans 1h30", "2026-01-06 11:30"), ("mercredi 7 janvier 2026 à 01:30", "2026-01-07 01:30")],
)
async def test_alone_in_french_it_asks(crew, gm, card, label, utc):
    await gm.do("campaign set", setting="language", value="fr")
    asked = await crew.refuses(due(gm, "1h30"), "Que veut dire")
    await gm.press(asked, label)
    assert shows(card, utc)


async def test_the_hour_that_comes_twice_asks(crew, gm, card):
    await zone(gm, "Paris")
    asked = await crew.refuses(due(gm, "25 October 02:30"), "When is")
    await gm.press(asked, "Sunday 25 October 2026, 02:30 UTC+1")
    assert shows(card, "2026-10-25 01:30")
