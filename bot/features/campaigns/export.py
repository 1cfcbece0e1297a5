"""A whole campaign as versioned JSON. docs/files.md describes the format."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from pydantic import ValidationError

from bot.core import journal
from bot.core.actions import opening, previews
from bot.core.actions.kind import kinds, setup_of
from bot.discord_io.uploads import Transact
from bot.features.campaigns import census, records
from bot.files import packing
from bot.model.action import Action, Location, State, Stranded
from bot.model.base import Id, Snowflake, fault
from bot.model.campaign import Campaign
from bot.model.entry import Entry
from bot.model.naming import proper_name
from bot.model.party import Lineup
from bot.model.reply import File
from bot.model.rulings import RULINGS_ID, CampaignSheet
from bot.model.sheet import Sheet
from bot.model.thing import Snapshot, Thing, restored
from bot.store import actions, archive, campaigns, entries, old_exports, sight, stat_counts, things
from bot.store.request import Request
from rules.errors import Refusal
from rules.language import tr
from rules.names import spelling

FORMAT = "muster-campaign"
VERSION = 3


def export(request: Request) -> File:
    """Everything in the campaign, a record to a line."""

    def chunks() -> Iterator[str]:
        top = {"format": FORMAT, "version": VERSION, "server": str(request.caller.guild)}
        yield json.dumps(top | json.loads(request.campaign.stored()))[:-1]
        begun = None
        for section, batch in archive.sections(request.tx.read, request.campaign.id):
            if any(len(f"\n{record}\n".encode()) > records.LARGEST_RECORD for record in batch):
                raise packing.too_large(records.LARGEST_RECORD)
            start = f',\n"{section}": [\n' if section != begun else ",\n" if batch else ""
            yield start + (",\n".join(batch) or "\n]")
            begun = section
        yield "}\n"

    return packing.download(packing.file_name(request.campaign.name, "campaign.json"), chunks())


class _Stored(Snapshot):
    used: Id = 0
    shown: tuple[Snowflake, ...] = ()


@dataclass
class Staged:
    """An import so far: its campaign, and what its records must agree on."""

    campaign: Campaign
    header: dict[str, object] = field(default_factory=dict)
    types: dict[int, type[Thing]] = field(default_factory=dict)
    names: dict[str, set[tuple[str, int]]] = field(default_factory=dict)
    needed: set[tuple[int, str]] = field(default_factory=set)
    states: dict[int, State] = field(default_factory=dict)
    played: dict[int, State] = field(default_factory=dict)
    entries: set[int] = field(default_factory=set)


@asynccontextmanager
async def staged(data: bytes, name: str, transact: Transact) -> AsyncIterator[Staged]:
    """Check an export and store it where no server sees it. If the block fails, it is dropped."""
    nobodys, numbered = Campaign(name=""), _numbered(data)
    registry = await transact(nobodys, lambda request: request.registry)
    families = await asyncio.to_thread(census.require_within_limits, data, registry)
    sheets = families[Sheet.FAMILY]
    await transact(nobodys, lambda request: journal.within_limit(request, Sheet, sheets))
    try:
        found = Staged(
            await transact(
                nobodys, lambda request: campaigns.add(request.tx, archive.NO_SERVER, nobodys)
            )
        )
        while await transact(found.campaign, partial(_store_some, found, numbered)):
            pass
        await transact(found.campaign, partial(_finish, found))
        yield found
    except Exception:
        await transact(nobodys, lambda request: archive.discard_staged(request.tx))
        raise


def _numbered(data: bytes) -> Iterator[tuple[str, int, object]]:
    version = next((value for key, value in records.read(data) if key == "version"), None)
    todays = records.read(data)
    if isinstance(version, int) and version in old_exports.DATABASE_VERSIONS:
        todays = old_exports.upgraded(version, todays)
    for key, pairs in groupby(todays, key=lambda pair: pair[0]):
        yield from ((key, place, value) for place, (_, value) in enumerate(pairs, start=1))


def _batch(numbered: Iterator[tuple[str, int, object]]) -> Iterator[tuple[str, int, object]]:
    """The next 100 things, or 20 of the other records, which are larger."""
    room = 100
    for key, place, value in numbered:
        yield key, place, value
        room -= 1 if key == "things" else 5
        if room <= 0:
            return


def _store_some(
    found: Staged, numbered: Iterator[tuple[str, int, object]], request: Request
) -> bool:
    """Store a few records, so that the writer is never held long. Say whether there were any."""
    key = None
    for key, place, value in _batch(numbered):
        if key not in records.SECTIONS:
            found.header[key] = value
            _check_header(found.header, whole=False)
            continue
        with _at(tr("Record {place} of {key}", place=place, key=key)):
            if key == "things":
                stored = _Stored.model_validate(value)
                thing = _thing(request, found, stored)
                things.write(request.tx, request.campaign.id, [thing])
                stat_counts.add(request.tx, request.campaign.id, [(thing, 1)])
                archive.set_used(request, [(thing.id, stored.used)])
                sight.add(
                    request.tx, request.campaign.id, ((room, thing.id) for room in stored.shown)
                )
            elif key == "actions":
                actions.add(request, [_action(request, found, value)])
            else:
                entries.add(request, [_entry(found, value)])
    return key is not None


def _finish(found: Staged, request: Request) -> None:
    _check_whole(found)
    # So far the language has been that of the campaign where the file was uploaded.
    with things.rulings(request).voice.spoken():
        for action in actions.all_open(request):
            setup = setup_of(request, action)
            actions.put(request, previews.previewed(request, action, setup, strict=False))


def _thing(request: Request, found: Staged, stored: Snapshot) -> Thing:
    thing = stored.restored(request.registry)
    thing.check()
    rulings = isinstance(thing, CampaignSheet)
    if thing.id in found.types or not 0 <= thing.id < 2**31 or rulings != (thing.id == RULINGS_ID):
        raise Refusal(tr("{name} has no id of its own.", name=thing.name))
    found.types[thing.id] = type(thing)
    if not thing.gone:
        names = found.names.setdefault(thing.FAMILY, set())
        name = spelling(thing.name), getattr(thing, "scene", 0)
        if name in names or len(names) >= thing.MOST:
            raise Refusal(
                tr(
                    "{name} is there twice, or is one {kind} too many.",
                    name=thing.name,
                    kind=tr(thing.FAMILY),
                )
            )
        names.add(name)
    elif rulings:
        raise Refusal(tr("The rulings cannot be deleted."))
    found.needed |= {(each, thing.REFERS_TO) for each in thing.refers()}
    _snapshots(request, found, thing.stand_ins if isinstance(thing, Lineup) else ())
    return thing


def _snapshots(request: Request, found: Staged, snapshots: Iterable[Snapshot]) -> None:
    for thing in restored(request.registry, snapshots).values():
        thing.check()
        found.needed |= {
            (thing.id, thing.FAMILY),
            *((key, thing.REFERS_TO) for key in thing.refers()),
        }


def _action(request: Request, found: Staged, value: object) -> Action:
    action = Action.model_validate(value)
    if (
        action.kind not in kinds(request.registry)
        or action.number in found.states
        or not 0 < action.number < 10**9
    ):
        raise Refusal(
            tr(
                "#{number} is there twice, or is of a kind that I do not know.",
                number=action.number,
            )
        )
    found.states[action.number] = action.state
    found.needed |= {(each, "") for each in setup_of(request, action).things() if each}
    _snapshots(request, found, action.correction.as_it_was if action.correction else ())
    # Its card is in another channel, and perhaps on another bot. /pending posts it anew.
    return action.with_card(spent=(), unheard=None).updated(
        pings=(),
        place=Location(shown=action.revision, stranded=Stranded.GONE),
    )


def _entry(found: Staged, value: object) -> Entry:
    entry = Entry.model_validate(value)
    number = entry.play.action if entry.play else None
    if entry.id in found.entries or number in found.played or entry.id >= 10**9:
        raise Refusal(tr("{label} is there twice.", label=entry.label))
    found.entries.add(entry.id)
    if number is not None:
        found.played[number] = State.UNDONE if entry.undone else State.CONFIRMED
    if any(
        effect.thing not in entry.names or effect.path[:1] in {(), ("id",)}
        for effect in entry.effects
    ):
        raise Refusal(
            tr("{label} has an effect that no command could have had.", label=entry.label)
        )
    found.needed |= {(each, "") for each in entry.names}
    return entry


def _check_header(header: dict[str, object], *, whole: bool) -> None:
    version = header.get("version", VERSION)
    if isinstance(version, int) and version > VERSION:
        raise Refusal(tr("That export comes from a newer Muster. Ask my host to upgrade me."))
    if (
        header.get("format", FORMAT) != FORMAT
        or version not in (*old_exports.DATABASE_VERSIONS, VERSION)
        or header.keys() - records.KEYS
        or (whole and {"format", "version", "name"} - header.keys())
    ):
        raise records.not_an_export()


def _check_whole(found: Staged) -> None:
    _check_header(found.header, whole=True)
    with _at(tr("That export")):
        own = Campaign.model_validate(
            {key: found.header[key] for key in found.header.keys() & records.CAMPAIGN_KEYS}
        )
        found.campaign = own.updated(id=found.campaign.id, name=proper_name(own.name))
        for each, family in found.needed | {(RULINGS_ID, "")}:
            if each not in found.types or family not in {"", found.types[each].FAMILY}:
                raise Refusal(
                    tr(
                        "Its records refer to a {kind} {id} that it lacks.",
                        kind=tr(family) or tr("thing"),
                        id=each,
                    )
                )
        done = {
            n: state
            for n, state in found.states.items()
            if state in {State.CONFIRMED, State.UNDONE}
        }
        if odd := done.items() ^ found.played.items():
            raise Refusal(tr("Its journal and its actions disagree about #{odd}.", odd=min(odd)[0]))
        if list(found.states.values()).count(State.OPEN) > opening.MOST_OPEN:
            raise census.too_many_open_cards()


@contextmanager
def _at(where: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(
            tr("{where}: {refusal} Nothing was imported.", where=where, refusal=refusal)
        ) from None
    except ValidationError as invalid:
        raise Refusal(
            tr("{where}. {fault} Nothing was imported.", where=where, fault=fault(invalid))
        ) from None
