"""Where every command, press and reaction is taken: one transaction, then one answer."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Protocol, cast

import discord

from bot.actions import previews
from bot.campaign import table
from bot.model.action import Address, Place
from bot.model.campaign import Caller, Campaign
from bot.model.reply import Draw, Reply, say
from bot.store import campaigns
from bot.store.database import Database, Transaction
from bot.store.scope import Scope
from bot.ui import callers
from bot.ui.failures import FAILURES
from bot.ui.publisher import Publisher
from bot.ui.replies import Replier
from rules.dice import Chance
from rules.errors import Refusal

log = logging.getLogger(__name__)

Work = Callable[[Scope], Awaitable[Reply]]


class Desk:
    """Joins the store to Discord."""

    def __init__(self, client: discord.Client, database: Database, chance: Chance) -> None:
        self.client = client
        self.database = database
        self.chance = chance
        self.publisher = Publisher(client, database)
        self.closing = False
        self.uploading = asyncio.Lock()
        self._in_hand: set[asyncio.Task[object]] = set()

    @staticmethod
    def of(interaction: discord.Interaction) -> "Desk":
        return cast("_HasDesk", interaction.client).desk

    @asynccontextmanager
    async def scope(self, caller: Caller, campaign: int | None = None) -> AsyncIterator[Scope]:
        """A turn with a campaign: the one given, or else the one where the caller is.

        Once it is committed, the cards in its `redraw` are drawn in the background.
        """
        async with self.database.transaction(caller.guild) as tx:
            found = await table.of(tx, caller, campaign)
            scope = self.within(tx, found, caller)
            yield scope
            await previews.follow(scope)
        for number in scope.redraw:
            self.start(self.publisher.show(Address(caller.guild, found.id, number)))

    @asynccontextmanager
    async def reading(self, caller: Caller) -> AsyncIterator[Scope]:
        """A look at the campaign where the caller is. It waits for nobody, and must not write."""
        async with self.database.transaction() as tx:
            yield self.within(tx, await campaigns.here(tx, caller) or table.DEFAULT, caller)
            assert not tx.has_written

    def within(self, tx: Transaction, campaign: Campaign, caller: Caller) -> Scope:
        """A scope in a transaction that is already open."""
        return Scope(tx, campaign, caller, self.now(), self.chance)

    def now(self) -> int:
        return int(discord.utils.utcnow().timestamp())

    def itself(self, address: Address, place: Place) -> Caller:
        """The caller of what nobody asked for."""
        return Caller(address.guild, place.channel, place.channel, None, user=0, name="Muster")

    async def answer(
        self,
        interaction: discord.Interaction,
        work: Work,
        campaign: int | None = None,
        *,
        reads: bool = False,
        before: Callable[[Caller], Awaitable[None]] | None = None,
        refused: Callable[[Scope, str], Awaitable[Reply]] | None = None,
    ) -> None:
        """Do some work and send its reply. This is the one handler of errors.

        Args:
            interaction: What asked for it.
            work: Runs inside the transaction.
            campaign: Its id, unless it is the one where the caller is.
            reads: The work writes nothing, so it need not wait for the server's turn.
            before: Anything slow that must come first, outside the transaction.
            refused: Makes the reply to a refusal, in a transaction of its own.
        """
        with self.in_hand(), Replier(interaction, self.publisher) as replier:
            try:
                if self.closing:
                    raise Refusal("I am restarting, so nothing was done. Try again in a minute.")
                caller = callers.of_interaction(interaction)
                if before:
                    await before(caller)
                try:
                    reply, campaign = await (
                        self._read(caller, work) if reads else self._run(caller, campaign, work)
                    )
                except Refusal as refusal:
                    if not refused:
                        raise
                    why = str(refusal)
                    reply, campaign = await self._run(caller, campaign, lambda it: refused(it, why))
                    replier.apart = True
            except Refusal as refusal:
                reply, replier.apart = say(f"⚠️ {refusal}"), True
            except Exception:  # noqa: BLE001
                reply, replier.apart = say(f"⚠️ Nothing was changed. {apology()}"), True
            try:
                await replier.send(reply, campaign or 0)
            except FAILURES as failure:
                log.warning("Could not answer interaction %d: %r", interaction.id, failure)
            except Exception:  # noqa: BLE001
                await replier.send(say(f"⚠️ I could not show the outcome. {apology()}"), 0)

    def start(self, job: Coroutine[None, None, object]) -> None:
        """Run a job in the background, as work in hand."""

        async def logged() -> None:
            try:
                await job
            except Exception:
                log.exception("A background job failed")

        task = asyncio.create_task(logged())
        self._in_hand.add(task)
        task.add_done_callback(self._in_hand.discard)

    @contextmanager
    def in_hand(self) -> Iterator[None]:
        """Mark the current task as work that `finish` waits for."""
        task = asyncio.current_task()
        assert task
        self._in_hand.add(task)
        try:
            yield
        finally:
            self._in_hand.discard(task)

    async def finish(self, patience: float) -> None:
        """Take no more work, and wait for what is in hand."""
        self.closing = True
        try:
            async with asyncio.timeout(patience):
                while self._in_hand:
                    await asyncio.wait(self._in_hand, timeout=0.1)
        except TimeoutError:
            log.warning("Stopping with cards undrawn. They are drawn at the next start.")
            for task in self._in_hand:
                task.cancel()

    async def _read(self, caller: Caller, work: Work) -> tuple[Reply, int]:
        async with self.reading(caller) as scope:
            if scope.campaign is not table.DEFAULT:
                return await work(scope), scope.campaign.id
        return await self._run(caller, None, work)

    async def _run(self, caller: Caller, campaign: int | None, work: Work) -> tuple[Reply, int]:
        async with self.scope(caller, campaign) as scope:
            reply = await work(scope)
            await previews.follow(scope)
            if isinstance(reply, Draw):
                scope.redraw.discard(reply.number)
        return reply, scope.campaign.id


class _HasDesk(Protocol):
    desk: Desk


def apology() -> str:
    """Log the exception being handled, and give the user its reference."""
    reference = secrets.token_hex(4)
    log.exception("Unexpected error, reference %s", reference)  # noqa: LOG004
    return f"Something went wrong on my side. Whoever hosts me can look up {reference} in the log."
