"""A small Discord on 127.0.0.1, against which the real process can be raced and killed."""

import asyncio
import copy
import json
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime

from aiohttp import web
from discord import Embed

from tests.support.games import needed_by
from tests.support.loopback import payloads
from tests.support.loopback.commands import EVERYWHERE, Commands
from tests.support.loopback.gateway import Gateway
from tests.support.loopback.payloads import BOT, HIDDEN, PRIVATE_THREAD, VOICE, guild_of
from tests.support.table import raw, readable

GUILD = 1 << 30
EPHEMERAL, LOADING = 64, 128


def reply(data, status=200, **headers):
    # discord.py reads JSON only under exactly this type.
    headers = {"Content-Type": "application/json", "Via": "loopback", **headers}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def text_of(message):
    return readable(raw(message["content"], map(Embed.from_dict, message["embeds"])))


@dataclass
class Asked:
    """One interaction. `first` gets its first answer, and `posts` the messages that it brought."""

    channel: int
    pressed: dict | None
    first: asyncio.Future = field(default_factory=asyncio.Future)
    posts: list[dict] = field(default_factory=list)
    original: dict | None = None
    expired: bool = False
    sent: float = field(default_factory=time.monotonic)
    late: float = 0

    def __await__(self):
        yield from asyncio.wait_for(asyncio.shield(self.first), 30).__await__()
        return self

    @property
    def thinking(self):
        """Whether it was deferred, and its first answer has not been edited since."""
        return bool(self.original and self.original["flags"] & LOADING)

    @property
    def text(self):
        return "\n".join(map(text_of, self.posts))


class Discord:
    """Its state, what people can do in it, and the REST routes that Muster uses.

    `fault` is awaited with each request, and may delay it or give a response in its place.
    `waits` says whether sending an interaction waits for its first answer.
    `unseen` has the channels that the bot may not see, and `archived` the threads that are shut.
    A post opens one of those, unless it is `locked`.
    `late` is how many of an interaction's three seconds are gone when it is sent, if any.
    `skew` is how many seconds Discord's clock is ahead of the host's.
    `more` is added to each interaction, and `application` to what Discord says of the bot.
    `commands_only` has the servers that have installed the commands without the bot.
    `watch` is called with each message that is sent or edited.
    """

    def __init__(self, guilds=(GUILD,), shards=1):
        self.gateway = Gateway(guilds, shards)
        self.messages, self.asked, self.uploads, self.nonces = {}, {}, {}, {}
        self.reactions = defaultdict(dict)
        self.requests, self.commands = [], Commands()
        self.commands_only = set()
        self.fault = self.watch = None
        self.waits = True
        self.unseen = {it + place for it in guilds for place in (HIDDEN, PRIVATE_THREAD)}
        self.archived, self.skew, self.more, self.application = set(), 0, {}, {}
        self.locked, self.late = set(), 0
        self.rights = copy.copy(payloads.PLAYER_RIGHTS)
        self._last_id = 0

    # What people do

    async def slash(self, user, name, where=GUILD, /, **options):
        """Type a command in a channel, or in a server's first."""
        needed_by(name, options)
        return await self.interact(2, where, user, payloads.command(name, options))

    async def complete(self, user, name, option, typed, guild=GUILD):
        return await self.interact(4, guild, user, payloads.command(name, {option: typed}, option))

    async def press(self, user, message, label):
        controls = (each for row in message["components"] for each in row["components"])
        custom_id = next(each["custom_id"] for each in controls if each.get("label") == label)
        data = {"custom_id": custom_id, "component_type": 2}
        return await self.interact(3, int(message["channel_id"]), user, data, message)

    async def interact(self, kind, where, user, data, pressed=None):
        """Send an interaction, and wait for its first answer."""
        made = self.new_id() - (int(self.late * 1000) << 22)
        if data.get("name") in self.commands.names(guild_of(where)):
            data = data | {"guild_id": str(guild_of(where))}
        event = payloads.interaction(made, kind, where, user, data) | self.more
        asked = self.asked[event["id"]] = Asked(int(event["channel_id"]), pressed, late=self.late)
        await self.gateway.dispatch(
            guild_of(where), "INTERACTION_CREATE", event | ({"message": pressed} if pressed else {})
        )
        return await asked if self.waits else asked

    async def react(self, user, message, emoji="✅", *, burst=False):
        guild = guild_of(message["channel_id"])
        self.reactions[message["id"]].setdefault((emoji, burst), []).append(user)
        event = {
            "user_id": str(user),
            "guild_id": str(guild),
            "channel_id": message["channel_id"],
            "message_id": message["id"],
            "message_author_id": str(BOT),
            "member": payloads.member(guild, user),
            "emoji": {"id": None, "name": emoji},
            "type": int(burst),
            "burst": burst,
        }
        if int(message["channel_id"]) not in self.unseen:
            await self.gateway.dispatch(guild, "MESSAGE_REACTION_ADD", event)

    async def archive(self, thread, *, archived):
        (self.archived.add if archived else self.archived.discard)(thread)
        guild = guild_of(thread)
        event = payloads.channel(guild, thread - guild, archived=archived)
        await self.gateway.dispatch(guild, "THREAD_UPDATE", event)

    async def let_in(self, thread):
        self.unseen.remove(thread)
        guild = guild_of(thread)
        await self.gateway.dispatch(guild, "THREAD_CREATE", payloads.channel(guild, thread - guild))

    async def remove_bot(self, guild):
        """Kick the bot, which takes the server's own commands with it."""
        self.gateway.guilds = [other for other in self.gateway.guilds if other != guild]
        self.commands.lists.pop(guild, None)
        await self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild)})

    async def add_bot(self, guild):
        self.gateway.guilds = [*self.gateway.guilds, guild]
        self.gateway.joined[guild] = datetime.now(UTC).isoformat()
        event = self.gateway.guild(guild)
        del event["unavailable"]
        await self.gateway.dispatch(guild, "GUILD_CREATE", event)

    def expire_tokens(self):
        for asked in self.asked.values():
            asked.expired = True

    def public(self, channel):
        """What everyone in a channel can read."""
        there = (it for it in self.messages.values() if int(it["channel_id"]) == channel)
        return [message for message in there if not message["flags"] & EPHEMERAL]

    def upload(self, name, data):
        key = str(self.new_id())
        self.uploads[key] = data
        url = f"http://127.0.0.1:{self.port}/uploads/{key}"
        return {"id": key, "filename": name, "size": len(data), "url": url, "proxy_url": url}

    async def until(self, holds, patience=30):
        async with asyncio.timeout(patience):
            while not (found := holds()):
                self.gateway.changed.clear()
                await asyncio.wait(
                    [wait := asyncio.ensure_future(self.gateway.changed.wait())], timeout=0.05
                )
                wait.cancel()
        return found

    def new_id(self):
        self._last_id = max(
            self._last_id + 1, (int((time.time() + self.skew) * 1000) - 1420070400000) << 22
        )
        return self._last_id

    # What the bot does

    @asynccontextmanager
    async def serving(self, tls=None):
        app = web.Application(middlewares=[self._gate], client_max_size=2**26)
        one = "/channels/{channel}/messages/{message}"
        for method, path, handler in (
            ("GET", "/", self.gateway.serve),
            ("GET", "/{what:users/@me|oauth2/applications/@me|gateway/bot}", self._about),
            ("*", "/applications/{app}/commands", self._commands),
            ("*", "/applications/{app}/guilds/{guild}/commands", self._commands),
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("POST", "/webhooks/{app}/{token}", self._follow_up),
            ("PATCH", "/webhooks/{app}/{token}/messages/{message}", self._edit_by_token),
            ("GET", "/users/@me/guilds", self._guilds),
            ("*", "/channels/{channel}/messages", self._channel),
            ("*", one, self._message),
            ("*", one + "/reactions/{emoji}{me:(/@me)?}", self._reaction),
            ("GET", "/guilds/{guild}/members/{user}", self._member),
            ("GET", "/uploads/{key}", self._download),
        ):
            app.router.add_route(method, path, handler)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
        self.port = runner.addresses[0][1]
        self.gateway.url = f"ws://127.0.0.1:{self.port}/"
        try:
            yield self
        finally:
            await runner.cleanup()

    @web.middleware
    async def _gate(self, request, handler):
        self.requests.append((request.method, request.path))
        if request.headers.get("Authorization", f"Bot {payloads.TOKEN}") != f"Bot {payloads.TOKEN}":
            return reply({"code": 0, "message": "401: Unauthorized"}, 401)
        try:
            request[_BODY] = await _body(request)
        except ConnectionError:
            return reply({}, 400)
        instead = await self.fault(request) if self.fault else None
        if instead is None:
            instead = self._refusal(request)
        response = await handler(request) if instead is None else instead
        self.gateway.changed.set()
        return response

    def _refusal(self, request):
        channel, token = int(request.match_info.get("channel", 0)), request.match_info.get("token")
        reads_voice_chat = channel - guild_of(channel) == VOICE and request.method == "GET"
        if channel in self.unseen or reads_voice_chat:
            return reply({"code": 50001, "message": "Missing Access"}, 403)
        if channel in self.archived and request.method in {"PATCH", "PUT"}:
            return reply({"code": 50083, "message": "Thread is archived"}, 400)
        if channel in self.locked and request.method == "POST":
            return reply({"code": 160005, "message": "Thread is locked"}, 403)
        if "callback" in request.path and (asked := self.asked[token]).late:
            asked.expired |= asked.late + time.monotonic() - asked.sent > 3
        if token and self.asked[token].expired:
            if "callback" in request.path:
                return reply({"code": 10062, "message": "Unknown interaction"}, 404)
            return reply({"code": 50027, "message": "Invalid Webhook Token"}, 401)
        return None

    async def _guilds(self, request):
        rights = {"name": "Loopback", "permissions": str(self.rights.value)}
        later = (it for it in self.gateway.guilds if it > int(request.query.get("after", 0)))
        return reply([{"id": str(guild), **rights} for guild in later])

    async def _about(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        gateway = {"url": self.gateway.url, "shards": self.gateway.shards}
        answers = {
            "users/@me": payloads.user(BOT),
            "oauth2/applications/@me": payloads.application() | self.application,
            "gateway/bot": gateway | {"session_start_limit": limit},
        }
        return reply(answers[request.match_info["what"]])

    async def _commands(self, request):
        scope = int(request.match_info.get("guild", 0)) or EVERYWHERE
        if scope and scope not in self.gateway.guilds and scope not in self.commands_only:
            return reply({"code": 50001, "message": "Missing Access"}, 403)
        if request.method == "PUT" and not self.commands.overwrite(scope, request[_BODY]):
            why = "Max number of daily application command creates has been reached (200)"
            return reply({"code": 30034, "message": why}, 400)
        ids = {"id": "1", "application_id": str(BOT)}
        return reply([ids | command for command in self.commands.lists.get(scope, ())])

    async def _callback(self, request):
        key, body = request.match_info["id"], request[_BODY]
        asked = self.asked[key]
        if asked.first.done():
            return reply({"code": 40060, "message": "Already acknowledged"}, 400)
        told = {"id": key, "type": 2}
        if body["type"] in {4, 7}:
            pressed = asked.pressed if body["type"] == 7 else None
            asked.posts.append(self._write(asked.channel, body["data"], pressed))
            told["response_message_id"] = asked.posts[0]["id"]
        asked.original = asked.pressed if body["type"] == 6 else next(iter(asked.posts), None)
        if body["type"] == 5:
            asked.original = self._write(asked.channel, {"flags": body["data"]["flags"] | LOADING})
        asked.first.set_result(body)
        return reply({"interaction": told})

    async def _follow_up(self, request):
        """Discord has deprecated letting a follow-up end "thinking", so here it does not."""
        asked = self.asked[request.match_info["token"]]
        asked.posts.append(self._write(asked.channel, request[_BODY]))
        return reply(asked.posts[-1])

    async def _edit_by_token(self, request):
        """A token reaches its own first answer, and its follow-ups."""
        asked, which = self.asked[request.match_info["token"]], request.match_info["message"]
        message = asked.original
        if which != "@original":
            message = next((it for it in asked.posts if it["id"] == which), None)
        if not message:
            return reply({"code": 10008, "message": "Unknown Message"}, 404)
        self._write(asked.channel, request[_BODY] | {"flags": message["flags"] & ~LOADING}, message)
        if message not in asked.posts:
            asked.posts.append(message)
        return reply(message)

    async def _channel(self, request):
        channel = request.match_info["channel"]
        if request.method == "POST":
            body = request[_BODY]
            sent = self.nonces.get(body.get("nonce")) or self._write(channel, body)
            self.nonces[body.get("nonce") or ""] = sent
            if int(channel) in self.archived:
                await self.archive(int(channel), archived=False)
            return reply(sent)
        later = []
        for message in reversed(self.messages.values()):
            if int(message["id"]) <= int(request.query["after"]):
                break
            if message["channel_id"] == channel and not message["flags"] & EPHEMERAL:
                later.append(message)
        return reply(later[-int(request.query["limit"]) :])

    async def _message(self, request):
        message = self.messages.get(request.match_info["message"])
        if not message:
            return reply({"code": 10008, "message": "Unknown Message"}, 404)
        if request.method == "DELETE":
            del self.messages[message["id"]]
        elif request.method == "PATCH":
            self._write(message["channel_id"], request[_BODY], message)
        on_it = self.reactions.get(message["id"], {})
        reactions = []
        for emoji in dict.fromkeys(emoji for emoji, _ in on_it):
            normal, burst = on_it.get((emoji, False), []), on_it.get((emoji, True), [])
            counts = {"normal": len(normal), "burst": len(burst)}
            reactions.append(
                {"emoji": {"id": None, "name": emoji}, "me": BOT in normal, "count_details": counts}
                | {"count": sum(counts.values())}
            )
        return reply(message | {"reactions": reactions})

    async def _reaction(self, request):
        key = request.match_info["emoji"], request.query.get("type") == "1"
        reactions = self.reactions[request.match_info["message"]]
        if request.method == "PUT":
            reactions.setdefault(key, []).append(BOT)
            return web.Response(status=204)
        users = reactions.get(key, [])
        later = [user for user in sorted(users) if user > int(request.query.get("after", 0))]
        return reply([payloads.user(user) for user in later[: int(request.query["limit"])]])

    async def _member(self, request):
        return reply(payloads.member(*map(int, request.match_info.values())))

    async def _download(self, request):
        return web.Response(body=self.uploads[request.match_info["key"]])

    def _write(self, channel, data, message=None):
        if message is None:
            message = payloads.message(self.new_id(), channel)
            self.messages[message["id"]] = message
        if "attachments" in data:
            message.pop("file", None)  # An edit keeps a file unless it says which stay.
        kept = ("content", "embeds", "components", "flags", "allowed_mentions", "file")
        message.update({key: data[key] for key in kept if data.get(key) is not None})
        if self.watch:
            self.watch(message)
        return message


_BODY = web.RequestKey("body", object)


async def _body(request):
    if request.content_type == "multipart/form-data":
        form = await request.post()
        body = json.loads(form["payload_json"])
        body.get("data", body)["file"] = form["files[0]"].file.read().decode("latin-1")
        return body
    return await request.json() if request.can_read_body else None
