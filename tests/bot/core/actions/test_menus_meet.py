"""Where the menus that set a card up meet secrets, saved actions, helpers and odd names."""

import pytest


@pytest.mark.parametrize(
    ("command", "option"), [("zebra fight", "opponent"), ("battle start", "opponents")]
)
async def test_a_cards_buttons_do_not_tell_what_an_npc_lacks(crew, command, option):
    await crew.sheet("Ogre", "Strength 9")
    await crew.introduce("Ogre")
    has, lacks = [
        await crew.ann.opens(command, mastery=stat, **{option: "Ogre"})
        for stat in ("Strength", "Dexterity")
    ]
    assert "Ogre has no Dexterity" in await crew.gm.do("pending")
    assert has.buttons == lacks.buttons
