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


# Commands that work, or are refused, in that campaign.
TASK = {"mastery": "Strength", "fame_multiplier": 1}
CREW = {"members": "Ann, Rat x3 (Strength 3, Nerve 3, Cleverness 3)"}
CARDS = [
    ("zebra cumulated", {"difficulty": 30, **CREW, **TASK}),
    ("zebra lead", {"leader": "Ogre", **CREW}),
    ("zebra coordinated", {"resolve_as": "cumulated", "difficulty": 30, **CREW, **TASK}),
    ("zebra strategic", {"leader": "Ann", **CREW, **TASK}),
    ("zebra fight", {"character": "Ann", "opponent": "Ogre", "mastery": "Strength"}),
    (
        "zebra melee",
        {
            "opponents": "Ogre, Guard x2 (Strength 5)",
            "weapon": "Sabre",
            "mastery": "Strength",
            **CREW,
        },
    ),
    ("zebra contest", {"opponents": "Ogre", "mastery": "Strength", "first_to": 2, **CREW}),
    (
        "battle start",
        {
            "opponents": "Ogre, Guard x2 (Strength 5, Musket)",
            "mastery": "Strength",
            "leader": "Ann",
            **CREW,
        },
    ),
    ("bind group", {"score": "Wits", "members": "Scout"}),
    ("bind team", {"score": "Wits", "members": "Scout"}),
    ("synergy act", {"group": "Kitchen", "dl": 6}),
    ("seas sail", {"fleet": "Convoy", "route": "Strait, Bay"}),
    ("call", {"roll": "1d20 + Nerve", "members": "Ann, Ogre", "rule": "order"}),
    ("call", {"roll": "Strength", "target": "9", "rule": "half", **CREW}),
    ("action open", {"name": "Boarding"}),
]
AT_ONCE = [
    ("zebra check", {"character": "Ann", **TASK}),
    ("scene end", {}),
    ("bind check", {"character": "Scout", "score": "Wits"}),
    ("synergy check", {"character": "Ada", "skill": "Cooking", "dl": 1}),
    ("seas fate", {"ship": "Cog 2"}),
    ("roll", {"dice": "d6"}),
    ("sheet set", {"character": "Ann", "stats": "Constitution 2, Fame 7/3, Nerve 9"}),
    ("sheet set", {"character": "Ada", "stats": "Cooking BOK none, Baking Good 1"}),
    ("sheet create", {"name": "Pip", "stats": "Look 1", "npc": True}),
    ("sheet rename", {"character": "Pip", "name": "Pop"}),
    ("sheet delete", {"character": "Pip"}),
    ("sheet delete", {"character": "Ogre"}),
    ("wounds add", {"members": "Ann", "level": 2}),
    ("wounds heal", {"up_to_level": 4}),
    ("synergy levels", {"group": "Kitchen", "character": "Bo", "assist": 2, "qa": 1}),
    ("fleet ship", {"fleet": "Convoy", "ship": "Cog 2", "state": "lost"}),
    ("fleet ship", {"fleet": "Convoy", "ship": "Cog", "state": "afloat"}),
    ("fleet add", {"fleet": "Convoy", "ships": "Cog x2 (2)"}),
    ("zone set", {"name": "Reef", "rating": 20, "borders": "Bay"}),
    ("zone delete", {"name": "Reef"}),
    ("campaign set", {"setting": "seas.zeroes", "value": "help"}),
    ("counter change", {"amounts": "HP 9/9, Gold +2d6", "on": "Ann, Ogre, Crew, campaign"}),
    ("counter change", {"amounts": "Rum +7", "on": "Convoy"}),
    ("counter change", {"amounts": "HP 9/9, Gold +2d6", "on": "Ann, Crew, campaign"}),
    ("roll", {"dice": "1d20", "target": "2", "damage": "1d4", "at": "Ann"}),
    ("counter split", {"amounts": "Gold 2", "to": "Ann, Scout", "from": "Crew"}),
    ("counter give", {"amounts": "Gold 1", "to": "campaign", "from": "Ann"}),
    ("macro save", {"name": "heave", "dice": "d6 + Strength", "character": "Ann"}),
    ("history", {}),
    ("sheet list", {}),
]
