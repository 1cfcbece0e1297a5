"""Forms instead of syntax."""


async def test_a_new_sheets_form_has_the_games_stat_names(table):
    form = await table.ann.do("sheet create", name="Ann")
    stats = form.form["stats"]
    assert stats.startswith("Strength: \nNimbleness: \nNerve: ")
    filled = stats.replace("Strength: ", "Strength: 7") + "\nSailing: 3"
    answer = await table.ann.fill(form, stats=filled, notes="Owes Bo\nthree doubloons")
    assert "Strength 7\n\nSailing 3" in answer
    assert "Owes Bo\nthree doubloons" in answer


async def test_edit_replaces_the_stats_and_keeps_the_rest(crew):
    await crew.gm.do("sheet set", character="Berthomeu", stats="Fame 5")
    form = await crew.ann.do("sheet edit")
    assert "Strength: 5\nNimbleness: \nNerve: 6" in form.form["stats"]
    assert "Nothing changed" in await crew.ann.fill(form)
    await crew.ann.fill(await crew.ann.do("sheet edit"), name="Bertha", stats="Look: 9")
    assert "Bertha\nLook 9\n\nFame 5" in await crew.shown("Bertha")


async def test_a_refused_form_gives_back_what_was_typed_even_after_a_restart(table):
    typed = {"name": "Ann", "stats": "Strength: 70\nNerve: 6", "notes": "A *long* story"}
    form = await table.ann.do("sheet create", name="A")
    refused = await table.refuses(table.ann.fill(form, typed), "from 1 to 10, not 70")
    assert "Strength: 70 / Nerve: 6" in refused
    await table.restart()
    again = await table.ann.press(refused, "Try again")
    assert again.form == typed
    assert "New sheet: Ann" in await table.ann.fill(again, stats="Strength: 7")


async def test_join_with_no_sheet_asks_for_just_what_the_card_needs(crew):
    card = await crew.cy.opens("zebra strategic", mastery="Dexterity + Command")
    dee = crew.person("dee")
    form = await dee.reach(card, "Join")
    assert list(form.form) == [":name", "Cleverness", "Nerve", "Dexterity", "Command"]
    await dee.fill(form, {":name": "Dee"}, Cleverness="7", Nerve="5", Dexterity="4")
    assert "coordination 12 · Mastery 4" in await dee.press(card, "Details")


async def test_more_stats_than_a_form_has_boxes_share_one(crew):
    card = await crew.gm.opens("zebra coordinated", mastery="Look + Power + Strength")
    dee = crew.person("dee")
    form = await dee.reach(card, "Join")
    await dee.fill(form, {":name": "Dee", ":stats": form.form[":stats"].replace(": ", ": 2")})
    assert "coordination 10 · Mastery 6" in await dee.press(card, "Details")


async def test_join_with_a_stat_missing_asks_for_that_alone(crew):
    card = await crew.ann.opens("zebra coordinated")
    form = await crew.cy.reach(card, "Join")
    assert list(form.form) == ["Cleverness"]
    refused = await crew.refuses(crew.cy.fill(form, Cleverness="0"), "from 1 to 10")
    await crew.cy.fill(await crew.cy.press(refused, "Try again"), Cleverness="9")
    assert "Brilliantine coordination 12" in card
    await crew.gm.react(card)
    assert "Confirmed" in card


async def test_a_stale_form_takes_back_nobodys_change_unasked(crew):
    stale = await crew.ann.do("sheet edit")
    await crew.gm.do("sheet set", character="Berthomeu", stats="Strength 9")
    refused = await crew.refuses(crew.ann.fill(stale, notes="Hi"), "form was open.*Strength: 9")
    again = await crew.ann.press(refused, "Try again")
    assert again.form["notes"] == "Hi"
    assert "Strength 9 → 5" in await crew.ann.fill(again)


async def test_a_gms_own_new_sheet_can_be_made_an_npc(table):
    made = await table.gm.do("sheet create", name="Ogre", stats="Strength 9")
    assert "Only GMs can read it" in await table.gm.press(made, "Make it an NPC")
    await table.refuses(table.ann.do("sheet show", character="Ogre"), "no character called")
