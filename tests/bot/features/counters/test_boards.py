"""A board draws only what it shows, and their number has a limit."""

from itertools import product
from string import ascii_uppercase

from bot.features.counters.boards import MOST_BOARDS, MOST_FOR_A_PLAYER

REPLACE = "Take down the oldest, and post this"


async def post(person, on):
    return await person.press(await person.do("counter show", on=on), "Post as a board")


async def test_a_player_has_a_few_boards_and_may_replace_the_oldest(band):
    boards = [(await post(band.ann, "Ann")).card for _ in range(MOST_FOR_A_PLAYER)]
    asked = await post(band.ann, "Ann")
    assert f"A player may have {MOST_FOR_A_PLAYER} boards at most" in asked
    newest = (await band.ann.press(asked, REPLACE)).card
    await band.ann.do("counter change", amounts="HP -1")
    assert "This has been deleted" in boards[0]
    assert all("HP 19/20" in board for board in (*boards[1:], newest))


async def test_a_campaign_has_a_limit_too(band):
    for _ in range(MOST_BOARDS - 1):
        await post(band.gm, "Ann")
    refused = await post(band.ann, "Ann")
    assert f"A campaign may have {MOST_BOARDS} boards at most" in refused
    assert not refused.note.controls
    assert REPLACE in (await post(band.gm, "Ann")).note.controls


async def test_a_board_of_many_holds_no_more_than_it_shows(band):
    await band.gm.do("call", roll="d20", members="Rat x50 (Wits 1)", now=True)
    names = ["".join(letters) for letters in product(ascii_uppercase[:6], repeat=2)]
    await band.gm.do(
        "counter change", amounts=", ".join(f"{name}x 5/5" for name in names), on="Rat"
    )
    board = (await post(band.gm, "Rat")).card
    assert "Rat 39 AAx unhurt · ABx unhurt" in board
    assert "… and 11 more." in board
    [(size,)] = band.sql("SELECT max(length(body)) FROM live")
    assert size < 2 * 4096
