"""An open card is worked out again for all that it reads, and for nothing else."""

import json

import pytest

from bot.core.actions import changes
from bot.core.actions.kind import kinds
from tests.support.games import REGISTRY

STATS = "Strength 6, Dexterity 5, Nerve 5, Cleverness 5, Constitution 6, Command 4"
CREW = {"members": "Ann, Bo", "mastery": "Dexterity"}
SIDES = {"members": "Ann", "opponents": "Bo", "mastery": "Dexterity"}
WITH_NEW_MODIFIERS = {
    "zebra lead": CREW | {"leader": "Ann"},
    "zebra coordinated": CREW,
    "zebra strategic": CREW | {"leader": "Ann", "resolve_as": "cumulated", "difficulty": 12},
}
WITH_CARRIED_MODIFIERS = {
    "zebra cumulated": CREW | {"difficulty": 12},
    "zebra fight": {"character": "Ann", "opponent": "Bo", "mastery": "Dexterity"},
    "zebra melee": SIDES,
    "zebra contest": SIDES,
    "battle start": SIDES,
}
CARDS = "SELECT revision, body FROM actions WHERE state = 'open' ORDER BY number"


@pytest.fixture
async def crew(table):
    await table.sheet("Ann", STATS, table.ann)
    await table.sheet("Bo", STATS, table.bo)
    return table


@pytest.fixture(params=["trusted", "checked"])
def worked_out(request, monkeypatch):
    """The cards that are worked out again. If `checked`, all are, whatever their kinds say."""
    numbers, previewed = [], changes.previewed

    def noting(request, action, *arguments, **options):
        numbers.append(action.number)
        return previewed(request, action, *arguments, **options)

    if request.param == "checked":
        for kind in kinds(REGISTRY).values():
            monkeypatch.setattr(kind, "UNREAD", frozenset())
    else:
        monkeypatch.setattr(changes, "previewed", noting)
    return numbers


async def open_all(crew, cards):
    return [await crew.gm.opens(command, **options) for command, options in cards.items()]


async def give_modifiers(crew):
    crew.dice(1)
    await crew.gm.do("zebra lead", leader="Ann", members="Ann, Bo", now=True)
    assert "Carries" in await crew.shown("Bo")


async def test_what_is_outside_zebras_rules_changes_none_of_its_cards(crew, worked_out):
    await open_all(crew, WITH_NEW_MODIFIERS | WITH_CARRIED_MODIFIERS)
    before = crew.sql(CARDS)
    await crew.gm.do("counter change", amounts="Gold +3, Fame +2, Prone", on="Ann, Bo")
    await crew.ann.do("macro save", name="stab", dice="1d4")
    sheet = await crew.shown("Ann")
    assert all(word in sheet for word in ("Gold", "Fame", "Prone"))
    assert crew.sql(CARDS) == before
    assert worked_out == []


async def test_nor_does_a_carried_modifier_where_new_ones_are_rolled(crew, worked_out):
    await open_all(crew, WITH_NEW_MODIFIERS)
    before = crew.sql(CARDS)
    await give_modifiers(crew)
    assert crew.sql(CARDS) == before
    assert worked_out == []


async def test_a_carried_modifier_reaches_every_card_that_adds_it(crew):
    cards = await open_all(crew, WITH_CARRIED_MODIFIERS)
    await give_modifiers(crew)
    assert all("New numbers" in card for card in cards), cards


async def test_a_stat_reaches_every_card_even_beside_what_they_do_not_read(crew):
    cards = await open_all(crew, WITH_NEW_MODIFIERS | WITH_CARRIED_MODIFIERS)
    await crew.gm.do("sheet set", character="Bo", stats="Dexterity 6, Fame 4")
    assert all("Dexterity 5 → 6" in card for card in cards), cards


async def test_a_correction_follows_an_edit_that_its_card_does_not_read(crew):
    crew.dice(10)
    options = CREW | {"difficulty": 12, "fame_multiplier": 0}
    played = await crew.gm.opens("zebra cumulated", **options, now=True)
    await crew.gm.manage(played, "Correct")
    await crew.gm.do("sheet set", character="Bo", stats="Fame 40")
    [(_, correction)] = crew.sql(CARDS)
    sheets = json.loads(correction)["correction"]["as_it_was"]
    assert sum('"fame": "40"' in json.dumps(sheet) for sheet in sheets) == 1
