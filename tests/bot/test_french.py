"""Campaigns in French, and French words in any campaign."""

import json

import pytest
from babel.messages.pofile import read_po, write_po

from bot.host import catalogues
from bot.model import voice
from rules.language import tr, tr_n
from tests.support.table import posts


async def speak(table, language):
    await table.gm.do("campaign set", setting="language", value=language)


async def test_the_games_french_words_work_in_an_english_campaign(table):
    await table.sheet("Zoé", "Force 7, agilite 4, Aplomb 5, Dextérité 6, Forge 2", table.ann)
    await table.sheet("Yves", "Force 3, Dextérité 2", table.bo)
    assert "Strength 7 · Nimbleness 4 · Nerve 5 · Dexterity 6" in await table.shown("Zoé")
    assert "Forge 2" in await table.shown("Zoé")
    card = await table.ann.opens("zebra cumulated", mastery="Force", members="tous")
    assert "Zoé Mastery 14" in card
    assert "Yves Mastery 6" in card
    assert "Yves" not in await table.ann.opens("zebra cumulated", mastery="Force", members="moi")
    table.dice(3, 1, 9)
    assert "\n10\n" in await table.ann.opens("roll", dice="1d6 + Force")
    assert "\n9\n" in await table.ann.opens("roll", dice="1d20 avantage")
    fight = await table.ann.opens(
        "zebra fight", mastery="Dextérité", opponent="Yves", weapon="Mousquet"
    )
    assert "Musket" in fight


async def test_a_character_called_moi_is_still_that_character(crew):
    await crew.sheet("Moi", "Look 2")
    assert "Look 2" in await crew.gm.do("sheet show", character="moi")
    assert "Moi" in await crew.gm.opens("zebra cumulated", mastery="Look", members="moi")


async def test_a_sheet_that_has_force_as_a_skill_keeps_it_and_is_offered_the_change(table):
    await table.sheet("Old", '"Force" 6, Look 1', table.ann)
    await table.sheet("New", "Force 7", table.bo)
    await table.ann.do("sheet set", stats="force 7")
    assert "Nothing changed" in await table.ann.fill(await table.ann.do("sheet edit"))
    card = await table.gm.opens("zebra cumulated", mastery="Force", members="Old, New")
    assert "Old Mastery 7\nNew Mastery 14" in card
    await table.ann.press(await table.ann.do("sheet show"), "Count Force as Strength")
    assert "Old Mastery 14" in card
    assert "Force" not in await table.shown("Old")


async def test_changing_the_language_changes_no_dice_and_no_result(crew):
    crew.dice(3, 12, 15, 17)
    options = {"members": "Berthomeu, Alberto", "mastery": "Dexterity"}
    done = await crew.gm.opens("zebra coordinated", now=True, **options)
    waiting = await crew.gm.opens("zebra coordinated", **options)
    await speak(crew, "fr")
    assert "Action Coordonnée" in waiting
    assert "Confirmer" in waiting.controls

    again = (await crew.gm.press(await crew.gm.press(done, "Manage…"), "Corriger")).card
    await crew.restart()
    await crew.gm.react(again)
    assert "Confirmé" in again
    plays = [json.loads(it) for (it,) in crew.sql("SELECT body FROM journal WHERE action")]
    first, second = ([face for *_, (face,) in it["play"]["rolls"]] for it in plays)
    assert first == second == [3, 12, 15, 17]
    carried = [[it["after"]["modifier"] for it in each["effects"]] for each in plays]
    assert carried[0] == carried[1] != []
    await speak(crew, "en")
    assert "Undone" in await crew.gm.do("undo", action="3")
    assert not crew.sql("SELECT 1 FROM things WHERE body LIKE '%carried%'")


async def test_each_campaign_has_its_own_language(table):
    other = await table.another_server()
    for each in (table, other):
        await each.sheet("Ann", "Strength 7", each.ann)
    await speak(other, "fr")
    for each in (table, other) * 2:
        await each.ann.do("zebra cumulated", mastery="Strength")
    for each, own, foreign in ((table, "Mastery", "Maîtrise"), (other, "Maîtrise", "Mastery")):
        cards = [it.text for it in posts(each.channel) if not it.private and "#" in it.text]
        assert [(own in it, foreign in it) for it in cards] == [(True, False)] * 2
    await other.refuses(other.gm.do("sheet import", file=("a.csv", b" ")), "vide")
    await table.refuses(table.gm.do("sheet import", file=("a.csv", b" ")), "empty")


@pytest.mark.parametrize(("locale", "said"), [("fr", "fiche"), ("de", "sheet")])
async def test_a_new_server_starts_in_its_own_language(table, locale, said):
    guild = table.env.bot.get_guild(table.guild.id)
    guild.preferred_locale = locale
    await table.env.bot.on_guild_join(guild)
    assert ("I do the sums" in posts(table.channel)[0]) == (locale == "de")
    assert said in await table.gm.do("sheet create", name="Ann", stats="Look 1")
    guild.preferred_locale = "en-US" if locale == "fr" else "fr"
    apart = table.gm.within(table.guild.create_text_channel("second"))
    await apart.do("campaign create", name="Second")
    for gm in (table.gm, apart):
        assert said in await gm.do("sheet create", name="Bo", stats="Look 1")


def test_a_third_language_is_one_catalogue(tmp_path, monkeypatch):
    catalogues.update(path := tmp_path / "de.po")
    with path.open("rb") as file:
        catalogue = read_po(file)
    catalogue["{n} more"].string = ("{n} weiterer", "{n} weitere")
    with path.open("wb") as file:
        write_po(file, catalogue)
    catalogues.update(path)
    monkeypatch.setattr(voice, "LOCALES", tmp_path)
    for name in ("codes", "language"):
        monkeypatch.setattr(voice, name, getattr(voice, name).__wrapped__)
    with voice.Voice(voice.code_of("de")).spoken():
        assert tr_n("{n} more", "{n} more", 2) == "2 weitere"
        assert tr("{number:,}", number=1234.5) == "1.234,5"


async def test_settings_are_shown_and_typed_in_french(table):
    await speak(table, "fr")
    await table.gm.do("campaign set", setting="style", value="sobre")
    await table.gm.do("campaign set", setting="synergy.ranks", value="Nul, Moyen, Bon")
    shown = await table.gm.do("campaign show")
    assert "style: sobre" in shown
    assert "Nul, Moyen, Bon" in shown
    await speak(table, "en")
    assert "Nul, Average, Good" in await table.gm.do("campaign show")


async def test_discords_own_lists_tell_the_game_any_from_the_rule(table):
    tree = table.env.bot.tree

    async def shown(command, option):
        payload = await command.get_translated_payload(tree, tree.translator)
        [choices] = (each["choices"] for each in payload["options"] if each["name"] == option)
        return {each["value"]: each["name_localizations"]["fr"] for each in choices}["any"]

    assert await shown(tree.get_command("sheet").get_command("create"), "system") == "autre"
    assert await shown(tree.get_command("help"), "topic") == "autre"
    assert await shown(tree.get_command("call"), "rule") == "au moins un"


async def test_any_is_worded_by_what_it_means(table):
    await speak(table, "fr")
    assert "zebra → autre" in await table.gm.do("campaign set", setting="system", value="autre")
    assert "system: autre" in await table.gm.do("campaign show")
    changed = await table.gm.do("campaign set", setting="synergy.qa_on", value="critical")
    assert "tous → critiques" in changed
    await table.ann.do("sheet create", name="Zoé", stats="Ruse 1")
    card = await table.gm.opens("call", roll="Ruse", target="9", rule="any")
    assert "autre" not in card
    await speak(table, "en")
    assert "system: any" in await table.gm.do("campaign show")


@pytest.mark.parametrize(("language", "shown"), [("en", "edit"), ("fr", "modification")])
@pytest.mark.parametrize("typed", ["edit 3", "modification 3", "Modification #3 Zoé", "edit3"])
async def test_an_edit_is_named_in_either_language(table, language, shown, typed):
    await table.sheet("Zoé", "Look 1", table.ann)
    await table.ann.do("sheet set", stats="Look 2")
    await table.ann.do("sheet set", stats="Ruse 5")
    await speak(table, language)
    assert f"({shown} 3)" in await table.gm.do("history", action=typed)
    [offered] = set(await table.gm.complete("undo", "action", typed))
    assert offered.startswith(f"{shown} 3 ")
    await table.refuses(table.gm.do("undo", action="zut 3"), "zut 3")
    await table.gm.do("undo", action=offered)
    assert "Ruse" not in await table.shown("Zoé")


@pytest.mark.parametrize(
    ("ranks", "line"),
    [
        ("default", "Cuisine: Bon 5"),
        ("Nul, Moyen", 'Cuisine: "Bon" 5'),
        ("Average, Bon, Good", "Cuisine: Good 5"),
    ],
)
async def test_a_form_has_ranks_in_french_and_gives_the_same_ranks_back(table, ranks, line):
    await table.sheet("Zoé", "Cuisine Good 5", table.ann, system="synergy")
    await speak(table, "fr")
    await table.gm.do("campaign set", setting="synergy.ranks", value=ranks)
    form = await table.ann.do("sheet edit")
    assert form.form["stats"] == line
    await table.ann.fill(form, stats=line.replace("5", "6"))
    await speak(table, "en")
    assert "Cuisine Good 6" in await table.shown("Zoé")
