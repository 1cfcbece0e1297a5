"""Random play of all four games on the loopback Discord, and the audit that must pass after it."""

import asyncio
import re
from collections import defaultdict
from contextlib import suppress
from functools import cache

from bot.core.actions import card as cards
from bot.core.actions.kind import kinds
from bot.discord_io import embeds
from bot.model.action import Action
from bot.model.entry import Entry
from bot.model.thing import Thing
from tests.support.games import REGISTRY, needs
from tests.support.loopback.server import GUILD, text_of

GM, PLAYER = 1, 100
CREW = "Ann, Sailor x6 (Strength 5, Nerve 5, Cleverness 5, Skulls 10)"
SET_UP = [
    (
        PLAYER,
        "sheet create",
        {"name": "Ann", "stats": "Strength 7, Nerve 6, Cleverness 6, Constitution 10"},
    ),
    (GM, "sheet create", {"name": "Scout", "system": "bind", "stats": "Wits 1"}),
    (GM, "sheet create", {"name": "Ada", "system": "synergy", "stats": "Cooking Good 5"}),
    (GM, "sheet create", {"name": "Bo", "system": "synergy", "stats": "Cooking Average 3"}),
    (GM, "synergy form", {"name": "Kitchen", "skill": "Cooking", "assist": "Ada, Bo"}),
    (GM, "synergy levels", {"group": "Kitchen", "character": "Bo", "assist": 999}),
    (GM, "zone set", {"name": "Strait", "rating": 20}),
    (GM, "fleet create", {"name": "Convoy", "admiral": "8", "ships": "Gull, Cog x40 (9)"}),
]
CARDS = [
    (
        "zebra strategic",
        {"leader": "Ann", "members": CREW, "mastery": "Strength", "fame_multiplier": 1},
    ),
    (
        "zebra melee",
        {"members": "Rat x3 (Skulls 10)", "opponents": "Cat x3 (Skulls 10)", "mastery": "10"},
    ),
    ("bind team", {"score": "Wits", "members": "Scout"}),
    ("synergy act", {"group": "Kitchen", "dl": 3}),
    ("seas sail", {"fleet": "Convoy", "route": "Strait, Strait"}),
]
_HEADING = re.compile(r"[\w ]+ #(\d+)\b")


class Play:
    """Plays in one server, and notes every result that the bot ever shows there."""

    def __init__(self, host, random, guild=GUILD):
        self.host, self.discord, self.random, self.guild = host, host.discord, random, guild
        self.shown = defaultdict(set)
        self._left, self._audited = {}, 0
        earlier = self.discord.watch
        self.discord.watch = lambda message: (earlier and earlier(message), self._note(message))

    async def set_up(self):
        needs()
        for user, command, options in SET_UP:
            asked = await self.discord.slash(user, command, self.guild, **options)
            assert "⚠️" not in asked.text, asked.text

    async def turn(self):
        """Open a card, and have it confirmed in one of the four ways."""
        command, options = self.random.choice(CARDS)
        how = self.random.choice(["now", "reaction", "button", "command"])
        asked = await self.discord.slash(GM, command, self.guild, now=how == "now", **options)
        await _answered(asked)
        card = next((it for it in asked.posts if "Waiting for" in text_of(it)), None)
        if card and how == "reaction":
            await self.discord.react(GM, card)
        elif card and how == "button":
            await _answered(await self.discord.press(GM, card, "Confirm"))
        elif card:
            number = _HEADING.match(text_of(card))[1]
            await _answered(await self.discord.slash(GM, "confirm", self.guild, action=number))

    async def forever(self):
        while True:
            await self.turn()

    def audit(self):
        """Each action is applied whole or not at all, and each result that was shown is stored."""
        stored = self.results()
        confirmed = {
            number
            for number, state in self._rows("number, state FROM actions")
            if state == "confirmed"
        }
        assert confirmed == stored.keys()
        for number, texts in self.shown.items():
            assert texts == {stored[number]}

        left = self._left
        for key, body in self._rows(
            "id, body FROM journal", f"AND id > {self._audited} ORDER BY id"
        ):
            self._audited = key
            for effect in Entry.model_validate_json(body).effects:
                assert (
                    effect.makes
                    or left.get((effect.thing, effect.path), effect.before) == effect.before
                )
                for size in range(len(effect.path)):
                    left.pop((effect.thing, effect.path[:size]), None)
                left[effect.thing, effect.path] = effect.after
        things = {
            key: self._state(tag, body)
            for key, tag, body in self._rows("id, tag, body FROM things")
        }
        for (thing, path), after in left.items():
            value = things[thing]
            for step in path:
                value = value[step]
            assert value == after

    async def all_drawn(self):
        """Wait until every stored result has been shown, and every card shows what is stored."""
        await self.discord.until(self._drawn_and_right, 90)

    def _drawn_and_right(self):
        with self.host.snapshot():
            if self._rows("1 FROM actions", "AND shown < revision"):
                return False
            self._check_cards()
        return True

    def _check_cards(self):
        self.audit()
        assert self.shown.keys() == self.results().keys()
        for number, message, stranded in self._rows("number, message, stranded FROM actions"):
            text = text_of(self.discord.messages[str(message)])
            assert not stranded
            assert text == self._results.get(number, text)
            assert ("Waiting for" in text or "Changed:" in text) == (number not in self._results)

    def results(self):
        """The card of each stored result, by number."""
        actions = dict(self._rows("number, body FROM actions"))
        rows = self._rows("action, body FROM journal", "AND action")
        self._results = {number: _card(actions[number], body) for number, body in rows}
        return self._results

    def _state(self, tag, body):
        return REGISTRY.types(Thing)[tag].model_validate_json(body).model_dump(mode="json")

    def _rows(self, what, more=""):
        campaign = "(SELECT id FROM campaigns WHERE guild = ?)"
        return self.host.sql(f"SELECT {what} WHERE campaign = {campaign} {more}", self.guild)

    def _note(self, message):
        text = text_of(message)
        if (
            int(message["channel_id"]) == self.guild + 1
            and message["embeds"]
            and "Confirmed by" in text
        ):
            self.shown[int(_HEADING.match(text)[1])].add(text)


@cache
def _card(action, entry):
    action = Action.model_validate_json(action)
    note = cards.card(kinds(REGISTRY)[action.kind], action, Entry.model_validate_json(entry))
    [embed] = embeds.message(note, 0, embeds=True)["embeds"]
    return text_of({"content": "", "embeds": [embed.to_dict()]})


async def _answered(asked):
    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.shield(asked.first), 1)
