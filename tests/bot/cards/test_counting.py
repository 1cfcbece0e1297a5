"""Whoever a list has no room for is counted as people, and not as its rows."""

from bot.cards import text
from bot.cards.phrases import roll_call
from bot.model.reply import Message
from bot.model.report import Line

SAILORS = {f"Sailor {number}": "Sailor" for number in range(1, 6)}


def test_a_squad_past_the_end_of_a_list_counts_as_its_members():
    names = ["Ann", "Bo", "Cy", *SAILORS]
    assert roll_call(names, SAILORS, most=3) == "Ann, Bo, Cy and 5 more"
    assert roll_call(names, SAILORS, most=2, joint="or") == "Ann, Bo or 6 more"
    assert roll_call(names, SAILORS, most=4) == "Ann, Bo, Cy and Sailor ×5"


def test_rows_that_do_not_fit_are_counted_as_their_people():
    rows = [Line("Ann"), Line("Bo", "hits"), Line("Bo", "is hit"), Line("Sailor ×5 (+1 to +3)")]
    assert "and 6 more." in text.fitted(Message(rows), 1000, most=1)


async def test_a_long_card_counts_the_members_that_it_leaves_out(crew):
    members = ", ".join(
        f"Crew{letter}{other} x2 (Strength 5)" for letter in "abcde" for other in "abcdefghi"
    )
    card = await crew.gm.opens("zebra cumulated", members=members, mastery="Strength")
    assert f"and {90 - 2 * card.text.count('×2')} more." in card
