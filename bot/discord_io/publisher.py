"""Drawing cards from the store.

Each card has one writer at a time, who draws its latest revision. So a slow edit never lands on a
newer one, and a burst of changes becomes one or two edits. A card that cannot be drawn now is left
lagging, and `bot.discord_io.background` tries it again.
"""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from itertools import takewhile
from typing import NamedTuple
from weakref import WeakValueDictionary

import discord

from bot.core.actions.kind import kinds
from bot.discord_io import notices, permissions
from bot.discord_io.drawing import Drawing, Token
from bot.discord_io.failures import FAILURES, passing
from bot.model.action import Action, Address, Location, Stranded
from bot.model.entry import Entry
from bot.model.live import LiveMessage
from bot.model.registry import Registry
from bot.store import locations
from bot.store.database import Database
from bot.store.locations import Drawable

log = logging.getLogger(__name__)

_REMEMBERED = 4096
_TOKEN_LIFE = timedelta(minutes=14)


class Shown(NamedTuple):
    """What was drawn, with the place where it now is, and whether that is a new message."""

    subject: Action | LiveMessage
    entry: Entry | None
    posted: bool


class _Kept(NamedTuple):
    """A card's token, and when Discord stops honouring it."""

    expires: datetime
    token: Token


class Publisher:
    """The one writer of cards and live messages, and of where they are."""

    def __init__(self, client: discord.Client, registry: Registry, database: Database) -> None:
        self.kinds = kinds(registry)
        self._client = client
        self._database = database
        self._locks: WeakValueDictionary[Address, asyncio.Lock] = WeakValueDictionary()
        self._recent: OrderedDict[Address, Location] = OrderedDict()
        self._tokens: dict[Address, _Kept] = {}

    def busy(self, address: Address) -> bool:
        """Whether the card is being drawn."""
        return self._lock(address).locked()

    async def drawn(self, guild: int) -> None:
        """Wait for the cards that are being drawn in a server to be recorded."""
        for address, lock in list(self._locks.items()):
            if address.guild == guild:
                async with lock:
                    pass

    async def show(
        self,
        address: Address,
        asker: discord.Interaction | None = None,
        *,
        here: bool = False,
        follows: bool = False,
        fresh: Drawable | None = None,
    ) -> Shown | None:
        """Bring a card up to date.

        Args:
            address: The action.
            asker: Whoever is waiting. If they have had no answer, the card may be it.
            here: Move the card to the asker's channel.
            follows: Post it anew, if the asker has pressed it and it is buried.
            fresh: What it is drawn from, as just committed. That spares a trip to the database.
        """

        def due(action: Action | LiveMessage) -> bool:
            lags = action.place.shown < action.revision
            if action.place.stranded:
                return asker is not None or (lags and self._worth_a_try(address, action))
            return lags or here

        return await self._draw(address, due, asker, here=here, follows=follows, fresh=fresh)

    async def pressed(self, address: Address, asker: discord.Interaction) -> None:
        """Draw a card that was out of reach, if it is the message that has just been pressed."""
        message = asker.message and asker.message.id
        await self._draw(
            address,
            lambda subject: bool(subject.place.stranded) and subject.place.message == message,
            asker,
        )

    async def reopened(self, channel: int) -> None:
        """Draw the cards in a channel that has come within the bot's reach."""
        for address in await self._database.run(partial(locations.shut, channel=channel)):
            self._tokens.pop(address, None)
            await self._draw(address, lambda action: action.place.stranded is Stranded.SHUT)

    async def strand(self, address: Address, message: int | None, stranded: Stranded) -> None:
        """Note that a card's message is gone, or is there after all, unless it has a newer one."""
        async with self._lock(address):
            found = await self._load(address)
            if not found:
                return
            subject, _ = found
            if subject.place.message == message:
                await self._record(address, replace(subject.place, stranded=stranded))

    async def _draw(
        self,
        address: Address,
        due: Callable[[Action | LiveMessage], bool],
        asker: discord.Interaction | None = None,
        *,
        here: bool = False,
        follows: bool = False,
        fresh: Drawable | None = None,
    ) -> Shown | None:
        # After a wait there may be a later revision, and then one edit does for both.
        fresh = None if self.busy(address) else fresh
        async with self._lock(address):
            # The place in it was read before the commit, and may have been recorded anew since.
            if fresh and self._recent.get(address, fresh[0].place) != fresh[0].place:
                fresh = None
            if not (found := fresh or await self._load(address)):
                return None
            action, entry = found
            was, token = action.place, self._token(address)
            buried = bool(follows and asker and await self._is_buried(address, was, asker))
            if not (buried or due(action)):
                return Shown(action, entry, posted=False)
            drawing = Drawing(self._client, self.kinds, address, found, token)
            move = drawing.follow if buried else drawing.move
            place = await (move(asker) if asker and (here or buried) else drawing.update(asker))
            if drawing.token != token:
                self._tokens.pop(address, None)
                if drawing.token:
                    expires = discord.utils.utcnow() + _TOKEN_LIFE
                    self._tokens[address] = _Kept(expires, drawing.token)
            if isinstance(action, Action) and drawing.archived and place.stranded:
                place = await self._open_thread(address, action, entry, place, unseen=not asker)
            elif isinstance(action, Action):
                await self._notify(address, action, entry, place)
            if place != was:
                await self._record(address, place)
        if not buried and (place.message != was.message or was.stranded > place.stranded):
            await drawing.settle_in(place)
        return Shown(action.updated(place=place), entry, posted=place.message != was.message)

    async def _is_buried(
        self, address: Address, place: Location, asker: discord.Interaction
    ) -> bool:
        pressed = asker.message is not None and asker.message.id == place.message
        return pressed and await notices.buried(self._client, address, place)

    def _worth_a_try(self, address: Address, subject: Action | LiveMessage) -> bool:
        """Whether a card that is out of reach has a token, or a notice that may open its thread."""
        if address in self._tokens:
            return True
        place = subject.place
        may = permissions.in_channel(self._client, address.guild, place.channel)
        shut_but_visible = place.stranded is Stranded.SHUT and may.view_channel
        return shut_but_visible and isinstance(subject, Action) and notices.owed(subject)

    async def _notify(
        self, address: Address, action: Action, entry: Entry | None, place: Location
    ) -> None:
        if place.shown == action.revision and not place.stranded:
            try:
                await notices.send(self._client, address, action, entry, place)
            except FAILURES as failure:
                log.warning("Could not post the notice of %s: %r", address, failure)

    async def _open_thread(
        self,
        address: Address,
        action: Action,
        entry: Entry | None,
        place: Location,
        *,
        unseen: bool,
    ) -> Location:
        """Post any notice that is due first, since that opens an archived thread, and then draw."""
        try:
            posted = await notices.send(self._client, address, action, entry, place, unseen=unseen)
        except FAILURES as failure:
            log.warning("Could not post the notice of %s: %r", address, failure)
            return replace(place, stranded=Stranded.NO) if passing(failure) else place
        if not posted:
            return place
        return await Drawing(self._client, self.kinds, address, (action, entry), None).update(None)

    async def _load(self, address: Address) -> Drawable | None:
        return await self._database.run(partial(locations.drawable, address=address))

    async def _record(self, address: Address, place: Location) -> None:
        self._recent[address] = place
        self._recent.move_to_end(address)
        if len(self._recent) > _REMEMBERED:
            self._recent.popitem(last=False)
        await self._database.run(partial(locations.record, address=address, place=place))

    def _token(self, address: Address) -> Token | None:
        """A card's token, if it still lives. The oldest come first, so the dead are soon found."""
        now = discord.utils.utcnow()
        for dead in list(takewhile(lambda card: self._tokens[card].expires < now, self._tokens)):
            del self._tokens[dead]
        return self._tokens[address].token if address in self._tokens else None

    def _lock(self, address: Address) -> asyncio.Lock:
        return self._locks.setdefault(address, asyncio.Lock())
