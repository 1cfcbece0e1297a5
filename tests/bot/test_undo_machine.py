"""Any play, in two servers: neither sees the other, and undoing it all gives back the start."""

import asyncio
import json
import tempfile
from collections import Counter
from contextlib import AsyncExitStack
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from bot.core.actions.kind import kinds
from tests.support.campaign import AT_ONCE, CARDS, play_every_game
from tests.support.games import REGISTRY
from tests.support.table import posts, seated

TAGS = ("North", "South")
SERVERS = st.sampled_from([0, 1])
PLAYED = Counter()


class Play(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.runner, self.stack = asyncio.Runner(), AsyncExitStack()
        self.runner.run(self.set_up())

    async def set_up(self):
        folder = Path(self.stack.enter_context(tempfile.TemporaryDirectory()))
        first = await self.stack.enter_async_context(seated(folder / "muster.db"))
        self.tables = [first, await first.another_server()]
        for table, tag in zip(self.tables, TAGS, strict=True):
            await play_every_game(table, tag)
        self.start = [self.things(server) for server in (0, 1)]
        self.first_entry = max(self.standing(0)) + 2

    def things(self, server):
        query = "SELECT id, body FROM things WHERE campaign = ? AND NOT gone"
        return {key: json.loads(body) for key, body in self.tables[0].sql(query, server + 1)}

    def standing(self, server):
        query = "SELECT id FROM journal WHERE campaign = ? AND NOT undone ORDER BY id"
        return [key for (key,) in self.tables[0].sql(query, server + 1)]

    def label(self, server, entry):
        return self.tables[0].labels(server + 1)[entry]

    def do(self, server, command, **options):
        other = self.things(1 - server), self.standing(1 - server)
        answer = self.runner.run(self.tables[server].gm.do(command, **options))
        assert "on my side" not in answer
        assert (self.things(1 - server), self.standing(1 - server)) == other
        return answer

    @rule(server=SERVERS, card=st.sampled_from(CARDS), now=st.booleans(), secret=st.booleans())
    def open_a_card(self, server, card, now, secret):
        self.do(server, card[0], now=now, secret=secret, **card[1])

    @rule(server=SERVERS, command=st.sampled_from(AT_ONCE))
    def act_at_once(self, server, command):
        answer = self.do(server, command[0], **command[1])
        if "would lose their stand-ins" in answer:
            self.runner.run(self.tables[server].gm.press(answer, "End the scene"))

    @rule(server=SERVERS, number=st.integers(9, 14))
    def confirm(self, server, number):
        self.do(server, "confirm", action=str(number))

    @rule(server=SERVERS, pick=st.integers(0, 50))
    def undo_back(self, server, pick):
        if later := [each for each in self.standing(server) if each >= self.first_entry]:
            answer = self.do(server, "undo", action=self.label(server, later[pick % len(later)]))
            for label in answer.note.controls:
                self.runner.run(self.tables[server].gm.press(answer, label))

    def teardown(self):
        try:
            for server, table in enumerate(self.tables):
                for entry in reversed(
                    [it for it in self.standing(server) if it >= self.first_entry]
                ):
                    assert "Undone" in self.do(server, "undo", action=self.label(server, entry))
                assert self.things(server) == self.start[server]
                assert not any(TAGS[1 - server] in post for post in posts(table.channel))
            query = "SELECT json_extract(body, '$.play.kind') FROM journal WHERE id >= ? AND action"
            PLAYED.update(kind for (kind,) in table.sql(query, self.first_entry))
        finally:
            self.runner.run(self.stack.aclose())
            self.runner.close()


BY_A_BUTTON = {"call.late", "applying"}


def test_undoing_everything_gives_back_the_start():
    every_kind = Play()
    for card in CARDS:
        every_kind.open_a_card(0, card, now=True, secret=False)
    for command in [
        ("fleet ship", {"fleet": "Convoy", "ship": "Cog 2", "state": "lost"}),
        *AT_ONCE,
    ]:
        every_kind.act_at_once(0, command)
    every_kind.teardown()
    assert PLAYED.keys() == kinds(REGISTRY).keys() - BY_A_BUTTON

    run_state_machine_as_test(Play, settings=settings(max_examples=10, stateful_step_count=40))
