"""The command tree against Discord's limits, and autocomplete."""

import pytest
import simcord

from bot.core.randomness import SystemChance
from bot.discord_io.client import Muster
from tests.support.games import REGISTRY
from tests.support.table import posts


def walk(entry):
    yield entry
    for option in (*entry.get("options", ()), *entry.get("choices", ())):
        yield from walk(option)


def longest(entry, key):
    """Discord counts the longest translation of each string."""
    return max(
        len(str(it)) for it in (entry.get(key, ""), *entry.get(f"{key}_localizations", {}).values())
    )


async def test_descriptions_and_choices_are_translated_and_names_are_not(table):
    tree = table.env.bot.tree
    for command in tree.get_commands():
        for entry in walk(await command.get_translated_payload(tree, tree.translator)):
            named, described = (
                entry.get(f"{it}_localizations", {}) for it in ("name", "description")
            )
            assert ("fr" in named, "fr" in described) == ("value" in entry, "value" not in entry)
    told = await tree.get_command("roll").get_translated_payload(tree, tree.translator)
    assert "dés" in told["description_localizations"]["fr"]


async def test_the_command_tree_is_within_discords_limits(table):
    tree = table.env.bot.tree
    for command in tree.get_commands():
        entries = list(walk(await command.get_translated_payload(tree, tree.translator)))
        sizes = [longest(it, key) for it in entries for key in ("name", "description", "value")]
        assert sum(sizes) <= 8000, command.name
        assert max(sizes) <= 100, command.name
        for entry in entries:
            assert len(entry.get("options", ())) <= 25
            assert len(entry.get("choices", ())) <= 25
            assert not entry.get("description", "").endswith("…"), "discord.py has cut it short"


async def test_every_optional_option_states_its_default(table):
    for command in table.env.bot.tree.walk_commands():
        for option in getattr(command, "parameters", ()):
            assert option.required or "default" in option.description.lower(), (
                command.qualified_name
            )


async def test_autocomplete_among_two_thousand_gives_the_best_25(table):
    for word in ("Bosun", "Cook", "Rigger", "Sea Cook"):
        await table.gm.do("zebra cumulated", mastery="1", members=f"{word} x500 (Look 1)")
    begun = await table.ann.complete("sheet show", "character", "cook 49")
    assert begun[:11] == ["Cook 49", *(f"Cook {number}" for number in range(490, 500))]
    assert begun[11:] == ["Sea Cook 49", *(f"Sea Cook {number}" for number in range(490, 500))]
    assert len(set(await table.ann.complete("sheet show", "character"))) == 25


async def test_autocomplete_finishes_the_last_entry_only_while_it_fits(crew):
    assert await crew.ann.complete("zebra lead", "members", "alberto,b") == [
        "alberto, Berthomeu",
        "alberto, Brilliantine",
    ]
    long = "x" * 89
    fitting = await crew.ann.complete("zebra lead", "members", f"{long}, b")
    assert fitting == [f"{long}, Berthomeu", f"{long}, Alberto"]
    assert await crew.ann.complete("zebra lead", "mastery", "Nerve + comm") == ["Nerve + Command"]


async def test_autocomplete_in_a_new_server_stores_nothing(table):
    assert await table.ann.complete("zebra check", "mastery", "stre") == ["Strength"]
    assert table.sql("SELECT * FROM campaigns") == []


async def test_no_command_is_offered_in_a_direct_message(table):
    user = table.env.create_user("dee")
    table.guild.add_member(user)
    with pytest.raises(simcord.SetupError, match="not visible"):
        await user.slash("sheet list")


@pytest.mark.logs_errors
async def test_an_unexpected_error_gives_a_reference_that_is_in_the_log(crew, caplog, monkeypatch):
    monkeypatch.setattr("bot.store.entries.add", None)
    answer = await crew.refuses(crew.ann.do("sheet set", stats="Look 3"), "Nothing was changed")
    assert answer.text.split(" in the log")[0][-8:] in caplog.text


async def test_no_view_is_kept_in_memory(crew, card):
    await crew.gm.manage(card, "Task…")
    store = crew.env.bot._connection._view_store
    assert (store._views, store._modals) == ({}, {})
    assert posts(crew.channel)[-1].controls


def test_play_uses_the_operating_systems_randomness(tmp_path):
    assert isinstance(Muster(REGISTRY, tmp_path / "muster.db").dispatcher.chance, SystemChance)
