"""Every parser of ours gives an answer or a Refusal, whatever it is fed.

MUSTER_FUZZ=20000 runs a longer search. What one has found stays here as an @example.
"""

import io
import json
import os
import random
import sqlite3
import zipfile
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.core import lists, moments, timezones
from bot.core.actions import undoing
from bot.core.stats import StatReader
from bot.features.campaigns import records
from bot.files import spreadsheets
from bot.model.campaign import Caller, Campaign
from bot.model.rulings import Rulings, Setting
from bot.model.sheet import Sheet
from bot.store import migrations
from bot.store.database import Transaction
from bot.store.request import Request, UnitOfWork
from rules import scales
from rules.dice import RandomDice, read_faces
from rules.errors import Refusal
from rules.formula import Formula
from rules.names import Names
from rules.notation.parsing import parse
from rules.notation.rolling import roll
from rules.numbers import fraction, whole
from tests.support.campaign import play_every_game
from tests.support.games import REGISTRY

RUNS = int(os.environ.get("MUSTER_FUZZ", "150"))
PIECES = [
    *"+-−–*/×()[]:;,=.#%\"'<>@ \n\t\x00\u200b0123456789٣²½",
    *("Strength", "Fame", "Skulls", "Cooking", "Good", " BOK", "none", "Average", "Name", "edit"),
    *(
        "d",
        "d6",
        "kh",
        "e",
        "rr",
        "ro",
        "mi",
        " x",
        "days",
        "an ",
        "1e999",
        "9" * 30,
        "é",
        "ß",
        "🎲",
    ),
]
TYPED = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=14).map("".join)
STATS = Names("stat", ["Strength", "Cooking", "Hand-to-hand", "Fame", "Skulls"])


@cache
def empty_campaign():
    db = sqlite3.connect(":memory:", isolation_level=None)
    for step in migrations.every():
        step.begin(db)
        db.commit()
    unit = UnitOfWork(Transaction(db, iter(())), Campaign(name=""))
    return Request(REGISTRY, unit, Caller(1, 1, 1, None, 1, "ann"), 0, random.Random(0))


def stats_of(system):
    def read(typed):
        sheet = StatReader(empty_campaign(), STATS, Rulings()).read(system(name="Ann"), typed)
        sheet.check()
        assert system.model_validate_json(sheet.model_dump_json()) == sheet

    return read


def formula(typed):
    parsed = Formula.parse(typed, STATS)
    assert Formula.of(str(parsed)) == parsed


def setting(each):
    def read(typed):
        value = each.parse(typed)
        assert each.parse(str(value)) == value

    return read


PARSERS = {
    **{f"{tag} stats": stats_of(system) for tag, system in REGISTRY.types(Sheet).items()},
    **{name: setting(each) for name, each in REGISTRY.named(Setting).items()},
    "formula": formula,
    "list": lambda typed: [lists.readings(entry) for entry in lists.entries(typed)],
    "typed dice": read_faces,
    "action number": undoing.number_of,
    "whole": lambda typed: whole(typed, "It"),
    "fraction": lambda typed: fraction(typed, "It"),
    "notation": lambda typed: [
        roll(it.ready(), RandomDice(random.Random(0))) for it in parse(typed)
    ],
    "bands of a call": scales.Bands.parse,
    "moment": lambda typed: moments.read(typed, 10**9, timezones.TIMEZONE.default),
    "table": lambda typed: spreadsheets.read(f"Name,Look\n{typed}".encode(), "a.csv"),
    "export": lambda typed: list(records.read(f'{{"things":[{typed}]}}'.encode())),
}


@pytest.mark.parametrize("parser", PARSERS)
@settings(max_examples=RUNS)
@given(typed=TYPED)
@example(typed="9" * 5000)
@example(typed="(" * 3000)
@example(typed="a-" * 99)
def test_text(parser, typed):
    with suppress(Refusal):
        PARSERS[parser](typed)


def zipped():
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr(zipfile.ZipInfo("a.json"), '{"things": [{"a": 1}]}', zipfile.ZIP_DEFLATED)
    return out.getvalue()


@settings(max_examples=RUNS)
@given(
    st.sampled_from([zipped(), "Name;Look\nZoé;3\n".encode("utf-16"), b"Name,Look\nAnn,3\n"]),
    st.lists(st.tuples(st.integers(0, 999), st.integers(0, 255)), max_size=4),
)
def test_damaged_bytes(whole_file, damage):
    data = bytearray(whole_file)
    for place, byte in damage:
        data[place % len(data)] = byte
    with suppress(Refusal):
        list(records.read(bytes(data)))
    with suppress(Refusal):
        data.startswith(b"PK") or spreadsheets.read(bytes(data), "a.csv")


def places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


async def test_an_export_with_one_value_changed_is_refused_or_works(table):
    """Anything but a Refusal would be logged as an error, which fails the test."""
    await play_every_game(table)
    whole_file = await (await table.gm.do("campaign export")).note.file()
    chance, taken = random.Random(RUNS), 0
    for _ in range(RUNS // 5):
        document = json.loads(whole_file)
        holder, key = chance.choice(list(places(document[chance.choice(records.SECTIONS)])))
        holder[key] = chance.choice([None, 0, 1, 3, -1, 2**40, "", "x" * 3000, [], [0], {}, True])
        other = await table.another_server()
        answer = await other.gm.do(
            "campaign import", file=("c.json", json.dumps(document).encode())
        )
        if "now played" in answer:
            taken += 1
            for command in (
                "history",
                "confirm",
                "fleet show",
                "party list",
                "action list",
                "zone list",
                "sheet export",
            ):
                await other.gm.do(command)
            await other.gm.do("history", export=True)
            await other.gm.do("action open", name="Boarding")
            [(newest,)] = table.sql("SELECT max(id) FROM campaigns")
            for label in reversed(table.labels(newest).values()):
                await other.gm.do("undo", action=label)
    assert 0 < taken < RUNS // 5


async def test_any_text_in_any_option_gets_an_answer(table):
    await play_every_game(table)
    chance = random.Random(RUNS)
    names = [
        "Ann",
        "Ogre",
        "Convoy",
        "Kitchen",
        "Strait",
        "Gull",
        "Cooking",
        "Strength",
        "Scout",
        "8",
    ]
    commands = [it for it in table.env.bot.tree.walk_commands() if getattr(it, "parameters", None)]

    def value(option):
        if option.choices:
            return chance.choice(option.choices).value
        noise = "".join(chance.choices(PIECES + names * 3, k=chance.randint(1, 5)))[:100]
        return {
            "string": chance.choice([noise, chance.choice(names), chance.choice(names)]),
            "integer": chance.choice([0, 1, 3, -1, 10_000, 2**53 - 1]),
            "boolean": chance.random() < 0.5,
        }.get(option.type.name)

    for command in chance.choices(commands, k=RUNS * 2):
        options = {
            it.display_name: value(it)
            for it in command.parameters
            if it.required or chance.random() < 0.3
        }
        if None not in options.values():
            answer = await table.gm.do(command.qualified_name, **options)
            assert answer.posts or answer.result.modal
