"""Where every command, press and reaction is taken: one transaction, then one answer."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import Protocol, cast

import discord

from bot.core import campaigns as table
from bot.core.actions import changes
from bot.discord_io import callers, permissions
from bot.discord_io.deferring import Arrivals
from bot.discord_io.failures import FAILURES
from bot.discord_io.publisher import Publisher
from bot.discord_io.replies import Answer, Responder, warning
from bot.model.action import Address, Location
from bot.model.campaign import Caller, Campaign
from bot.model.reply import Message, Reply, ShowCard
from bot.model.report import Line, Tag
from bot.store import campaigns
from bot.store.database import Database, Transaction
from bot.store.request import Request
from rules.dice import Chance
from rules.errors import Refusal

log = logging.getLogger(__name__)

Work = Callable[[Request], Awaitable[Reply]]
Job = Callable[[Caller], Awaitable[Answer]]

_responder: ContextVar[Responder] = ContextVar("replier")


class Dispatcher:
    """Joins the store to Discord."""

    def __init__(self, client: discord.Client, database: Database, chance: Chance) -> None:
        self.client = client
        self.database = database
        self.chance = chance
        self.publisher = Publisher(client, database)
        self.arrivals = Arrivals()
        self.closing = False
        self.uploading = asyncio.Lock()
        self._tracked: set[asyncio.Task[object]] = set()

    @staticmethod
    def of(interaction: discord.Interaction) -> "Dispatcher":
        return cast("_HasDispatcher", interaction.client).dispatcher

    @asynccontextmanager
    async def request(self, caller: Caller, campaign: int | None = None) -> AsyncIterator[Request]:
        """A turn with a campaign: the one given, or else the one where the caller is.

        Once it is committed, the cards that it has changed are drawn in the background.
        """
        async with self._turn(caller, campaign) as request:
            yield request
        self._draw(request)

    @asynccontextmanager
    async def reading(self, caller: Caller) -> AsyncIterator[Request]:
        """A look at the campaign where the caller is. It waits for nobody, and must not write."""
        async with self.database.transaction() as tx:
            yield self.within(tx, await campaigns.here(tx, caller) or table.DEFAULT, caller)
            assert not tx.has_written

    def within(self, tx: Transaction, campaign: Campaign, caller: Caller) -> Request:
        """A scope in a transaction that is already open."""
        return Request(tx, campaign, caller, self.now(), self.chance)

    def now(self) -> int:
        return int(discord.utils.utcnow().timestamp())

    def itself(self, address: Address, place: Location) -> Caller:
        """The caller of what nobody asked for."""
        return Caller(address.guild, place.channel, place.channel, None, user=0, name="Muster")

    async def run(self, caller: Caller, work: Work, campaign: int | None = None) -> Answer:
        """Do some work in a turn of its own, and commit it."""
        async with self._turn(caller, campaign) as request:
            reply = await work(request)
            if (responder := _responder.get(None)) and responder.expired:
                raise Refusal("Discord stopped waiting for me, so nothing was done.")
        # The reply's own card is drawn as the answer.
        self._draw(request, apart_from=reply.number if isinstance(reply, ShowCard) else None)
        return Answer(reply, request.campaign.id)

    async def read(self, caller: Caller, work: Work) -> Answer:
        """The same for work that writes nothing, and so need not wait for the server's turn."""
        async with self.reading(caller) as request:
            if request.campaign is not table.DEFAULT:
                return Answer(await work(request), request.campaign.id)
        return await self.run(caller, work)

    async def answer(
        self, interaction: discord.Interaction, job: Job, card: Address | None = None
    ) -> None:
        """Do a job for whoever asked, and send its answer. This is the one handler of errors."""
        with self.tracked(), Responder(interaction, self.publisher, card) as responder:
            if self.arrivals.doubtful(interaction):
                if not await responder.in_time():
                    log.info("Interaction %d had expired, so nothing was done", interaction.id)
                    return
                self.arrivals.answered(interaction)
            _responder.set(responder)
            try:
                if self.closing:
                    raise Refusal("I am restarting, so nothing was done. Try again in a minute.")
                answer = _uninvited(interaction) or await job(callers.of_interaction(interaction))
            except Refusal as refusal:
                answer = warning(str(refusal))
            except Exception:  # noqa: BLE001
                answer = warning(f"Nothing was changed. {apology()}")
            try:
                await responder.send(answer)
            except FAILURES as failure:
                log.warning("Could not answer interaction %d: %r", interaction.id, failure)
            except Exception:  # noqa: BLE001
                await responder.send(warning(f"I could not show the outcome. {apology()}"))

    def start(self, job: Coroutine[None, None, object]) -> None:
        """Run a job in the background, as work in hand."""

        async def logged() -> None:
            try:
                await job
            except Exception:
                log.exception("A background job failed")

        task = asyncio.create_task(logged())
        self._tracked.add(task)
        task.add_done_callback(self._tracked.discard)

    @contextmanager
    def tracked(self) -> Iterator[None]:
        """Mark the current task as work that `finish` waits for."""
        task = asyncio.current_task()
        assert task
        self._tracked.add(task)
        try:
            yield
        finally:
            self._tracked.discard(task)

    async def finish(self, patience: float) -> None:
        """Take no more work, and wait for what is in hand."""
        self.closing = True
        try:
            async with asyncio.timeout(patience):
                while self._tracked:
                    await asyncio.wait(self._tracked, timeout=0.1)
        except TimeoutError:
            log.warning("Stopping with cards undrawn. They are drawn at the next start.")
            for task in self._tracked:
                task.cancel()

    @asynccontextmanager
    async def _turn(self, caller: Caller, campaign: int | None) -> AsyncIterator[Request]:
        async with self.database.transaction(caller.guild) as tx:
            request = self.within(tx, await table.of(tx, caller, campaign), caller)
            yield request
            await changes.follow(request)

    def _draw(self, request: Request, apart_from: int | None = None) -> None:
        for number in request.redraw - {apart_from}:
            self.start(
                self.publisher.show(Address(request.caller.guild, request.campaign.id, number))
            )


def _uninvited(interaction: discord.Interaction) -> Answer | None:
    """What to say in a server that has the commands, or a user's, but not the bot itself."""
    if not interaction.guild_id or interaction.client.get_guild(interaction.guild_id):
        return None
    why = "⚠️ I am not a member of this server, so I cannot play here. An admin can add me:"
    invite = Tag("invite", (interaction.application_id, permissions.INVITE.value))
    return Answer(Message([Line(text=why, tags=(invite,))]), apart=True)


class _HasDispatcher(Protocol):
    dispatcher: Dispatcher


def apology() -> str:
    """Log the exception being handled, and give the user its reference."""
    reference = secrets.token_hex(4)
    log.exception("Unexpected error, reference %s", reference)  # noqa: LOG004
    return f"Something went wrong on my side. Whoever hosts me can look up {reference} in the log."
