"""Play by post: history, pings, deadlines, saved things, and putting mistakes right."""

import re

import pytest

from tests.support.campaign import play_every_game
from tests.support.table import posts

DAY = 86_400


def pinged(table):
    bodies = (it.json for it in table.env.http_requests if isinstance(it.json, dict))
    allowed = (body.get("data", body).get("allowed_mentions") or {} for body in bodies)
    return [int(user) for each in allowed for user in each.get("users", ())]


async def next_day(table):
    """The bot is off for the night."""
    table.env.bot._background.stop()
    await table.env.advance_time(DAY)
    await table.restart()
    await table.env.advance_time(1)


async def test_a_week(crew):
    gm, ann, bo = crew.gm, crew.ann, crew.bo
    for person in (gm, bo):
        await person.do("notify", on=True)

    # Monday: Ann opens a card, and the GM gives the others two days.
    board = await ann.opens(
        "zebra strategic", leader="Bri", mastery="Dexterity", familiarity=2, task="Board"
    )
    assert pinged(crew) == [gm.id]
    await gm.do("action deadline", action="1", after="2 days")
    assert re.search(r"Due <t:\d+:f> \(<t:\d+:R>\)", board.text)
    await next_day(crew)
    assert "Waits for a GM's ✅ · you are in it" in await ann.do("pending")

    # Wednesday: Bo has not come. The GM is reminded once, and goes on with a wrong Difficulty.
    await next_day(crew)
    await next_day(crew)
    assert sum("past its deadline" in post for post in posts(crew.channel)) == 1
    await gm.adjust(board, "Members by name…", members="Alberto")
    await gm.adjust(board, "Task…", difficulty="20", fame_multiplier="1")
    crew.dice(1, 15, 4, 9, 19)
    await gm.react(board)
    assert "0 of 2 succeed" in board
    assert pinged(crew) == [gm.id, gm.id, bo.id, bo.id]

    # Three more actions, of which only the last builds on it.
    await next_day(crew)
    await ann.do("roll", dice="1d6")
    await gm.do("zebra check", character="Alberto", mastery="Nerve", rolled="1", fame_multiplier=10)
    ending = await gm.opens("scene end")

    # Saturday: the mistake is noticed.
    await next_day(crew)
    asked = await gm.manage(board, "Correct")
    assert "#4 End of the scene" in asked
    assert "#3" not in asked
    answer = await gm.press(asked, "Undo all 2, and correct")
    fixed = answer.card
    await gm.fill(await gm.press(answer, "Task…"), difficulty="10")
    await next_day(crew)
    crew.dice(20, 20, 20, 20, 20)
    await gm.react(fixed)

    assert "rolls 9 against 14" in fixed
    assert "rolls 19 against 18" in fixed
    assert len(crew.chance.faces) == 5, "nothing was rolled again"
    assert "Corrected in #5" in board
    assert "Undone" in ending
    assert "Fame 2\n" in await crew.shown("Berthomeu")
    assert "Fame 41\n" in await crew.shown("Alberto")
    history = (await ann.do("history")).text
    assert re.search(
        r"(?s)#5 .*1 of 2 succeeds.*#1 .*0 of 2 succeed\nby gm · UNDONE by gm", history
    )
    assert ann.id not in pinged(crew)


async def test_a_correction_keeps_each_members_dice_and_rolls_only_what_is_new(crew):
    options = {"leader": "Bri", "members": "Berthomeu, Alberto", "mastery": "Dexterity"}
    crew.dice(20, 3, 17)
    card = await crew.gm.opens("zebra lead", now=True, **options)
    fixed = (await crew.gm.manage(card, "Correct")).card
    await crew.gm.adjust(fixed, "Coordination…", lead_difficulty="1")
    await crew.gm.adjust(
        fixed, "Members by name…", **{":remove": "Berthomeu"}, members="Rat (Dexterity 5)"
    )
    await crew.gm.do("sheet rename", character="Alberto", name="Bert")
    crew.dice(2, 11)
    await crew.gm.react(fixed)
    assert "rolls 20 then 2 against 22" in fixed
    assert "Bert +3 Normal Success\nrolls 17 against 17" in fixed
    assert "rolls 11 against 13" in fixed
    assert "corrected in #2" in await crew.gm.manage(card, "Correct")


async def test_a_wrong_weapon_is_corrected(crew):
    options = {"character": "Ber", "opponent": "Alb", "mastery": "Dexterity", "rolled": "1 19"}
    card = await crew.gm.opens("zebra fight", weapon="Musket", now=True, **options)
    fixed = (await crew.gm.manage(card, "Correct")).card
    await crew.gm.adjust(fixed, "Arms…", weapon="Bare hands")
    await crew.gm.react(fixed)
    assert "by row: 0/3, 0/3, 1/3, 0/3" in fixed
    assert "dice typed in" in fixed


async def test_undoing_back_asks_again_if_more_has_happened_since(crew):
    options = {"leader": "Bri", "members": "Alberto", "now": True}
    for _ in range(2):
        await crew.gm.do("zebra lead", **options)
    asked = await crew.gm.do("undo", action="1")
    await crew.gm.do("zebra lead", **options)
    asked = await crew.gm.press(asked, "Undo all 2")
    assert "Carries" in await crew.shown("Alberto")
    await crew.gm.press(asked, "Undo all 3")
    assert "Carries" not in await crew.shown("Alberto")


async def test_history_is_paged_filtered_and_exported(crew):
    for value in range(1, 9):
        await crew.ann.do("sheet set", stats=f"Look {value}")
    crew.dice(3)
    await crew.bo.do("zebra check", mastery="Nerve", task="*Bluff*")
    first = await crew.cy.do("history")
    assert re.search(r"edit 11 Stats set. Berthomeu: Look 7 → 8\nby ann <t:\d+:f>", first.text)
    assert "Look none → 1" in await crew.cy.all_pages(first)
    own = await crew.cy.do("history", character="Alberto")
    assert "Look" not in own
    assert "Alberto's task roll, d20: 3" in await crew.cy.choose(
        own, "See one in full…", "#1 Check · *Bluff*"
    )
    assert "Look 7 → 8" in await crew.cy.do("history", action="edit 11")

    log = (await (await crew.cy.do("history", export=True)).note.file()).decode()
    assert log.startswith("# History of Default\n\n## 2026-01-01\n\n**New sheet**")
    assert (
        "### \\#1 Check · \\*Bluff\\*\n\n*00:00 UTC · by bo*\n\n**Alberto: Normal Success**" in log
    )


async def test_nothing_secret_reaches_a_player(table):
    await play_every_game(table)
    gm, ann = table.gm, table.ann
    await ann.do("notify")
    await gm.do("sheet set", character="Ogre", stats="Hushskill 7")
    secret = {"task": "Hushtask", "secret": True, "members": "Ann, Hushman (Nerve 3, Cleverness 3)"}
    stub = (await gm.do("zebra coordinated", **secret)).card
    await gm.do("action save", name="Hushplan", action="9")
    await gm.do("action deadline", action="9", after="1 min")
    await table.env.advance_time(90)
    await gm.do("zebra coordinated", now=True, **secret)
    await gm.do("roll", dice="1d6 Hushroll", secret=True)

    seen = [post.text for post in posts(table.channel) if not post.private]
    lists = ("history", "sheet list", "pending", "party list", "wounds show", "fleet show")
    seen += [await ann.all_pages(await ann.do(command)) for command in lists]
    for command, options in [
        ("history", {"export": True}),
        ("sheet export", {}),
        ("fleet export", {}),
    ]:
        seen.append((await (await ann.do(command, **options)).note.file()).decode())
    for command, options in [
        *(("history", {"action": f"{it}{n}"}) for n in range(6, 24) for it in ("", "edit ")),
        ("history", {"character": "Hush"}),
        ("sheet show", {"character": "Hushmen"}),
        ("zebra check", {"mastery": "Hushskil"}),
        ("zebra fight", {"opponent": "Hush"}),
        ("action open", {"name": "Hush"}),
        ("action list", {}),
    ]:
        seen.append(re.sub("“.*?”", "", (await ann.do(command, **options)).text))
    for command in table.env.bot.tree.walk_commands():
        for option in (it for it in getattr(command, "parameters", ()) if it.autocomplete):
            seen += await ann.complete(command.qualified_name, option.display_name)
    ending = (await gm.press(await gm.do("scene end"), "End the scene")).card
    seen += [ending.text, await ann.all_pages(await ann.press(ending, "Details"))]

    assert "past its deadline" in "".join(seen)
    assert [text for text in seen if re.search("Hush|mermen", text)] == []
    assert ann.id not in pinged(table)
    assert "Hushtask" in await gm.press(stub, "View")


async def test_a_party_is_a_name_for_its_members(crew):
    await crew.sheet("Sailor", "Strength 4")
    await crew.introduce("Sailor")
    await crew.ann.do("party save", name="Boarders", members="Berthomeu, Alberto: Nerve, Sailor x3")
    await crew.gm.do("scene end")
    await crew.gm.do("sheet set", character="Sailor", stats="Strength 5")
    card = await crew.bo.opens(
        "zebra cumulated", mastery="Strength", members="board, Bri", difficulty=1
    )
    assert "Group Mastery 79" in await crew.gm.press(card, "View")
    assert "Boarders Berthomeu, Alberto and Sailor ×3" in await crew.gm.do("party list")
    await crew.refuses(crew.bo.do("party save", name="boarders", members="Alberto"), "someone else")
    await crew.refuses(
        crew.bo.do("party save", name="Alberto", members="Alberto"), "A character is"
    )
    assert "is deleted" in await crew.ann.do("party delete", name="Boarders")


async def test_a_saved_action_calls_its_stand_ins_back_unhurt(crew):
    sides = {"members": "Alberto", "opponents": "Guard x2 (Strength 3)", "mastery": "Strength"}
    await crew.gm.do(
        "zebra melee", task="Boarding", weapon="Cannonball", now=True, rolled="2 19", **sides
    )
    await crew.gm.do("action save", name="Boarding", action="1")
    await crew.gm.do("scene end")
    card = await crew.gm.opens("action open", name="board")
    assert "Melee #3 · exchange 1 · Boarding" in card
    assert "Guard 1 · 52% to be hurt · 52% to be left as dead\nMastery 6" in await crew.gm.press(
        card, "Details"
    )
    assert "Boarding Melee · Boarding" in await crew.gm.do("action list")
    await crew.gm.do("action delete", name="Boarding")
    await crew.refuses(crew.gm.do("action open", name="Boarding"), "no saved action")


@pytest.mark.parametrize(
    ("after", "seconds"),
    [
        ("2 days", 2 * DAY),
        ("1d12h", DAY * 1.5),
        ("in an hour and 30 mins", 5400),
        ("1.5 Weeks", DAY * 10.5),
    ],
)
async def test_durations(crew, card, after, seconds):
    await crew.gm.do("action deadline", action="1", after=after)
    assert f"<t:{int(crew.env.now().timestamp() + seconds)}:f>" in card
    await crew.gm.do("action deadline", action="1", after="none")
    assert "Due" not in card


@pytest.mark.parametrize("after", ["2", "soon", "13 months", "0 days", "366 days", "-1 day"])
async def test_bad_durations(crew, card, after):
    await crew.refuses(crew.gm.do("action deadline", action="1", after=after), "such as 2 days")
