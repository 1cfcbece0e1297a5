from bot.games.any import AnySheet
from tests.support.game_files import take_on


def stored_file(table):
    return table.sql("SELECT json_extract(body, '$.game_file') FROM things WHERE id = 0")[0][0]


async def test_a_shipped_game_is_stored_whole_and_undone(table):
    await take_on(table, "blades")
    assert stored_file(table) == AnySheet.shipped()["blades"]
    await table.gm.do("undo", action="edit 1")
    assert stored_file(table) is None


async def test_a_gms_own_file_is_stored(table):
    text = AnySheet.shipped()["pbta"].replace("Powered by", "Épuisé par")
    await take_on(table, text=text)
    assert stored_file(table) == text
