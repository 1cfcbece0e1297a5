"""A small campaign of all four games."""


async def play_every_game(table, tag=""):
    """Give a campaign something of every sort. `tag` goes into its characters' names."""
    gm, ann = table.gm, table.ann
    await table.sheet(f"Ann{tag}", "Strength 8, Nerve 5, Cleverness 6, Seamanship 7", ann)
    await table.sheet(f"Ogre{tag}", "Strength 9, Nerve 9, Cleverness 1, Command 2")
    await table.sheet(f"Scout{tag}", "Wits -1, Stealth 2", ann, system="bind")
    await table.sheet(f"Ada{tag}", "Cooking Good 5, Cooking BOK 3", ann, system="synergy")
    await table.sheet(f"Bo{tag}", "Cooking Average 3", table.bo, system="synergy")
    now = {"now": True}
    for command, options in [
        ("campaign set", {"setting": "seas.zeroes", "value": "hurt"}),
        ("weapon add", {"name": "Harpoon", "level": 1, "skulls": 0}),
        ("party save", {"name": "Crew", "members": "Ann, Guard x2 (Strength 4, Nerve 4)"}),
        (
            "zebra lead",
            {"leader": "Ogre", "members": "Crew", "mastery": "Strength", "fame_multiplier": 1}
            | now,
        ),
        ("action save", {"name": "Boarding", "action": "1"}),
        (
            "zebra fight",
            {
                "character": "Ann",
                "opponent": "Ogre",
                "mastery": "Nerve",
                "weapon": "Harpoon",
                "rolled": "2 2",
            }
            | now,
        ),
        ("bind team", {"score": "Wits + Stealth", "members": "Scout"} | now),
        ("synergy form", {"name": "Kitchen", "skill": "Cooking", "assist": "Ada, Bo"}),
        ("synergy act", {"group": "Kitchen", "dl": 3, "rolled": "70 45 62"} | now),
        ("zone set", {"name": "Strait", "rating": 0}),
        ("zone set", {"name": "Bay", "rating": 9, "borders": "Strait"}),
        ("fleet create", {"name": "Convoy", "admiral": "Ann", "ships": "Gull, Cog x2 (4)"}),
        ("seas sail", {"fleet": "Convoy", "route": "Strait", "rolled": "9 9 9 1 1 2 9 1 4"} | now),
        ("seas fate", {"ship": "Cog 1", "rolled": "4"}),
        ("roll", {"dice": "2d6 for luck"}),
        ("undo", {}),
        ("zebra cumulated", {"mastery": "Strength", "members": "Ann", "difficulty": 15}),
    ]:
        answer = await gm.do(command, **options)
        assert not answer.text.startswith("⚠️"), answer
