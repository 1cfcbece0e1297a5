"""Users' text stays text."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.cards import text
from bot.model.reply import Message
from bot.model.report import Line

HOSTILE = ["@everyone", "<@&1>", "**Ann_**", "||x||", "[a](http://b)", "<t:1>", "'); DROP TABLE x;"]
LINES = st.lists(st.builds(Line, *[st.text("ab *_\n🎲", max_size=900)] * 3), max_size=12)


@pytest.mark.parametrize("name", HOSTILE)
async def test_a_name_or_a_task_is_shown_as_typed(table, name):
    await table.sheet(name, "Strength 5", table.ann)
    options = {"mastery": "Strength", "members": name, "task": name, "difficulty": 1}
    card = await table.gm.opens("zebra cumulated", **options)
    await table.gm.react(card)
    assert f"#1 · {name}\n" in card
    assert f"\n{name} adds 10" in card

    live = re.sub(r"\\.", "", card.raw)
    assert not re.search(r"[@<\[|_]|://", live)
    sent = [
        request.json.get("data", request.json)
        for request in table.env.http_requests
        if isinstance(request.json, dict)
    ]
    assert all(body["allowed_mentions"] == {"parse": []} for body in sent if "content" in body)


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("# Big", r"\# Big"),
        ("-# small", r"\-# small"),
        ("1. one", r"1\. one"),
        (":skull:", r"\:skull:"),
        ("discord.gg/x", r"discord\.gg/x"),
        ("Lead #4: well-led. 2.5", "Lead #4: well-led. 2.5"),
    ],
)
def test_plain(typed, sent):
    assert text.plain(typed) == sent


@given(LINES, LINES)
def test_any_note_fits(lines, closing):
    assert text.width(text.fitted(Message(lines, closing=closing), 1740)) <= 1740


@given(LINES)
def test_pages_lose_nothing_and_each_fits_a_plain_message(lines):
    def letters(some):
        return re.sub(r"\s", "", "".join(it.lead + it.text + it.small for it in some))

    paged, more, number = [], True, 0
    while more:
        shown, more = text.page(lines, number)
        assert text.width("\n".join(map(text.markdown, shown))) <= text.PAGE
        paged += shown
        number += 1
    assert letters(paged) == letters(lines)
