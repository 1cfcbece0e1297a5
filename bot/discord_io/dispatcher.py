"""Where every command, press and reaction is taken: one unit of work, then one answer."""

import asyncio
import logging
import secrets
import traceback
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Protocol, TypeVar, cast

import discord

from bot.core import requests
from bot.discord_io import callers, permissions
from bot.discord_io.deferring import Arrivals, thinking
from bot.discord_io.failures import FAILURES
from bot.discord_io.publisher import Publisher
from bot.discord_io.replies import Answer, Responder, warning
from bot.model.action import Address, State
from bot.model.campaign import Caller, Campaign
from bot.model.live import LiveMessage
from bot.model.registry import Registry
from bot.model.reply import Form, Message, Reply, ShowCard
from bot.model.report import Line, Tag
from bot.model.voice import Voice
from bot.store import campaigns, things
from bot.store.database import Database, Transaction
from bot.store.locations import Drawable
from bot.store.request import Request, UnitOfWork
from rules.dice import Chance
from rules.errors import Refusal
from rules.language import tr

log = logging.getLogger(__name__)

_MALFORMED = 50035
"""Discord's code for a message that breaks its rules, which is our fault."""

_Result = TypeVar("_Result")
Work = Callable[[Request], Reply]
Job = Callable[[Caller], Awaitable[Answer]]

_responder: ContextVar[Responder] = ContextVar("responder")


class _MayHaveExpired(Exception):
    """Work was stopped before its commit, since Discord may have stopped waiting for it."""


class Dispatcher:
    """Joins the store to Discord."""

    def __init__(
        self, client: discord.Client, registry: Registry, database: Database, chance: Chance
    ) -> None:
        self.client = client
        self.registry = registry
        self.database = database
        self.chance = chance
        self.publisher = Publisher(client, registry, database)
        self.arrivals = Arrivals()
        self.closing = False
        self.uploading = asyncio.Lock()
        self.after_commit: Callable[[int, UnitOfWork], None] = lambda _guild, _unit: None
        self.advise: Callable[[int, str], Awaitable[str]] | None = None
        self._tracked: set[asyncio.Task[object]] = set()

    @staticmethod
    def of(interaction: discord.Interaction) -> "Dispatcher":
        return cast("_HasDispatcher", interaction.client).dispatcher

    @property
    def idle(self) -> bool:
        """Whether no work is in hand."""
        return not self._tracked

    def request(self, tx: Transaction, campaign: Campaign, caller: Caller) -> Request:
        unit = UnitOfWork(tx, campaign)
        return Request(self.registry, unit, caller, self.now(), self.chance, progress=_report)

    def now(self) -> int:
        return int(discord.utils.utcnow().timestamp())

    async def commit(
        self,
        caller: Caller,
        work: Callable[[Request], _Result],
        campaign: int | Callable[[Transaction], int] | None = None,
    ) -> _Result:
        """Do some work that nobody is waiting on, and draw what it changed in the background."""
        result, unit = await self._commit(caller, work, campaign)
        self.after_commit(caller.guild, unit)
        self._draw(_drawables(caller, unit))
        return result

    async def run(self, caller: Caller, work: Work, campaign: int | None = None) -> Answer:
        """Do some work, in a campaign given by its id or else in the one where the caller is."""
        reply, unit = await self._commit(caller, work, campaign)
        self.after_commit(caller.guild, unit)
        changed = _drawables(caller, unit)
        own, new = None, {}
        if isinstance(reply, ShowCard):
            # The reply's own card is drawn as the answer, and any new one with it.
            own = changed.pop(
                Address(caller.guild, unit.campaign.id, reply.number, reply.live), None
            )
            cards = [address for address in changed if not address.live]
            new = {card: changed.pop(card) for card in cards if not unit.claimed[card.number]}
        self._draw(changed)
        return Answer(reply, unit.campaign.id, fresh=own, new=new)

    async def read(self, caller: Caller, work: Work) -> Answer:
        """Do work that writes nothing, without waiting for the server's lock."""

        def answer(request: Request) -> Answer | None:
            return Answer(work(request), request.campaign.id) if request.campaign.id else None

        return await self.peek(caller, answer) or await self.run(caller, work)

    async def peek(self, caller: Caller, work: Callable[[Request], _Result]) -> _Result:
        """Read the campaign where the caller is. If there is none, it looks empty."""

        def look(tx: Transaction) -> _Result:
            request = self.request(tx, campaigns.here(tx, caller) or requests.DEFAULT, caller)
            with _answer_in_voice(request).spoken():
                return work(request)

        return await self.database.read(look, caller.guild)

    async def answer(
        self, interaction: discord.Interaction, job: Job, card: Address | None = None
    ) -> None:
        """Do a job for whoever asked, and send its answer. This is the one handler of errors."""
        delay = self.arrivals.delay(interaction)
        with (
            self.tracked(),
            Responder(interaction, self.publisher, card, delay) as responder,
            responder.voice.spoken(),
        ):
            _responder.set(responder)
            try:
                if self.closing:
                    raise Refusal(
                        tr("I am restarting, so nothing was done. Try again in a minute.")
                    )
                answer = _uninvited(interaction) or await job(callers.of_interaction(interaction))
            except _MayHaveExpired:
                log.info("Interaction %d had expired, so nothing was done", interaction.id)
                return
            except Refusal as refusal:
                why = str(refusal)
                # Its frames may hold a whole upload, and would live until the next full collection.
                traceback.clear_frames(refusal.__traceback__)
                if self.advise and interaction.guild_id:
                    with responder.voice.spoken():
                        why = await self.advise(interaction.guild_id, why)
                answer = warning(why)
            except Exception:  # noqa: BLE001
                with responder.voice.spoken():
                    answer = warning(f"{tr('Nothing was changed.')} {apology()}")
            try:
                await responder.send(answer)
            except FAILURES as failure:
                log.warning("Could not answer interaction %d: %r", interaction.id, failure)
                if getattr(failure, "code", 0) == _MALFORMED:
                    await responder.send(_unshown())
                elif thinking(interaction):
                    with suppress(*FAILURES):
                        await responder.send(warning(tr("I could not show the outcome.")))
            except Exception:  # noqa: BLE001
                await responder.send(_unshown())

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

    async def _commit(
        self,
        caller: Caller,
        work: Callable[[Request], _Result],
        campaign: int | Callable[[Transaction], int] | None,
    ) -> tuple[_Result, UnitOfWork]:
        responder = _responder.get(None)

        def perform(tx: Transaction) -> tuple[_Result, UnitOfWork]:
            which = campaign(tx) if callable(campaign) else campaign
            request = self.request(tx, requests.campaign_of(tx, caller, which), caller)
            _answer_in_voice(request)
            result = requests.perform(request, work)
            _answer_in_voice(request)
            # Asking Discord whether it still waits uses up the first answer, which a form must be.
            unsure = responder and responder.in_doubt and not isinstance(result, Form)
            if unsure or (responder and responder.expired):
                raise _MayHaveExpired
            return result, request.unit

        try:
            return await self.database.run(perform, caller.guild)
        except _MayHaveExpired:
            if not (responder and await responder.in_time()):
                raise
        self.arrivals.answered(responder.interaction)
        return await self.database.run(perform, caller.guild)

    def _draw(self, changed: dict[Address, Drawable | None]) -> None:
        for address, fresh in changed.items():
            self.start(self.publisher.show(address, fresh=fresh))


def _unshown() -> Answer:
    return warning(f"{tr('I could not show the outcome.')} {apology()}")


def _report(progress: str) -> None:
    if responder := _responder.get(None):
        responder.progress.text = progress


def _answer_in_voice(request: Request) -> Voice:
    """Find the campaign's language and style, and have the waiting asker answered in them."""
    voice = things.rulings(request).voice
    if responder := _responder.get(None):
        responder.voice = voice
    return voice


def _drawables(caller: Caller, unit: UnitOfWork) -> dict[Address, Drawable | None]:
    """What must be drawn after a commit, each with all that it is drawn from if that is at hand."""
    where = caller.guild, unit.campaign.id
    played = {entry.play.action: entry for entry in unit.entries.values() if entry.play}
    found: dict[Address, Drawable | None] = {}
    for number, old in unit.claimed.items():
        action = unit.actions[number]
        at_hand = action.state is State.OPEN or number in played
        if not old or old.revision != action.revision:
            found[Address(*where, number)] = (action, played.get(number)) if at_hand else None
    # Cards come first, so that a turn order does not wait behind every board.
    for number, live in unit.live.items():
        if isinstance(live, LiveMessage):
            found[Address(*where, number, live=True)] = (live, None)
    return found


def _uninvited(interaction: discord.Interaction) -> Answer | None:
    """What to say in a server that has the commands, or a user's, but not the bot itself."""
    if not interaction.guild_id or interaction.client.get_guild(interaction.guild_id):
        return None
    why = tr("⚠️ I am not a member of this server, so I cannot play here. An admin can add me:")
    invite = Tag("invite", (interaction.application_id, permissions.INVITE.value))
    return Answer(Message([Line(text=why, tags=(invite,))]), apart=True)


class _HasDispatcher(Protocol):
    dispatcher: Dispatcher


def apology() -> str:
    """Log the exception being handled, and give the user its reference."""
    reference = secrets.token_hex(4)
    log.exception("Unexpected error, reference %s", reference)  # noqa: LOG004
    return tr(
        "Something went wrong on my side. Whoever hosts me can look up {reference} in the log.",
        reference=reference,
    )
