"""Discord's gateway: shards, resuming with a replay, and dropped connections."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.support.loopback import payloads


@dataclass
class Session:
    name: str
    socket: web.WebSocketResponse
    sent: list[str] = field(default_factory=list)
    count: int = 0


class Gateway:
    def __init__(self, guilds, shards):
        self.guilds, self.shards = guilds, shards
        self.url = None
        self.sessions = {}
        self.unavailable, self.joined = set(), {}
        self.identified = self.resumed = 0
        self.changed, self.resuming = asyncio.Event(), asyncio.Event()
        self.resuming.set()

    def shard_of(self, guild):
        return (guild >> 22) % self.shards

    def guild(self, guild):
        """A server, with the time when the bot last joined it."""
        event = payloads.guild(guild)
        event["members"][0]["joined_at"] = self.joined.get(guild, payloads.EPOCH)
        return event

    @property
    def connected(self):
        live = [session for session in self.sessions.values() if not session.socket.closed]
        return len(live) == self.shards

    async def dispatch(self, guild, event, data):
        """Send an event. With no session, it is lost; with a dropped one, it waits for a resume."""
        if session := self.sessions.get(self.shard_of(guild)):
            await self._send(session, event, data)

    async def drop(self, *, resumable, code=4000):
        for shard, session in list(self.sessions.items()):
            if not resumable:
                del self.sessions[shard]
            await session.socket.close(code=code)

    async def serve(self, request):
        socket = web.WebSocketResponse(timeout=0.1)
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                packet = json.loads(frame.data)
                if packet["op"] == 1:
                    await socket.send_json({"op": 11})
                elif packet["op"] == 2:
                    await self._identify(socket, packet["d"].get("shard", [0, 1]))
                elif packet["op"] == 6:
                    await self._resume(socket, packet["d"])
                self.changed.set()
        return socket

    async def _identify(self, socket, shard):
        self.identified += 1
        session = Session(f"session{self.identified}", socket)
        guilds = [guild for guild in self.guilds if self.shard_of(guild) == shard[0]]
        ready = {
            "user": payloads.user(payloads.BOT),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": session.name,
            "resume_gateway_url": self.url,
            "shard": shard,
            "application": {"id": str(payloads.BOT), "flags": 0},
        }
        await self._send(session, "READY", ready)
        for guild in guilds:
            if guild not in self.unavailable:
                await self._send(session, "GUILD_CREATE", self.guild(guild))
        self.sessions[shard[0]] = session

    async def _resume(self, socket, asked):
        found = [each for each in self.sessions.values() if each.name == asked["session_id"]]
        if not found:
            await socket.send_json({"op": 9, "d": False})
            return
        await self.resuming.wait()
        session, done = found[0], asked["seq"]
        while done < session.count:
            await socket.send_str(session.sent[done - session.count])
            done += 1
        session.socket = socket
        self.resumed += 1
        await self._send(session, "RESUMED", {})

    async def _send(self, session, event, data):
        session.count += 1
        session.sent.append(json.dumps({"op": 0, "t": event, "s": session.count, "d": data}))
        del session.sent[:-500]
        with suppress(ConnectionError):
            await session.socket.send_str(session.sent[-1])
