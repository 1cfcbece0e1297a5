"""A GM who hands a sheet to a player tells those whom that concerns."""


async def test_the_new_player_is_told_and_none_of_its_numbers_are(table):
    await table.sheet("Ogre", "Nerve 7, HP 41/41", system="any")
    post = await table.gm.opens("sheet give", character="Ogre", player=table.ann)
    assert table.ann.mention in post.raw
    assert "now its player's active character" in post
    assert "41/41" not in post


async def test_so_is_the_former_and_whom_the_new_one_rolls_with(table):
    await table.sheet("Rook", "Nerve 7", table.ann, system="any")
    await table.sheet("Boris", "Nerve 1", table.bo, system="any")
    await table.bo.do("sheet use", character="Boris")
    post = await table.gm.opens("sheet give", character="Rook", player=table.bo)
    assert table.bo.mention in post.raw
    assert f"It was played by {table.ann.mention}" in post.raw
    assert "Boris stays their active character" in post
    assert (await table.bo.do("sheet show")).text.startswith("Boris")


async def test_so_is_one_for_whom_a_gm_makes_a_sheet(table):
    post = await table.gm.opens("sheet create", name="Rook", stats="Nerve 7", player=table.ann)
    assert table.ann.mention in post.raw
    assert "now its player's active character" in post
    await table.refuses(table.bo.press(post, "Edit…"), "Only a GM")
