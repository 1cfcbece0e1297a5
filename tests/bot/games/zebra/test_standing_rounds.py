"""After any play, a campaign equals a fresh one in which only its standing rounds were played.

The test keeps its own account of what stands: for each round, the commands that went into it and
its dice. It gives those to a fresh campaign, where nothing is ever undone.
"""

import json
import random
import re
from dataclasses import dataclass, field

import pytest

from tests.bot.games.zebra.test_battle import latest
from tests.bot.games.zebra.test_rounds import confirm, correction
from tests.support.table import Post

STATS = "Dexterity 5, Strength 5, Nimbleness 5, Constitution 4"
FIRST_SIDE, SECOND_SIDE, RESERVES = ["Ann", "Bo"], ["Gus", "Hal"], ["Ida", "Jo", "Kit"]


@dataclass
class Played:
    card: Post
    commands: list = field(default_factory=list)
    dice: str = ""


class Game:
    def __init__(self, table, kind):
        self.table, self.kind = table, kind

    async def start(self):
        for name in FIRST_SIDE + SECOND_SIDE + RESERVES:
            await self.table.sheet(name, STATS)
        sides = {"members": ", ".join(FIRST_SIDE), "opponents": ", ".join(SECOND_SIDE)}
        more = {"weapon": "Dagger"} if self.kind == "battle start" else {"first_to": 3}
        return await self.table.gm.opens(self.kind, mastery="Dexterity", **sides, **more)

    async def give(self, card, command):
        """Do something on a card, and say whether it was taken."""
        gm, (verb, who, what) = self.table.gm, command
        if verb == "join":
            answer = await gm.adjust(card, "Members by name…", **{what: who})
        elif verb == "mastery":
            answer = await gm.adjust(card, "Numbers…", opponent_mastery=what)
        else:
            menu = await gm.manage(card, "Moves…")
            if who not in [
                choice["label"] for choice in menu.note.controls["Fighters…"]["options"]
            ]:
                return False
            panel = await gm.choose(menu, "Fighters…", who)
            answer = await (
                gm.choose(panel, "Weapon…", what) if verb == "arm" else gm.press(panel, what)
            )
        return not answer.text.startswith("⚠️")

    def rows(self, query):
        campaign = "(SELECT id FROM campaigns WHERE guild = ?)"
        return self.table.sql(query.format(here=f"campaign = {campaign}"), self.table.guild.id)

    def dice(self):
        [(rolls,)] = self.rows(
            """SELECT json_extract(body, '$.play.rolls') FROM journal
               WHERE {here} ORDER BY id DESC LIMIT 1"""
        )
        return " ".join(str(face) for *_, faces in json.loads(rolls) for face in faces)

    def state(self):
        """Every sheet, the series without the numbers of its actions, and what each round said."""
        things = [
            json.loads(body)
            for (body,) in self.rows("SELECT body FROM things WHERE {here} AND id AND NOT gone")
        ]
        for thing in things:
            if thing.pop("last", None):
                del thing["name"]
        results = self.rows(
            """SELECT json_extract(body, '$.play.result') FROM journal
               WHERE {here} AND action AND NOT undone ORDER BY id"""
        )
        cards = self.rows(
            "SELECT json_extract(body, '$.stage') FROM actions WHERE {here} AND state = 'open'"
        )
        return things, results, cards


def any_command(chance, kind, reserves):
    if reserves and chance.random() < 0.3:
        return "join", reserves.pop(), chance.choice(["members", "opponents"])
    if kind == "zebra contest":
        return "mastery", "", f"Dexterity + {chance.randint(1, 7)}"
    who = chance.choice(FIRST_SIDE + SECOND_SIDE)
    return chance.choice([("move", who, "Flee"), ("move", who, "Wait"), ("arm", who, "Sabre")])


async def play_at_random(game, chance):
    """Give the rounds that stand in the end."""
    table, reserves = game.table, list(RESERVES)
    standing, replayable, waiting = [], [], Played(await game.start())

    def is_open():
        return "Confirm" in waiting.card.controls

    for _ in range(16):
        step = chance.choice(["round"] * 4 + ["change"] * 3 + ["undo", "correct", "correct"])
        if replayable and is_open() and chance.random() < 0.7:
            old = replayable.pop(0)
            card = await correction(table, old.card)
            rest = waiting.commands[len(old.commands) :]
            waiting = Played(await confirm(table, card), rest)
            standing.append(Played(card, old.commands, game.dice()))
        elif step == "round" and is_open():
            played, waiting = waiting, Played(await confirm(table, waiting.card))
            standing.append(Played(played.card, played.commands, game.dice()))
            replayable = []
        elif step == "change" and is_open():
            command = any_command(chance, game.kind, reserves)
            if await game.give(waiting.card, command):
                waiting.commands.append(command)
        elif step in {"undo", "correct"} and standing:
            place = chance.randrange(len(standing))
            standing, (first, *later) = standing[:place], standing[place:]
            left = [command for played in (*later, waiting) for command in played.commands]
            if step == "undo":
                answer = await table.gm.manage(first.card, "Undo")
                if later:
                    await table.gm.press(answer, f"Undo all {len(later) + 1}")
                waiting, replayable = Played(latest(table), first.commands + left), [first, *later]
            else:
                card, command = (
                    await correction(table, first.card),
                    any_command(chance, game.kind, reserves),
                )
                added = [command] if await game.give(card, command) else []
                waiting, replayable = Played(await confirm(table, card), left), later
                standing.append(Played(card, first.commands + added, game.dice()))
        if not is_open():
            replayable = []
    return standing


@pytest.mark.parametrize("kind", ["battle start", "zebra contest"])
@pytest.mark.parametrize("seed", range(3))
async def test_only_the_standing_rounds_count(table, kind, seed):
    table.chance.seed(seed)
    game = Game(table, kind)
    standing = await play_at_random(game, random.Random(seed))

    fresh = Game(await table.another_server(), kind)
    card = await fresh.start()
    for played in standing:
        for command in played.commands:
            await fresh.give(card, command)
        number = re.search(r"#(\d+)", card.text)[1]
        await fresh.table.gm.do("confirm", action=number, rolled=played.dice or None)
        assert "Confirmed" in card
        card = latest(fresh.table)
    assert game.state() == fresh.state()
