"""Answers as Discord treats them: deferrals, forms, and the files of a message that is edited."""

import pytest

from tests.support.loopback.server import EPHEMERAL, GUILD, reply, text_of

GM, ANN = 1, 100
FORM = 9
GROUP = {"score": "Wits", "members": "Rat (Wits 1)"}


@pytest.fixture
async def discord(host):
    """A running bot, which has seen how long an interaction takes to come."""
    await host.start()
    await host.discord.until(lambda: "Ready as" in host.log)
    await host.discord.slash(ANN, "sheet create", name="Ann", stats="Look 2")
    return host.discord


async def late(discord, seconds, act):
    await discord.slash(GM, "pending")
    discord.late = seconds
    asked = await act
    discord.late = 0
    return asked


async def test_every_deferral_is_ended(discord):
    await discord.slash(GM, "sheet create", name="Ada", system="synergy", stats="Cooking Good 5")
    for command, options, shown in (
        ("synergy form", {"name": "Kitchen", "skill": "Cooking"}, "Kitchen"),
        ("bind group", GROUP, "Waiting for"),
        ("bind group", GROUP | {"secret": True}, "Secret action"),
        ("action deadline", {"action": "1", "after": "2 days"}, "is due"),
        ("action deadline", {"action": "1", "after": "next Mon 6:00"}, "When is"),
        ("roll", {"dice": "d6"}, "Roll #3"),
        ("campaign set", {"setting": "timezone", "value": "Paris"}, "Europe/Paris"),
        ("sheet import", {"file": discord.upload("a.csv", b"Name,Look\nBo,3\n")}, "Bo"),
        ("confirm", {"action": "1"}, "is confirmed"),
    ):
        before = set(discord.messages)
        asked = await late(discord, 1, discord.slash(GM, command, **options))
        assert asked.first.result()["type"] == 5, asked.text

        def ended(asked=asked, before=before, shown=shown):
            new = (text_of(post) for key, post in discord.messages.items() if key not in before)
            return any(shown in text for text in new) and not asked.thinking

        await discord.until(ended, 10)


async def test_so_is_one_whose_answer_discord_fails(discord):
    async def once(request):
        if request.method == "PATCH":
            discord.fault = None
            return reply({"code": 0, "message": "No"}, 400)
        return None

    discord.fault = once
    asked = await late(discord, 1, discord.slash(ANN, "sheet set", stats="Look 3"))
    await discord.until(lambda: not asked.thinking, 10)
    assert "could not show" in asked.text


async def test_a_form_opens_while_there_is_time(discord):
    card = (await discord.slash(GM, "bind group", **GROUP)).posts[0]
    [panel] = (await discord.press(GM, card, "Manage…")).posts
    for seconds in (1, 2):
        asked = await late(discord, seconds, discord.press(GM, panel, "Members by name…"))
        assert asked.first.result()["type"] == FORM


async def test_a_late_command_counts_once_and_an_expired_one_not_at_all(host, discord):
    await late(discord, 1, discord.slash(GM, "roll", dice="d6"))
    await discord.until(lambda: discord.public(GUILD + 1))
    await discord.slash(GM, "pending")
    discord.late, discord.waits = 3.5, False
    await discord.slash(GM, "roll", dice="d6")
    await discord.until(lambda: "had expired" in host.log)
    assert host.sql("SELECT count(*) FROM actions") == [(1,)]


@pytest.mark.parametrize("seconds", [0, 1])
async def test_a_panel_that_is_edited_loses_its_file(discord, seconds):
    [panel] = (await discord.slash(ANN, "privacy")).posts
    assert "Ann" in panel["file"]
    await late(discord, seconds, discord.press(ANN, panel, "Forget me"))
    await discord.until(lambda: "cannot be undone" in text_of(panel))
    await discord.press(ANN, panel, "Forget me for good")
    await discord.until(lambda: "You are forgotten" in text_of(panel))
    assert "file" not in panel


async def test_a_previews_list_of_faults_goes_with_the_faults(discord):
    rows = "".join(f"Rat {number},3,x{number}\n" for number in range(30))
    sheets = discord.upload("a.csv", f"Name,Look,Nerve\n{rows}Bo,3,4\n".encode())
    [preview] = (await discord.slash(GM, "sheet import", file=sheets)).posts
    assert "x29" in preview["file"]
    await discord.press(GM, preview, "Import the 1 sound row")
    await discord.until(lambda: "Ready to import" not in text_of(preview))
    assert "file" not in preview


@pytest.mark.parametrize("seconds", [0, 1])
async def test_a_question_loses_its_buttons_when_the_answer_is_public(discord, seconds):
    [question] = (await discord.slash(GM, "campaign set", setting="timezone", value="IST")).posts
    asked = await late(discord, seconds, discord.press(GM, question, "Asia/Kolkata"))
    await discord.until(lambda: "Asia/Kolkata" in asked.text, 10)
    assert not asked.posts[-1]["flags"] & EPHEMERAL
    assert not question["components"]
