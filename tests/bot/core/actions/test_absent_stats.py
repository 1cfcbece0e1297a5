"""Whoever joins is first asked for a stat that would otherwise count 0."""

import pytest


@pytest.mark.parametrize(
    ("command", "options", "button"),
    [
        ("zebra cumulated", {"mastery": "Strength + Command", "difficulty": 10}, "Join"),
        ("zebra lead", {"mastery": "Strength + Command"}, "Join"),
        ("zebra lead", {"mastery": "Strength + Command"}, "Roll"),
        ("call", {"roll": "Strength + Command", "members": "Brilliantine"}, "Join"),
        ("call", {"roll": "Strength + Command", "members": "Brilliantine"}, "Roll"),
    ],
)
async def test_a_skill_is_asked_for_and_may_be_left_empty(crew, command, options, button):
    card = await crew.cy.opens(command, **options)
    form = await crew.ann.reach(card, button)
    assert list(form.form) == ["Command"]
    await crew.ann.fill(form, Command="4")
    assert "Berthomeu" in card
    assert "Command 4" in await crew.shown("Berthomeu")

    await crew.bo.fill(await crew.bo.reach(card, button))
    assert "Alberto" in card
    assert "Command" not in await crew.shown("Alberto")
    if button == "Join" and "Roll" in card.controls:
        assert not (await crew.bo.press(card, "Roll")).result.modal, "one form is enough"


async def test_a_synergy_skill_is_no_number_to_ask_for(table):
    await table.sheet("Ada", "Cooking Good 5", table.ann, system="synergy")
    await table.sheet("Bob", "Baking Good 5", table.bo, system="synergy")
    card = await table.gm.opens("call", roll="Cooking", target="3", members="Ada")
    await table.bo.press(card, "Roll")
    assert "Bob" in card
