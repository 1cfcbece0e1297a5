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
