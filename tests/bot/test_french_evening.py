"""An evening of each game in French shows no English of ours."""

import pytest

from tests.support.english import english_in
from tests.support.french_evening import Evening

GAMES = ("zebra", "bind", "synergy", "seas", "any")
TOPICS = (
    *("start", "sheets", "cards", "dice", "calls", "counters", "fights", "battles", "history"),
    *("campaigns", "files", *GAMES),
)


async def begin(table, game):
    table.env.strict_sync = True
    guild = table.env.bot.get_guild(table.guild.id)
    guild.preferred_locale = "fr"
    evening = Evening(table)
    evening.skip_earlier()
    await evening.seen(table.env.bot.on_guild_join(guild))
    await evening.do("campaign set", setting="system", value=game)
    return evening


async def make(evening, *sheets):
    """Zoé for Ann, Yves for Bo, and Brigand as an NPC."""
    table = evening.table
    await evening.do("sheet create", table.cy, name="Inès")
    await evening.do("sheet create", table.ann, name="Zoé", stats=sheets[0])
    await evening.do("sheet create", table.bo, name="Yves", stats=sheets[1])
    await evening.do("sheet create", name="Brigand", stats=sheets[1], npc=True)
    form = await evening.do("sheet edit", table.ann)
    assert "Rien n'a changé" in await evening.seen(table.ann.fill(form))
    await evening.refused("sheet set", table.ann, stats="Zut")
    await evening.refused("sheet show", table.ann, character="Brigand")
    await evening.refused("sheet create", name="Zoé", stats=sheets[0])


async def round_trip(evening, what, name):
    """Export a spreadsheet, preview it with faults, and import it with a name changed."""
    data = await (await evening.do(f"{what} export")).note.file()
    for changed in (data.replace(b"4", b"4x4"), data.replace(name.encode(), b"Loup")):
        preview = await evening.seen(evening.table.gm.do(f"{what} import", file=("a.csv", changed)))
    assert "Loup" in preview
    await evening.press(preview, next(iter(preview.note.controls)))


async def close(evening):
    """What every game ends with: lists, files, history and undo. Then nothing was English."""
    table = evening.table
    for command in ("sheet list", "pending", "scene show", "campaign show", "sheet template"):
        await evening.do(command)
    for command in ("sheet show", "privacy", "history", "help", "sheet export", "notify"):
        await evening.do(command, table.ann)
    await round_trip(evening, "sheet", "Brigand")
    await evening.do("sheet rename", character="Yves", name="Yvon")
    await evening.press(await evening.refused("undo"), f"Annuler {last_edit(table)}")
    evening.texts.update(await table.gm.complete("undo", "action"))
    await evening.refused("undo", table.ann)
    await evening.refused("undo", action="modification 999")
    await evening.do("history", action="1")
    await evening.do("history", action=last_edit(table))
    await evening.do("history")
    await evening.do("history", export=True)
    await evening.seen(table.gm.do("scene end"))
    await evening.seen(table.gm.do("sheet delete", character="Zoé"))
    await evening.seen(table.gm.do("campaign delete"))
    assert {name.rpartition(".")[2] for name in evening.files} >= {"csv", "md"}
    assert evening.english() == {}, evening.report()


def last_edit(table):
    [(entry,)] = table.sql("SELECT max(id) FROM journal WHERE action IS NULL")
    return f"modification {entry}"


async def test_zebra_island(table):
    evening = await begin(table, "zebra")
    stats = "Force 7, Aplomb 5, Astuce 6, Dextérité 6, Constitution 5, Commandement 4"
    await make(evening, stats, stats)
    both = {"members": "Zoé, Yves", "mastery": "Force"}
    await evening.play("zebra check", character="Zoé", mastery="Force", fame_multiplier=1)
    await evening.play("zebra cumulated", difficulty=20, **both)
    await evening.play("zebra coordinated", members="tous")
    await evening.play("zebra strategic", leader="Brigand", **both)
    await evening.play("zebra contest", opponents="Brigand", first_to=2, **both)
    await evening.play(
        "zebra fight", character="Zoé", opponent="Brigand", mastery="Dextérité", weapon="Dague"
    )
    await evening.do("wounds heal", up_to_level=4)
    enemies = "Garde x3 (Force 5, Mousquet)"
    battle = (await evening.do("battle start", opponents=enemies, weapon="Dague", **both)).card
    await evening.press(battle, "Ma manœuvre", table.ann)
    await evening.do("battle move", table.bo, move="wait")
    await evening.look_over(battle)
    await evening.seen(table.gm.react(battle))
    await evening.look_over(battle)
    await evening.seen(table.gm.do("battle end"))
    await evening.do("wounds add", level=4, members="Zoé", skulls=3)
    await evening.do("weapon add", name="Hache", level=1, skulls=1)
    await evening.do("weapon wield", table.bo, name="Mousquet")
    await evening.refused("weapon wield", table.bo, name="Zut")
    await evening.refused("zebra check", table.bo, mastery="Zut")
    for command in ("wounds show", "weapon list"):
        await evening.do(command)
    await close(evening)


async def test_bind(table):
    evening = await begin(table, "bind")
    await make(evening, "Force 2, Vitesse 1, Esprit 0", "Force 1, Dextérité 2")
    await evening.play("bind check", character="Zoé", score="Force + Vitesse")
    await evening.play("bind team", members="tous, Brigand x2", score="Force", tn=12)
    await evening.play("bind group", members="tous", score="Dextérité", opponent_score=2)
    await evening.refused("sheet set", table.ann, stats="Force 1,5x")
    await close(evening)


async def test_synergy(table):
    evening = await begin(table, "synergy")
    await make(evening, "Cuisine Bon 5, Chant Faible 1", "Cuisine Moyen 4, Cuisine BOK 3")
    group = await evening.do(
        "synergy form", name="Popote", skill="Cuisine", assist="Zoé", qa="Yves"
    )
    form = await evening.press(group.card, next(iter(group.card.controls)), table.cy)
    await evening.seen(table.cy.fill(form, name="Inès", skill="Zut 3"))
    form = await evening.press(group.card, next(iter(group.card.controls)), table.cy)
    await evening.seen(table.cy.fill(form, name="Inès", skill="Maître 3"))
    await evening.play("synergy check", character="Zoé", skill="Cuisine", dl=3)
    await evening.play("synergy act", group="Popote", dl=3)
    await evening.do("synergy levels", group="Popote", character="Zoé", assist=2)
    await evening.refused("synergy form", name="Chorale", skill="Chant", assist="Zoé")
    await evening.do("campaign set", setting="synergy.ranks", value="Novice, Moyen, Maître")
    await evening.refused("synergy act", group="Popote", dl=3)
    form = await evening.do("sheet edit", table.ann)
    assert "Rien n'a changé" in await evening.seen(table.ann.fill(form))
    await evening.do("synergy disband", group="Popote")
    await close(evening)


async def test_the_seas(table):
    evening = await begin(table, "seas")
    await make(evening, "Navigation 6", "Navigation 4")
    await evening.do("zone set", name="Rade", rating=0, days=3)
    await evening.do("zone set", name="Gouffre", rating=18, days=2, borders="Rade")
    await evening.do("fleet create", name="Convoi", admiral="Zoé", ships="Mouette, Nef x9 (4)")
    await evening.do("counter change", amounts="Blé 120", on="Convoi")
    await evening.do("seas routes", fleet="Convoi", start="Rade", end="Gouffre")
    await evening.play("seas sail", fleet="Convoi", route="Rade, Gouffre")
    await evening.do("fleet ship", fleet="Convoi", ship="Mouette", state="lost")
    await evening.play("seas fate", ship="Convoi")
    await evening.refused("seas sail", fleet="Convoi", route="Zut")
    for command in ("fleet show", "fleet list", "zone list"):
        await evening.do(command)
    await round_trip(evening, "fleet", "Mouette")
    await close(evening)


async def test_any_other_game(table):
    evening = await begin(table, "any")
    await make(evening, "Ruse 3, PV 9/9, Moral 5", "Ruse 1, PV 4/7")
    await evening.play("roll", dice="1d20 + Ruse >= 12; 2d6 dégâts", character="Zoé")
    await evening.refused("roll", dice="3d10 f1 t8")
    await evening.refused("roll", dice="2d6>=6")
    assert "4d6kh3" in (await evening.refused("roll", dice="4d6 meilleurs 3")).note.controls
    await evening.refused("roll", dice="2d6 + (")
    await evening.do("macro save", table.ann, name="hache", dice="1d20 + Ruse; 1d8")
    await evening.do("odds", table.ann, dice="hache")
    for rule in ("any", "half", "total"):
        await evening.play("call", roll="Ruse", target="12", rule=rule)
    call = (await evening.do("call", roll="Ruse", target="12")).card
    await evening.press(call, "Lancer", table.cy)
    await evening.press(call, "Lancer avec…", table.bo)
    await evening.press(call, "Lancer", table.ann)
    await evening.do("action deadline", action="5", after="demain 18h")
    await evening.refused("action deadline", action="5", after="vendredi 6")
    await evening.do("action save", name="Guet", action="5")
    order = await evening.play("call", roll="Ruse", rule="order", members="tous, Rat x2 (PV 3/3)")
    await evening.press(order, next(iter(order.controls)))
    await evening.do("party save", name="Bande", members="tous")
    await evening.do("counter change", amounts="PV -1d4, Écus +30", on="Zoé")
    await evening.refused("counter change", amounts="Moral -1", on="Zoé")
    await evening.refused("counter give", table.ann, amounts="Écus 99", to="Yves")
    await evening.do("counter give", table.ann, amounts="Écus 5", to="campagne")
    await evening.do("counter split", table.ann, amounts="Écus 11", to="tous")
    await evening.refused("counter refill", on="tous")
    await evening.do("counter show", on="tous")
    for command in ("macro list", "party list", "action list"):
        await evening.do(command, table.ann if command == "macro list" else None)
    for topic in TOPICS:
        await evening.do("help", topic=topic)
    await close(evening)


async def test_open_cards_are_french_after_an_import_on_an_english_server(table):
    evening = await begin(table, "zebra")
    await evening.do("sheet create", table.ann, name="Zoé", stats="Force 7")
    await evening.do("zebra cumulated", members="Zoé", mastery="Force", difficulty=12)
    await evening.do("call", roll="Force")
    data = await (await evening.do("campaign export")).note.file()
    other = await table.another_server()
    await other.gm.do("campaign import", file=("a.json", data))
    there = Evening(other)
    there.skip_earlier()
    await there.do("pending")
    for number in ("1", "2"):
        card = (await there.do("pending", action=number)).card
        assert "Confirmer" in card.controls
        await there.look_over(card)
    assert evening.english() | there.english() == {}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Cuisine Good 5", {"good"}),
        ("Annuler edit 32", {"edit"}),
        ("Nom,Strength,Notes", {"strength"}),
        ("Mouette : sunk", {"sunk"}),
        ("Essayez /sheet edit character:Zoé", set()),
    ],
)
def test_english_is_told_from_french(text, found):
    assert english_in(text) == found


async def test_english_is_found_in_messages_buttons_forms_and_files(table):
    evening = Evening(table)
    await evening.do("sheet create", table.ann, name="Zoé", stats="Force 7")
    assert {"sheet", "strength", "Edit…"} <= evening.english().keys()
    for command, word in (("sheet edit", "anything"), ("sheet template", "nimbleness")):
        evening.texts.clear()
        await evening.do(command, table.ann)
        assert word in evening.english()
