"""Sending one interaction its reply, in time."""

import asyncio
import io
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

import discord

from bot.cards.phrases import about
from bot.core import questions
from bot.core.actions import card as cards
from bot.core.actions.kind import ActionKind
from bot.core.verbs import POST
from bot.discord_io import embeds, permissions
from bot.discord_io.callers import voice_of
from bot.discord_io.deferring import DOUBTFUL, acknowledge, follow_up, stop_thinking
from bot.discord_io.failures import FAILURES
from bot.discord_io.progress import Progress
from bot.discord_io.publisher import Publisher, Shown
from bot.model.action import Action, Address, State, Stranded
from bot.model.entry import Entry
from bot.model.reply import Form, Message, Reply, Rewrite, ShowCard, say
from bot.model.report import Line
from bot.store.locations import Drawable
from rules.language import tr

_Response = discord.InteractionResponseType

PATIENCE = 2.0
"""Seconds after which Discord, which waits for three, is told that the answer is on its way."""
_LEAST_PATIENCE = 0.25
"""What is left of that for an interaction that came late: enough to open a form."""


@dataclass(frozen=True, slots=True)
class Answer:
    """A reply that is ready to send.

    Attributes:
        campaign: The one that its controls belong to.
        fresh: What its card is drawn from, as it has just been committed.
        new: Cards to be posted below its card, each with what it is drawn from.
        apart: Send a message of its own, even if a private panel was pressed.
    """

    reply: Reply
    campaign: int = 0
    apart: bool = False
    fresh: Drawable | None = None
    new: Mapping[Address, Drawable | None] = field(default_factory=dict)


def warning(text: str) -> Answer:
    """Tell only the asker that something has gone wrong."""
    return Answer(say(f"⚠️ {text}"), apart=True)


class Responder:
    """Holds an interaction open while work goes on, and then answers it.

    `card` is the action whose card was pressed, if it may have been one.
    `delay` is how many seconds the interaction took to come.
    """

    def __init__(
        self,
        interaction: discord.Interaction,
        publisher: Publisher,
        card: Address | None = None,
        delay: float = 0,
    ) -> None:
        self.voice = voice_of(interaction)
        self.progress = Progress(interaction)
        self._card = card
        self._delay = delay
        self.interaction = interaction
        self._publisher = publisher
        self._stalling: asyncio.Task[bool] | None = None

    def __enter__(self) -> Self:
        patience = max(PATIENCE - self._delay, min(PATIENCE, _LEAST_PATIENCE))
        self._timer = asyncio.get_running_loop().call_later(patience, self._stall)
        return self

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        self.progress.stop()

    @property
    def expired(self) -> bool:
        """Whether Discord has told the asker that the interaction failed."""
        return bool(self._stalling and self._stalling.done() and not self._stalling.result())

    @property
    def in_doubt(self) -> bool:
        """Whether it came so late that it may have expired, and Discord has not said yet."""
        return self._delay > DOUBTFUL and not (self._stalling and self._stalling.done())

    async def in_time(self) -> bool:
        """Ask Discord whether it is still waiting, by telling it to."""
        self._timer.cancel()
        return await (self._stalling or self._stall())

    async def send(self, answer: Answer) -> None:
        with self.voice.spoken():
            if early := self._needing_no_answer(answer):
                drawings = [self._publisher.show(card, fresh=early[card]) for card in early]
                await asyncio.gather(*drawings, self._send(answer))
            else:
                await self._send(answer)
            for address in answer.new:
                if address not in early:
                    await self._publisher.show(address, self.interaction)
            await stop_thinking(self.interaction)

    def _needing_no_answer(self, answer: Answer) -> dict[Address, Drawable | None]:
        """The cards that can be drawn while the answer is on its way, and not a trip after it.

        So it is if the reply's card stays where it is, and the bot reaches it by its own rights.
        """
        draw, interaction = answer.reply, self.interaction
        if not isinstance(draw, ShowCard) or draw.here or draw.follows or not answer.fresh:
            return {}
        place = answer.fresh[0].place
        is_here = place.message and place.channel == interaction.channel_id and not place.stranded
        if not is_here or permissions.way_in(interaction):
            return {}
        if interaction.message and interaction.message.id == place.message:
            return dict(answer.new)  # The answer itself edits the card that was pressed.
        return {self._address(draw, answer.campaign): answer.fresh, **answer.new}

    def _address(self, draw: ShowCard, campaign: int) -> Address:
        return Address(self.interaction.guild_id or 0, campaign, draw.number, draw.live)

    async def _send(self, answer: Answer) -> None:
        reply, campaign = answer.reply, answer.campaign
        file = reply.file if isinstance(reply, Message) else None
        data = await asyncio.to_thread(file.make) if file else b""
        self._timer.cancel()
        if self._stalling:
            await self._stalling
            await self.progress.finish(tr("Done."))
        match reply:
            case ShowCard():
                await self._draw(reply, self._address(reply, campaign), answer.fresh)
            case Message():
                await self._refresh()
                await self._note(reply, campaign, data, apart=answer.apart)
                if reply.aside:
                    aside = Message(reply.aside, reply.title, overflow=reply.overflow)
                    await self._note(aside, campaign, apart=True)
                if reply.rewrites:
                    await self._rewrite(reply.rewrites, campaign)
            case Form() if self._stalling:
                await self.send(warning(tr("I was too slow to open the form. Try again.")))
            case Form():
                await self.interaction.response.send_modal(embeds.modal(reply, campaign))

    async def _rewrite(self, rewrite: Rewrite, campaign: int) -> None:
        """Change an earlier message, unless it has been deleted or is out of reach."""
        channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
        message = embeds.message(rewrite.into, campaign, embeds=False, plain=self.voice.plain)
        with suppress(*FAILURES):
            await channel.get_partial_message(rewrite.message).edit(**message)

    async def _refresh(self) -> None:
        """Redraw a card that the bot cannot see, by the token of the press on it."""
        interaction, pressed = self.interaction, self.interaction.message
        on_a_public_message = pressed and not pressed.flags.ephemeral
        if self._card and on_a_public_message and permissions.way_in(interaction):
            await self._publisher.pressed(self._card, interaction)

    def _stall(self) -> "asyncio.Task[bool]":
        self._stalling = asyncio.create_task(acknowledge(self.interaction))
        self.progress.show(self._stalling)
        return self._stalling

    async def _draw(self, draw: ShowCard, address: Address, fresh: Drawable | None) -> None:
        interaction, pressed = self.interaction, self.interaction.message
        # The first answer can edit only the message that was pressed, so a card's is kept for it.
        note_last = pressed is not None and not pressed.flags.ephemeral
        if draw.note and not note_last:
            with suppress(*FAILURES):
                await self._note(draw.note, address.campaign)
        elif self._publisher.busy(address):
            await acknowledge(interaction)
        shown = await self._publisher.show(
            address, interaction, here=draw.here, follows=draw.follows, fresh=fresh
        )
        if draw.note and note_last:
            await self._note(draw.note, address.campaign, apart=True)
        if shown and (after := self._afterword(draw, shown)):
            await self._note(after, address.campaign, apart=True)
        await acknowledge(interaction)

    def _afterword(self, draw: ShowCard, shown: Shown) -> Message | None:
        """What the asker needs to hear, that the card itself does not tell them."""
        interaction, action = self.interaction, shown.subject
        if not isinstance(action, Action):
            drawn = shown.posted if draw.here else action.place.shown == action.revision
            return None if drawn else say(tr("⚠️ I could not draw that here. I need Send Messages."))
        if draw.here and not shown.posted:
            return say(
                tr("⚠️ I could not post #{number} here. I need Send Messages.", number=action.number)
            )
        if action.place.stranded is Stranded.GONE or action.place.shown < action.revision:
            return _undrawn(self._publisher.kinds[action.kind], action, shown.entry)
        lines = []
        in_sight = (
            interaction.response.type is _Response.channel_message
            or (interaction.message and interaction.message.id == action.place.message)
            or (draw.follows and shown.posted)
        )
        if not (draw.note or in_sight):
            link = action.place.link(interaction.guild_id or 0)
            heading = action.public_heading
            state = tr("{action} is {state}.", action=heading, state=tr(action.state))
            lines.append(about(heading, state, tags=link))
        opened = shown.posted and action.state is State.OPEN and not action.place.stranded
        if opened and (lacking := permissions.lacking_here(interaction)):
            lines.append(Line(text=tr("⚠️ I lack permissions here, which an admin can give me.")))
            lines += (Line(text=sentence) for sentence in lacking)
        return Message(lines) if lines else None

    async def _note(
        self, note: Message, campaign: int, data: bytes = b"", *, apart: bool = False
    ) -> None:
        interaction, pressed = self.interaction, self.interaction.message
        files = []
        if file := note.file:
            if obstacle := _obstacle(interaction, len(data)):
                note = replace(note, file=None, closing=[*note.closing, Line(text=f"⚠️ {obstacle}")])
            else:
                alt = file.alt[:1024] or None
                files.append(discord.File(io.BytesIO(data), file.name, description=alt))
        message = embeds.message(note, campaign, embeds=True, plain=self.voice.plain)
        # A file with no controls is something to take away, and not the panel's next page.
        stands_alone = note.public or (files and not note.controls)
        if pressed and pressed.flags.ephemeral and not apart:
            if not stands_alone and await self._edit_panel(message, files):
                return
            if _answers_a_question(interaction):
                done = embeds.message(say(tr("Done.")), campaign, embeds=False)
                await self._edit_panel(done, [])
        if interaction.response.is_done():
            await follow_up(interaction, public=note.public, **message, files=files)
        else:
            await interaction.response.send_message(
                **message, files=files, ephemeral=not note.public
            )

    async def _edit_panel(self, message: dict[str, Any], files: list[discord.File]) -> bool:
        """Replace the private message that was pressed, files and all, if it is still in reach."""
        response = self.interaction.response
        if not response.is_done():
            await response.edit_message(**message, attachments=files)
        elif response.type is _Response.deferred_message_update:
            await self.interaction.edit_original_response(**message, attachments=files)
        else:
            return False
        return True


def _answers_a_question(interaction: discord.Interaction) -> bool:
    custom_id = str(dict(interaction.data or {}).get("custom_id", ""))
    return custom_id.startswith(f"{embeds.PREFIX}:{questions.ANSWER.id}:")


def _obstacle(interaction: discord.Interaction, size: int) -> str | None:
    """Why a file cannot be sent, if it cannot."""
    if size > interaction.filesize_limit:
        limit = interaction.filesize_limit // 2**20
        return tr(
            "The file is over this server's {limit} MB limit. Ask my host for a backup.",
            limit=limit,
        )
    return None


def _undrawn(kind: type[ActionKind], action: Action, entry: Entry | None) -> Message:
    """A card for the asker's eyes alone: its channel may be one that others here cannot read."""
    state = tr("{action} is {state}.", action=f"#{action.number}", state=tr(action.state))
    why = {
        Stranded.NO: tr("I could not draw its card yet, and will keep trying."),
        Stranded.GONE: tr("Its card is gone, so only you see this."),
        Stranded.SHUT: tr(
            "I cannot reach its card, which I will draw when I can. Only you see this."
        ),
    }
    return replace(
        cards.card(kind, action, entry),
        caption=Line(text=f"{state} {why[action.place.stranded]}"),
        controls=[
            cards.details_button(action),
            POST.button(tr("Post it here"), action.number),
        ],
        public=False,
    )
