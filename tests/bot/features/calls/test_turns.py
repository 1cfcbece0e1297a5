"""The turn belongs to a member and the round to the order."""

import random
import re

import pytest

from tests.support.orders import Order
from tests.support.releases import FIXTURES, imported, reopened


async def fight(table, members, rolled, gm=None):
    options = {"roll": "1d20", "rule": "order", "now": True}
    return Order(await (gm or table.gm).opens("call", members=members, rolled=rolled, **options))


async def remove(table, card, name):
    await table.gm.choose(await table.gm.manage(card, "Members…"), "Remove…", name)


async def add(table, card, typed):
    form = await table.gm.press(await table.gm.manage(card, "Members…"), "Add by name…")
    return await table.gm.fill(form, members=typed)


async def delete(table, name):
    answer = await table.gm.do("sheet delete", character=name)
    if buttons := [label for label in answer.note.controls if label.startswith("Delete")]:
        await table.gm.press(answer, *buttons)


async def test_a_turn_that_has_passed_on_stays_there(party):
    card = await fight(party, "Ann, Bo", "15 10")
    await party.gm.press(card, "Next")
    await remove(party, card, "Bo")
    party.dice(3)
    assert "Cy goes after Ann" in await party.cy.press(card, "Join")
    assert "Round 2: Ann" in card


async def test_a_faster_latecomer_waits_for_the_next_round(party):
    card = await fight(party, "Ann, Bo", "15 10")
    party.dice(19)
    assert "Cy goes before Ann, at the top of a round" in await party.cy.press(card, "Join")
    for turn in ("Round 1: Ann", "Round 1: Bo", "Round 2: Cy"):
        assert turn in card
        await party.gm.press(card, "Next")


async def test_whoever_was_removed_on_their_turn_comes_back_without_it(party):
    card = await fight(party, "Ann, Bo, Cy", "15 10 5")
    await party.gm.press(card, "Next")
    await remove(party, card, "Bo")
    assert "Bo goes after Ann" in await party.bo.press(card, "Join")
    assert "Round 1: Cy\nAnn\nBo\nCy\n" in card


@pytest.mark.parametrize("health", ["HP", "pv", "Hit points"])
async def test_an_npc_who_is_down_is_passed_over(party, health):
    await party.ann.do("counter change", amounts="HP 0/9")
    members = f"Rat ({health} 0/7), Ann, Orc ({health} 0/7), Imp (Stress 0/9, HP 1/1)"
    card = await fight(party, members, "20 15 10 5")
    for turn in ("Round 1: Ann", "Round 1: Imp", "Round 2: Ann"):
        assert turn in card
        await party.gm.press(card, "Next")
    await party.gm.do("counter change", amounts=f"{health} +1", on="Orc")
    await party.gm.press(card, "Back")
    assert "Round 2: Orc" in card


async def test_a_correction_keeps_the_round_and_the_turn(party):
    card = await fight(party, "Ann, Bo, Cy", "15 10 5")
    for _ in range(4):
        await party.gm.press(card, "Next")
    fixed = (await party.gm.manage(card, "Correct")).card
    await party.gm.adjust(fixed, "Roll…", roll="1d20 - 3 * Stealth")
    await party.gm.react(fixed)
    assert "Round 2: Bo\nCy\nBo\nAnn" in fixed


async def test_an_order_ends_with_its_scene_and_comes_back_with_it(party):
    card = await fight(party, "Ann, Orc (HP 7/7), Bo", "15 10 5")
    await party.gm.press(card, "Next")
    stale = await party.gm.manage(card, "Members…")
    await party.gm.do("scene end")
    assert "Ended with its scene, in round 1" in card
    assert "Next" not in card.controls
    await party.refuses(party.gm.choose(stale, "Remove…", "Ann"), "ended with its scene")
    await party.gm.press(await party.gm.do("counter show", on="Ann"), "Post as a board")
    await party.restart()
    await party.gm.do("undo", action="2")
    assert "Round 1: Orc" in card
    await party.gm.do("counter change", amounts="HP -1", on="Orc")
    assert "Orc hurt" in card


async def test_only_its_own_scene_ends_an_order(party):
    away = party.gm.within(party.guild.create_text_channel("away"))
    await away.do("scene start")
    here, there = await fight(party, "Ann", "5"), await fight(party, "Bo", "5", away)
    await party.gm.do("scene end")
    assert ("Ended" in here, "Ended" in there) == (True, False)
    await away.do("scene end")
    assert "Ended" in there


def revisions(table):
    return dict(table.sql("SELECT number, revision FROM actions"))


async def test_old_fights_are_left_alone_and_take_no_boards_place(party, monkeypatch):
    monkeypatch.setattr("bot.core.live.MOST", 3)
    await party.ann.do("counter change", amounts="HP 9/9")
    board = (
        await party.gm.press(await party.gm.do("counter show", on="Ann"), "Post as a board")
    ).card
    for _ in range(5):
        await fight(party, "Ann", "5")
        await party.gm.do("scene end")
    card, before = await fight(party, "Ann", "5"), revisions(party)
    await party.ann.do("counter change", amounts="HP -1")
    assert [number for number, _ in revisions(party).items() - before.items()] == [11]
    assert "8/9" in card
    assert "8/9" in board


async def test_the_newest_is_drawn_first_and_one_that_is_let_go_says_so(party, monkeypatch):
    monkeypatch.setattr("bot.core.live.MOST", 3)
    await party.ann.do("counter change", amounts="HP 9/9")
    board = (
        await party.gm.press(await party.gm.do("counter show", on="Ann"), "Post as a board")
    ).card
    oldest, *cards = [await fight(party, "Ann", "5") for _ in range(4)]
    assert all("no longer kept current" in post for post in (board, oldest))
    assert "stays current" not in board

    publisher, drawn = party.env.bot.dispatcher.publisher, []
    show = publisher.show

    def noting(address, **options):
        drawn.append(address.number)
        return show(address, **options)

    monkeypatch.setattr(publisher, "show", noting)
    await party.ann.do("counter change", amounts="HP -1")
    assert drawn == [4, 3, 2]
    monkeypatch.setattr(publisher, "show", show)
    assert all("9/9" in post for post in (board, oldest))

    await party.gm.press(oldest, "Next")
    assert "8/9" in oldest
    assert ["no longer" in card for card in (oldest, *cards)] == [False, True, False, False]


@pytest.mark.parametrize("opened", [reopened, imported])
async def test_an_order_that_a_release_stored_ends_with_its_own_scene(tmp_path, opened):
    async with opened(FIXTURES / "2-evening", tmp_path) as table:
        gm = table.gm.within(table.guild.create_text_channel("away"))
        card = (await gm.manage(await gm.do("history", action="2"), "Post it here")).card
        if opened is imported:
            await gm.do("counter change", amounts="HP -1", on="Ann")
        asked = await gm.choose(await gm.do("scene show"), "End another scene…", "The hold")
        await gm.press(asked, "End the scene")
        assert "Ended with its scene" in card
        await gm.do("undo", action=list(table.labels().values())[-1])
        assert "Round 1: Bo" in card


async def test_a_stored_turn_of_someone_who_has_left_is_where_the_card_showed_it(party):
    card = await fight(party, "Ann, Bo", "15 10")
    await party.gm.press(card, "Next")
    await remove(party, card, "Bo")
    party.sql(
        "UPDATE things SET body = json_set(body, '$.round', 1, '$.turn', 2) WHERE tag = 'order'"
    )
    party.dice(3)
    await party.cy.press(card, "Join")
    assert "Round 2: Ann" in card


class Seen:
    """An order as its card shows it."""

    def __init__(self, card, faces):
        number, self.turn = re.search(r"Round (\d+): (\w+)", card.text).groups()
        self.round = int(number)
        rows = re.findall(r"(?m)^(\w+)(?: hurt)?( down)?$", card.text)
        self.totals = {name: faces[name] for name, _ in rows}
        assert list(self.totals.values()) == sorted(self.totals.values(), reverse=True)
        self.down = {name for name, down in rows if down}

    def after(self, total, number, step):
        """The round and the turn one step from a total, by counting down or up through the d20."""
        able = {total: name for name, total in self.totals.items() if name not in self.down}
        while True:
            total -= step
            if not 1 <= total <= 20:
                total, number = (20 if step > 0 else 1), number + step
            if total in able:
                return number, able[total]


@pytest.mark.parametrize("seed", range(4))
async def test_only_next_back_or_leaving_moves_the_turn(party, seed):
    chance, gm = random.Random(seed), party.gm
    npcs = ["Elk", "Fox", "Gnu", "Hog"]
    for name in npcs:
        await party.sheet(name, "HP 2/2")
    # Dee never leaves, so that there is always a turn to see.
    others = ["Ann", "Bo", "Cy", *npcs]
    faces = dict(zip(["Dee", *others], chance.sample(range(1, 21), 8), strict=True))
    first = ["Dee", "Ann", "Elk"]
    card = await fight(party, ", ".join(first), " ".join(str(faces[name]) for name in first))
    start, left_on_turn = len(party.labels()), 0

    for _ in range(70):
        was, step = Seen(card, faces), 0
        name = was.turn if was.turn != "Dee" and chance.random() < 0.5 else chance.choice(others)
        move = chance.choice(
            ["next", "back", "add", "add", "add", "remove", "hp", "delete", "undo", "undo"]
        )
        if move == "next":
            step = 1
            await gm.press(card, "Next")
        elif move == "back" and was.after(faces[was.turn], was.round, -1)[0] >= 1:
            step = -1
            await gm.press(card, "Back")
        elif move == "add":
            party.dice(faces[name := chance.choice(others)])
            await add(party, card, name)
            party.chance.faces.clear()
        elif move == "remove" and name in was.totals:
            await remove(party, card, name)
        elif move == "hp" and name in npcs:
            await gm.do("counter change", amounts=chance.choice(["HP -2", "HP +1"]), on=name)
        elif move == "delete" and name in was.totals:
            await delete(party, name)
        elif move == "undo" and (labels := list(party.labels().values())[start:]):
            await gm.do("undo", action=chance.choice(labels[-3:]))

        now = Seen(card, faces)
        if was.turn not in now.totals:
            step, left_on_turn = 1, left_on_turn + 1
        expected = now.after(faces[was.turn], was.round, step) if step else (was.round, was.turn)
        assert (now.round, now.turn) == expected, (move, name, card)
    assert left_on_turn
