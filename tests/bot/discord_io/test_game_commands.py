"""What a server is told, and can still do, where a game's commands are not listed."""

import pytest

from bot.discord_io.listing import Listing
from tests.support.games import needs

ADD = "A GM can add the game: /campaign set setting:games value:"


@pytest.fixture(autouse=True)
def _only_what_is_listed_can_be_typed(table):
    needs()
    table.env.strict_sync = True


@pytest.fixture
async def bind(table):
    await table.gm.do("campaign game", name="bind")
    return table


def own(table):
    """The server's own commands."""
    return {name for name, _ in table.env.backend.commands[table.guild.id]}


@pytest.mark.parametrize(
    ("typed", "shown", "names"),
    [
        ("synergy", "synergy", {"synergy"}),
        ("Synergy,SEAS", "seas, synergy", {"synergy", "seas", "zone", "fleet"}),
        ("syn bind", "bind, synergy", {"synergy"}),
        ("Zebra Island", "zebra", {"zebra", "battle", "weapon", "wounds"}),
    ],
)
async def test_the_setting_games(bind, typed, shown, names):
    assert shown in await bind.gm.do("campaign set", setting="games", value=typed)
    assert own(bind) == {"bind", *names}
    await bind.gm.do("undo", action="edit 2")
    assert own(bind) == {"bind"}


async def test_the_setting_games_refuses_players_and_unknown_games(bind):
    await bind.refuses(bind.ann.do("campaign set", setting="games", value="seas"), "Only a GM")
    unknown = bind.gm.do("campaign set", setting="games", value="seas, chess")
    await bind.refuses(
        unknown, "games must be none, zebra, bind, seas, synergy or all, not “chess”"
    )


async def test_choosing_the_default_game_is_a_choice_that_can_be_undone(table):
    assert "zebra (chosen)" in await table.gm.do("campaign game", name="zebra")
    assert own(table) == {"zebra", "battle", "weapon", "wounds"}
    assert "Nothing changed" in await table.gm.do("campaign game", name="zebra")
    await table.gm.do("undo", action="edit 1")
    assert len(own(table)) == 9


async def test_help_says_how_to_get_a_command_that_is_not_listed(bind):
    for topic in ("start", "bind", "dice"):
        assert "does not list" not in await bind.ann.do("help", topic=topic)
    assert "does not list /fleet" in await bind.ann.do("help", topic="files")
    assert f"{ADD}seas\n" in await bind.ann.do("help", topic="seas")
    await bind.gm.do("campaign set", setting="games", value="seas")
    assert "does not list" not in await bind.ann.do("help", topic="seas")
    # Following the advice takes nothing away.
    assert f"{ADD}seas, zebra\n" in await bind.ann.do("help", topic="fights")


async def test_so_does_a_refusal(bind):
    # A client that has not caught up may still offer the command.
    bind.env.strict_sync = False
    lost = await bind.refuses(bind.gm.do("seas sail", fleet="Convoy", route="Strait"), ADD + "seas")
    assert "does not list /" in lost
    await bind.gm.do("campaign set", setting="games", value="seas")
    assert ADD not in await bind.gm.do("seas sail", fleet="Convoy", route="Strait")


async def test_and_a_refused_form(table):
    card = await table.gm.opens("zebra fight")
    await table.gm.do("campaign game", name="bind")
    assert own(table) == {"bind"}
    refused = await table.gm.adjust(card, "Arms…", weapon="Harpoon")
    assert "does not list /weapon" in refused
    assert f"{ADD}zebra" in refused


async def test_a_cards_buttons_work_whatever_is_listed(table):
    await table.sheet("Ann", "Strength 7", table.ann)
    card = await table.gm.opens("zebra cumulated", mastery="Strength", difficulty=8, members="Ann")
    table.env.backend.commands[table.guild.id] = {}
    await table.gm.press(card, "Confirm")
    assert "Confirmed by" in card


async def test_a_saved_action_keeps_its_game_listed_after_its_stand_ins_have_gone(table):
    await table.gm.do("bind team", score="Wits", members="Porter x2 (Wits 1)", now=True)
    await table.gm.do("action save", name="Haul", action="1")
    await table.gm.do("campaign game", name="synergy")
    await table.gm.do("scene end")
    assert not table.sql("SELECT 1 FROM things WHERE tag = 'bind' AND NOT gone")
    assert own(table) == {"synergy", "bind"}
    await table.gm.do("action delete", name="Haul")
    assert own(table) == {"synergy"}


async def test_everyday_commands_do_not_look_at_the_servers_games(bind, monkeypatch):
    await bind.sheet("Scout", "Wits 1", bind.ann)
    checked = []
    monkeypatch.setattr(Listing, "check", lambda _, guild: checked.append(guild))
    await bind.ann.do("roll", dice="2d6")
    await bind.gm.do("counter change", amounts="Gold +5", on="Scout")
    await bind.gm.do("bind team", score="Wits", members="Scout, Porter x2 (Wits 1)", now=True)
    await bind.gm.do("campaign set", setting="typed_dice", value="anyone")
    assert len(bind.sql("SELECT 1 FROM journal WHERE action")) == 2
    assert "Gold" in await bind.shown("Scout")
    assert not checked
    await bind.sheet("Ada", "Cooking Good 5", system="synergy")
    assert checked == [bind.guild.id]
