"""/campaign game: the preview, the one edit, and the file's way out and back."""

import pytest

from bot.model.sheet import Sheet
from tests.support.game_files import offered, take_on
from tests.support.games import REGISTRY
from tests.support.table import posts

ANY = REGISTRY.types(Sheet).get("any", Sheet)

SHIPPED = ANY.shipped()
SMALL = """name = "Épées"
[stats]
Wits = { range = "0 to 3", default = "0" }
[check]
total = "1d6 + score + bonus"
[[outcome]]
name = "Réussi"
sign = "success"
when = "total >= 6"
[[outcome]]
name = "Raté"
sign = "failure"
"""


def stored_files(table):
    rows = table.sql("SELECT json_extract(body, '$.game_file') FROM things WHERE id = 0")
    return [text for (text,) in rows]


async def undo_last(table):
    return await table.gm.do("undo", action=list(table.labels().values())[-1])


async def test_nothing_is_stored_until_the_gm_confirms(table):
    preview = await offered(table, "blades")
    assert preview.note.private
    # Two dice: 1/36 two sixes, 10/36 one, 16/36 a 4 or a 5 at best, 9/36 less.
    for said in ("Attune 2", "3% Critical", "28% Full", "44% Partial", "25% Bad", "John Harper"):
        assert said in preview
    assert stored_files(table) == [None]
    done = await table.gm.press(preview, "Play it")
    assert "now plays Blades in the Dark" in done.card
    assert stored_files(table) == [SHIPPED["blades"]]
    assert "Blades in the Dark" in await table.ann.do("campaign show")


@pytest.mark.parametrize("key", SHIPPED)
async def test_every_shipped_game_has_a_sample_that_can_go_either_way(table, key):
    preview = await offered(table, key)
    assert "A sample check" in preview
    assert preview.text.count("%") >= 3
    assert "100%" not in preview


async def test_taking_a_game_on_twice_is_one_edit(table):
    preview = await offered(table, "fate")
    await table.gm.press(preview, "Play it")
    await table.gm.press(await offered(table, "fate"), "Play it")
    assert len(table.labels()) == 1


async def test_a_preview_outlives_a_restart_and_can_be_cancelled(table):
    kept, dropped = await offered(table, text=SMALL), await offered(table, "fate")
    await table.restart()
    assert "stays as it was" in await table.gm.press(dropped, "Cancel")
    await table.gm.press(kept, "Play it")
    assert stored_files(table) == [SMALL]


async def test_only_a_gm_chooses(table):
    for options in ({}, {"name": "fate"}, {"file": ("game.toml", SMALL.encode())}):
        await table.refuses(table.ann.do("campaign game", **options), "Only a GM")


async def test_the_names_are_the_four_first_and_may_be_typed_as_keys(table):
    names = await table.gm.complete("campaign game", "name")
    assert names[:2] == ["Zebra Island", "BIND"]
    assert (names[4], names[-1], len(names)) == ("Blades in the Dark", "Another game", 16)
    assert await table.gm.complete("campaign game", "name", "coc") == ["Call of Cthulhu 7e"]
    assert "zebra → bind" in await offered(table, "BIND")
    await table.refuses(offered(table, "Blaids"), "no game called")


async def test_the_greetings_menu_has_the_same_games(table):
    await table.env.bot.on_guild_join(table.env.bot.get_guild(table.guild.id))
    [greeting], menu = posts(table.channel), "Which game do you play?"
    labels = [option["label"] for option in greeting.controls[menu]["options"]]
    assert labels == await table.gm.complete("campaign game", "name")
    await table.refuses(table.ann.choose(greeting, menu, "Fate"), "Only a GM")
    await table.gm.press(await table.gm.choose(greeting, menu, "Fate"), "Play it")
    assert stored_files(table) == [SHIPPED["fate"]]


async def test_with_no_option_it_gives_the_starter_and_then_the_games_file(table):
    starter = await (await table.gm.do("campaign game")).note.file()
    assert b"# A game for Muster" in starter
    assert "now plays My game" in await take_on(table, text=starter)
    await take_on(table, text=SMALL)
    assert await (await table.gm.do("campaign game")).note.file() == SMALL.encode()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
async def test_a_file_reads_the_same_from_any_editor(table, encoding):
    preview = await offered(table, text=SMALL.replace("\n", "\r\n").encode(encoding))
    assert "Play Épées?" in preview
    assert "50% Réussi" in preview


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "empty"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "text"),
        (SMALL.encode() + b"# padding\n" * 7000, "64 kB"),
        (b"#" * 300_000, "64 kB"),
    ],
    ids=["empty", "picture", "long", "huge"],
)
async def test_what_is_no_game_file_is_refused(table, data, why):
    await table.gm.do("campaign game")
    await table.refuses(offered(table, text=data), why)


async def test_every_fault_is_told_by_its_key(table):
    names = [f"Skill{letter}{other}" for letter in "abcdefgh" for other in "abcdefghij"]
    faulty = "".join(f'{name} = {{ range = "high" }}\n' for name in names)
    answer = await offered(table, text=SMALL.replace("[check]", faulty + "[check]"))
    assert answer.text.startswith("⚠️ That game file has 80 faults")
    assert list(answer.note.controls) == ["More ▶"]
    pages = await table.gm.all_pages(answer)
    assert all(f"stats.{name}.range" in pages for name in names)
    assert stored_files(table) == [None]


async def test_a_files_words_stay_text(table):
    name = "**@everyone** [a](http://b)"
    done = await take_on(table, text=SMALL.replace("Épées", name))
    assert name in done
    assert "[a](" not in done.card.raw


class TestSheetsThatAreThere:
    @pytest.fixture(autouse=True)
    async def _sheets(self, table):
        await table.sheet("Rook", "STR 3, Dexterity -1, Stealth 4, HP 9", table.ann, system="any")
        await table.sheet("Wren", "Dexterity 16, Wisdom 44", table.bo, system="any")
        await table.sheet("Ogre", "Dexterity 27", system="any")

    async def test_the_preview_tells_all_that_changes(self, table):
        told = await table.gm.all_pages(await offered(table, "dnd5e"))
        assert "Rook: Strength +3 → 16 · Dexterity −1 → 8" in told
        assert "Wren: Wisdom 44 is not from 1 to 30" in told
        assert "Dexterity 16 counts +3, not +16" in told
        assert "Stealth (not on the sheet) counts +3, not" in told
        assert "Stealth 4 counts" not in told
        assert "Rook: STR → Strength · HP 9/9" in told

    async def test_converting_is_one_edit_that_is_undone_whole(self, table):
        before, edits = table.stored()[0], len(table.labels())
        await table.gm.press(await offered(table, "dnd5e"), "Convert to scores, and play")
        assert "Strength 16 (+3) · Dexterity 8 (−1)" in await table.shown("Rook")
        assert "Dexterity 16 (+3) · Wisdom 44" in await table.shown("Wren")
        assert len(table.labels()) == edits + 1
        await undo_last(table)
        assert stored_files(table) == [None]
        assert "Dexterity −1 · HP 9 · STR 3 · Stealth 4" in await table.shown("Rook")
        assert len(table.stored()[0]) == len(before)

    async def test_they_may_be_kept_as_scores_and_are_not_offered_again(self, table):
        await table.gm.press(await offered(table, "dnd5e"), "They are scores: play")
        assert "Strength 3 (−4)" in await table.shown("Rook")
        again = await offered(table, text=SHIPPED["dnd5e"] + "# house rules\n")
        assert list(again.note.controls) == ["Play it", "Cancel"]

    async def test_a_sheet_that_changed_since_the_preview_is_shown_first(self, table):
        preview = await offered(table, "dnd5e")
        await table.bo.do("sheet set", stats="Dexterity 2, Wisdom 1")
        again = await table.gm.press(preview, "Convert to scores, and play")
        assert "Look again" in again
        assert "Wren: Dexterity +2 → 14" in again
        assert stored_files(table) == [None]

    async def test_players_learn_nothing_of_an_npc(self, table):
        await table.sheet("Imp", "STR 4", system="any")
        await table.introduce("Imp")
        done = await table.gm.press(await offered(table, "dnd5e"), "Convert to scores, and play")
        assert "Strength 18" in await table.shown("Imp")
        seen = done.text + await table.ann.all_pages(await table.ann.do("history"))
        assert not any(word in seen for word in ("Ogre", "Imp:", "→ 18"))

    async def test_they_get_the_games_counters_and_can_give_the_game_up(self, table):
        await table.ann.do("sheet set", stats="Stress 4")
        await take_on(table, "blades")
        assert "Stress 4/9" in await table.shown("Rook")
        assert "Stress 0/9" in await table.shown("Wren")
        assert "no longer follows" in await take_on(table, "any")
        assert "another game" in await table.shown("Rook")

    async def test_a_partys_stand_ins_are_converted_too(self, table):
        await table.gm.do("campaign set", setting="system", value="any")
        await table.gm.do("party save", name="Gang", members="Goblin x2 (Dexterity 2)")
        await table.gm.do("scene end")
        preview = await offered(table, "dnd5e")
        assert "Goblin ×2: Dexterity +2 → 14" in preview
        await table.gm.press(preview, "Convert to scores, and play")
        await table.gm.opens("call", roll="Dexterity", target="10", members="Gang")
        assert "Dexterity 14 (+2)" in await table.shown("Goblin 1")


async def test_the_file_is_in_one_entry_and_the_history_names_it(table):
    await take_on(table, "coc7")
    await table.gm.do("campaign set", setting="style", value="plain")
    await table.gm.do("counter change", amounts="Days +1", on="campaign")
    await table.gm.do("roll", dice="2d6")
    entries = [body for (body,) in table.sql("SELECT body FROM journal ORDER BY id")]
    assert ["[check]" in body for body in entries] == [True, False, False, False]
    history = await table.ann.do("history")
    assert "game file none → Call of Cthulhu 7e" in history
    assert "[check]" not in history


async def test_the_file_goes_out_and_comes_back_with_its_undo(table):
    await take_on(table, "pbta")
    await take_on(table, text=SMALL)
    exported = await (await table.gm.do("campaign export")).note.file()
    other = await table.another_server()
    await other.gm.do("campaign import", file=("export.json", exported))
    assert await (await other.gm.do("campaign game")).note.file() == SMALL.encode()
    await other.gm.do("undo", action="edit 2")
    assert await (await other.gm.do("campaign game")).note.file() == SHIPPED["pbta"].encode()


async def test_an_export_whose_file_was_broken_by_hand_is_refused(table):
    await take_on(table, text=SMALL)
    exported = await (await table.gm.do("campaign export")).note.file()
    other = await table.another_server()
    broken = exported.replace(b"1d6 + score", b"1d6 + + (")
    assert "check.total" in await other.gm.do("campaign import", file=("export.json", broken))


async def test_in_french_and_the_plain_style(table):
    await table.sheet("Rook", "Force 3, PV 9/12", table.ann, system="any")
    await table.gm.do("campaign set", setting="language", value="fr")
    await table.gm.do("campaign set", setting="style", value="plain")
    preview = await offered(table, "dnd5e")
    assert "Force +3 → 16" in preview
    assert not any(word in preview.note.raw for word in ("Strength", "Success", "▰", "▱"))
    await table.gm.press(preview, "Convertir en valeurs, et jouer")
    assert "Force 16 (+3)" in await table.shown("Rook")
