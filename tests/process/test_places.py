"""Cards in places that the bot cannot see, or cannot edit in."""

import pytest

from tests.support.loopback.payloads import HIDDEN, PRIVATE_THREAD, TABLE, THREAD, VOICE
from tests.support.loopback.server import EPHEMERAL, GUILD, reply, text_of

GM, ANN = 1, 100
ROLL = {"score": "Wits", "members": "Rat (Wits 1)", "task": "Plot"}
UNSEEN = pytest.mark.parametrize("place", [GUILD + HIDDEN, GUILD + PRIVATE_THREAD])


@pytest.fixture
async def discord(host):
    await host.start()
    await host.discord.until(lambda: "Ready as" in host.log)
    return host.discord


async def opened(discord, place, **options):
    await discord.slash(GM, "bind group", place, **ROLL, **options)
    return (await discord.until(lambda: discord.public(place)))[-1]


async def confirmed_from_elsewhere(discord):
    asked = await discord.slash(GM, "confirm", action="1")
    await discord.until(lambda: asked.posts)
    assert all(post["flags"] & EPHEMERAL for post in asked.posts)
    assert not discord.public(GUILD + TABLE)
    return asked


@pytest.mark.parametrize(
    ("place", "remedy"), [(GUILD + HIDDEN, "View Channel"), (GUILD + PRIVATE_THREAD, "mention me")]
)
async def test_a_card_that_the_bot_cannot_see_works_by_its_buttons(discord, place, remedy):
    await discord.slash(ANN, "sheet create", name="Ann", system="bind", stats="Wits 2")
    card = await opened(discord, place)
    assert remedy in text_of(card)
    assert "GM's ✅" not in text_of(card)
    await discord.press(ANN, card, "Join")
    await discord.slash(GM, "sheet rename", character="Ann", name="Anna")
    await discord.until(lambda: "Anna" in text_of(card))
    await discord.press(GM, card, "Confirm")
    assert "Confirmed by" in text_of(card)
    assert not [it for it in discord.requests if it[1].startswith(f"/channels/{place}")]


@UNSEEN
@pytest.mark.parametrize("secret", [False, True])
async def test_confirming_from_elsewhere_edits_the_card_by_its_token(discord, place, secret):
    card = await opened(discord, place, secret=secret)
    await confirmed_from_elsewhere(discord)
    await discord.until(lambda: "Confirmed by" in text_of(card))


@UNSEEN
async def test_once_the_token_is_dead_the_result_is_private_until_a_press(discord, place):
    card = await opened(discord, place)
    discord.expire_tokens()
    asked = await confirmed_from_elsewhere(discord)
    assert "against TN 7" in asked.text
    assert "Confirmed by" not in text_of(card)
    await discord.press(ANN, card, "Details")
    await discord.until(lambda: "Confirmed by" in text_of(card))


async def test_letting_the_bot_in_brings_the_card_up_to_date(discord):
    card = await opened(discord, GUILD + PRIVATE_THREAD)
    discord.expire_tokens()
    await confirmed_from_elsewhere(discord)
    await discord.let_in(GUILD + PRIVATE_THREAD)
    await discord.until(lambda: "Confirmed by" in text_of(card))


@pytest.mark.parametrize("restart", [False, True])
async def test_a_card_in_an_archived_thread_waits_for_it_to_open(host, discord, restart):
    card = await opened(discord, GUILD + THREAD)
    await discord.until(lambda: len(discord.reactions[card["id"]]) == 2)
    await discord.archive(GUILD + THREAD, archived=True)
    await discord.slash(GM, "action deadline", action="1", after="1 day")
    await discord.until(lambda: host.sql("SELECT stranded FROM actions") != [(0,)])
    assert card["id"] in (await discord.slash(GM, "pending")).text
    assert "against TN 7" in (await confirmed_from_elsewhere(discord)).text
    if restart:
        await host.kill()
    await discord.archive(GUILD + THREAD, archived=False)
    if restart:
        await host.start()
    await discord.until(lambda: "Confirmed by" in text_of(card))
    assert sum(bool(it["embeds"]) for it in discord.public(GUILD + THREAD)) == 1


async def due_in_an_archived_thread(host, then, *, stranded=False):
    """A card whose thread is archived, and whose deadline passes while the bot is down."""
    discord = host.discord
    card = await opened(discord, GUILD + THREAD)
    await discord.until(lambda: len(discord.reactions[card["id"]]) == 2)
    if stranded:
        await discord.archive(GUILD + THREAD, archived=True)
    await discord.slash(GM, "action deadline", action="1", after="1 day", then=then)
    await discord.until(lambda: host.sql("SELECT 1 FROM actions WHERE stranded OR shown > 1"))
    await host.kill()
    await discord.archive(GUILD + THREAD, archived=True)
    host.sql("UPDATE actions SET due = 1, body = json_set(body, '$.card.deadline.due.at', 1)")
    return card


@pytest.mark.parametrize("stranded", [False, True])
@pytest.mark.parametrize(
    ("then", "notice", "shown"),
    [("remind", "is past its deadline", "<t:1:f>"), ("roll", "#1 · Plot:", "Confirmed by")],
)
async def test_a_deadline_opens_an_archived_thread(host, discord, stranded, then, notice, shown):
    card = await due_in_an_archived_thread(host, then, stranded=stranded)
    await host.start()
    await discord.until(lambda: shown in text_of(card), 15)
    await discord.until(lambda: host.sql("SELECT stranded FROM actions") == [(0,)])
    [_, posted] = discord.public(GUILD + THREAD)
    assert notice in text_of(posted)


@pytest.mark.parametrize("obstacle", ["lock", "outage"])
async def test_a_reminder_that_cannot_open_its_thread_comes_later(host, discord, obstacle):
    await due_in_an_archived_thread(host, "remind")
    post = "POST", f"/channels/{GUILD + THREAD}/messages"

    async def outage(request):
        return reply({}, 503) if (request.method, request.path) == post else None

    if obstacle == "lock":
        discord.locked.add(GUILD + THREAD)
    else:
        discord.fault = outage
    await host.start()
    await discord.until(lambda: "Could not post" in host.log, 15)
    discord.fault, discord.locked = None, set()
    if obstacle == "lock":
        await discord.until(lambda: host.sql("SELECT stranded FROM actions") == [(2,)])
        await discord.archive(GUILD + THREAD, archived=False)
    await discord.until(lambda: "past its deadline" in text_of(discord.public(GUILD + THREAD)[-1]))


async def test_a_voice_channels_chat_needs_connect(host, discord):
    asked = await discord.slash(GM, "bind group", GUILD + VOICE, **ROLL)
    await discord.until(lambda: "Without Connect" in asked.text, 10)
    assert asked.text.count("Without") == 1
    await host.kill()
    await discord.react(GM, asked.posts[0])
    await host.start()
    await discord.until(lambda: host.sql("SELECT 1 FROM actions WHERE body LIKE '%unheard%'"))
    assert not [path for method, path in discord.requests if method == "GET" and "channels" in path]


async def test_files_and_embeds_need_no_permission_in_an_answer(discord):
    await discord.slash(GM, "sheet create", name="Ann", stats="Look 2")
    discord.more = {"app_permissions": "0"}
    [export] = (await discord.slash(GM, "sheet export")).posts
    assert "Ann,zebra" in export["file"]
    assert (await discord.slash(GM, "sheet show")).posts[0]["embeds"]


@pytest.mark.parametrize("owners", [{"0": str(GUILD + 16)}, {"1": str(GM)}])
@pytest.mark.parametrize("place", [TABLE, THREAD])
async def test_commands_without_the_bot_user_get_the_invite_link(host, discord, owners, place):
    discord.more = {"authorizing_integration_owners": owners}
    asked = await discord.slash(GM, "roll", GUILD + 16 + place, dice="d6")
    assert "https://discord.com/oauth2/authorize?client_id=900" in asked.text
    assert host.sql("SELECT * FROM campaigns") == []
    assert {(*it["contexts"], *it["integration_types"]) for it in discord.commands.lists[None]} == {
        (0, 0)
    }
