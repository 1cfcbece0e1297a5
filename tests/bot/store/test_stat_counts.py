"""The counts of stats and counters, against a recount from the sheets."""

RECOUNT = """
    SELECT ?, tag, each.key, count(*), count(owner)
    FROM things, json_each(body, ?) AS each
    WHERE family = 'character' AND NOT gone GROUP BY tag, each.key
"""


def recounted(table):
    rows = [*table.sql(RECOUNT, 0, "$.stats"), *table.sql(RECOUNT, 1, "$.purse.values")]
    stored = table.sql("SELECT counter, tag, name, sheets, played FROM stat_counts")
    assert sorted(stored) == sorted(rows)
    return sorted(rows)


async def test_they_follow_every_change_to_a_sheet(crew):
    gm, before = crew.gm, recounted(crew)
    for command, options in [
        ("sheet create", {"name": "Ogre", "npc": True, "stats": "Strength 9"}),
        ("sheet set", {"character": "Ogre", "stats": "Roaring 4"}),
        ("counter change", {"amounts": "Gold +3", "on": "Ogre"}),
        ("sheet give", {"character": "Ogre", "player": crew.ann}),
        ("counter change", {"amounts": "Gold 0, HP 3/3", "on": "Ogre"}),
        ("sheet delete", {"character": "Ogre"}),
    ]:
        await gm.do(command, **options)
        assert before != (before := recounted(crew)), command

    await gm.do("undo", action=list(crew.labels(1).values())[-1])
    assert before != (before := recounted(crew))
    rats = "Rat x2 (Strength 2)"
    await gm.do("zebra cumulated", members=rats, mastery="Strength")
    assert before != recounted(crew)
