"""What Muster stores about someone in a server, and forgetting them."""

import json
import re
from collections import defaultdict
from typing import Any

from discord.ext import commands

from bot.core.controls import Controls
from bot.core.verbs import KEEP
from bot.discord_io.commands import command
from bot.model.reply import File, Message, Reply, say
from bot.model.report import Line
from bot.store import campaigns, people
from bot.store.request import Request
from rules.language import term, tr, tr_n

CONTROLS = Controls()

FORGOTTEN = {"user": "0", "name": "someone"}
_OWNERS = {"owner", "before", "after"}
_PEOPLE = {"gm_users", "players", "pings", "spent", "ready", "awaited"}


def told(request: Request) -> Message:
    """What is stored, in words and as a file. The file has no secret of the game's in it."""
    me = str(request.caller.user)
    found: defaultdict[int, dict[str, Any]] = defaultdict(dict)
    for table, (campaign, _), record in people.records(request):
        own = found[campaign] if table != "deleted" else {}
        if table == "campaigns":
            own |= {
                "gm": me in record.get("gm_users", ()),
                "pings": me in record.get("notified", ()),
            }
        elif table == "things" and record.get("owner") == me:
            record.pop("stand_ins", None)
            own.setdefault("yours", []).append(record)
        elif table in {"actions", "journal"}:
            stamps = {key: value for key, value in record.items() if _is_stamp(value, me)}
            which = {key: record[key] for key in ("number", "id") if key in record}
            stamped = own.setdefault(table, [])
            if stamps:
                stamped.append(which | stamps)
    names = {
        campaign.id: campaign.name
        for campaign in campaigns.in_guild(request.tx, request.caller.guild)
    }
    stored = [{"campaign": names[key], **own} for key, own in found.items() if own]
    unapplied = people.unapplied(request)
    if not (stored or unapplied or campaigns.deleted_here(request)):
        return say(tr("I store nothing about you in this server."))

    sheets = sum("members" not in thing for own in stored for thing in own.get("yours", ()))
    entries = sum(len(own.get("journal", ())) for own in stored)
    whole = json.dumps({"user": me, "campaigns": stored, "unapplied": unapplied}, indent=1)
    plays = tr_n(
        "Your Discord id, as the player of {n} character.",
        "Your Discord id, as the player of {n} characters.",
        sheets,
    )
    lines = [Line(text=plays)] if sheets else []
    lines += [
        Line(
            text=tr(
                "Your id and display name on {entries} of the history's entries.", entries=entries
            )
        ),
        Line(
            text=tr("Whether you are a GM or want pings, and your latest refused form or upload.")
        ),
        Line(
            small=tr("I read no chat. The file has all of it, for every campaign here."), gap=True
        ),
    ]
    return Message(
        lines,
        tr("What I store about you in this server"),
        controls=[forget.button(tr("Forget me"), 0, style="danger")],
        file=File(f"{term('about-you')}.json", whole.encode),
    )


@CONTROLS.button("forget-me")
def forget(request: Request, sure: int) -> Message:
    """Say what forgetting would do, and then do it."""
    if not sure:
        return say(
            tr(
                "I will remove your id and name from everything that I store for this server. "
                "Your characters pass to the GM, you stop being a named GM, and results "
                "stand. Messages that I have posted stay as they are. This cannot be undone."
            ),
            forget.button(tr("Forget me for good"), 1, style="danger"),
            KEEP.button(tr("Keep it")),
        )
    people.erase(request, lambda record: _without(record, str(request.caller.user)))
    return say(tr("You are forgotten in this server."))


def _is_stamp(value: object, user: str) -> bool:
    return isinstance(value, dict) and value.get("user") == user and "at" in value


def _is_their_field(parent: str, name: str, value: object, user: str) -> bool:
    """Whether a field is a person's wish for pings, or names them as an owner."""
    if parent == "notified" and name == user:
        return True
    return name in _OWNERS and value == user


def _is_their_item(parent: str, item: object, user: str) -> bool:
    """Whether an item in a list of people is this person, alone or paired with something."""
    if parent not in _PEOPLE:
        return False
    return user in item if isinstance(item, list) else item == user


def _without(value: Any, user: str, key: str = "") -> Any:  # noqa: ANN401
    """A stored value without a person, wherever they are in it: even mentioned in a note."""
    if _is_stamp(value, user):
        return value | FORGOTTEN
    if isinstance(value, dict):
        return {
            name: _without(inner, user, name)
            for name, inner in value.items()
            if not _is_their_field(key, name, inner, user)
        }
    if isinstance(value, list):
        return [_without(item, user) for item in value if not _is_their_item(key, item, user)]
    if isinstance(value, str):
        return re.sub(rf"<@!?{user}>|(?=\d{{15}}){user}", FORGOTTEN["name"], value)
    return value


class Privacy(commands.Cog):
    """What is stored about people."""

    @command(reads=True)
    def privacy(self, request: Request) -> Reply:
        """See what I store about you in this server, and have me forget it."""
        return told(request)
