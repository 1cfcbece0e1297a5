"""An export is counted before any of it is stored."""

import json

import pytest

from bot.features.campaigns import census, record_sizes, records
from bot.model.sheet import Sheet
from rules.errors import Refusal
from tests.support.costly_files import zipped
from tests.support.games import REGISTRY

UNSOUND = {"type": "spell", "thing": {}}
"""A record that would be refused for another reason, if it were checked first."""


def export(**sections):
    return json.dumps({"format": "muster-campaign", "version": 3, "name": "A"} | sections).encode()


def scenes(count, **fields):
    return [{"thing": {"id": n + 1, **fields}, "type": "scene"} for n in range(count)]


@pytest.mark.parametrize(
    ("sections", "words"),
    [
        ({"things": [UNSOUND, *scenes(101)]}, "the limit is 100"),
        ({"things": [UNSOUND], "actions": [{}] * 201}, "more than 200 open cards"),
        ({"things": [UNSOUND], "journal": [[0] * 300_000]}, "One record in that file is over"),
    ],
)
async def test_a_limit_is_found_before_any_record_is_checked(table, monkeypatch, sections, words):
    monkeypatch.setattr(records, "MOST_VALUES", 100_000)
    await table.refuses(table.gm.do("campaign import", file=("a.json", export(**sections))), words)


def test_what_is_deleted_or_finished_does_not_count():
    things = scenes(100) + scenes(5, gone=True)
    actions = [{}] * 200 + [{"state": "cancelled"}] * 5
    census.require_within_limits(export(things=things, actions=actions), REGISTRY)
    with pytest.raises(Refusal, match="open cards"):
        census.require_within_limits(export(actions=[*actions, {"state": "open"}]), REGISTRY)


@pytest.mark.parametrize("block", range(1, 12))
def test_punctuation_in_text_is_not_counted_wherever_a_block_ends(monkeypatch, block):
    monkeypatch.setattr(record_sizes, "_BLOCK", block)
    monkeypatch.setattr(records, "MOST_VALUES", 10)
    notes = ['[{,,,,"[,,,,\\', '\\"{,,,,,,,,,,,,', "", "\\\\"]
    census.require_within_limits(export(journal=[{"notes": notes}] * 9), REGISTRY)
    with pytest.raises(Refusal, match="One record"):
        census.require_within_limits(export(journal=[{"notes": notes * 6}]), REGISTRY)


@pytest.mark.parametrize("block", [1, 2, 3, 5, 8, 13])
@pytest.mark.parametrize("indent", [None, 1])
def test_a_record_may_have_just_as_many_values_as_the_limit(monkeypatch, block, indent):
    monkeypatch.setattr(record_sizes, "_BLOCK", block)
    # The object, its two lists, a text and three numbers.
    record = {"a": [1, '\\"],[', [2]], "b,": 3}
    data = json.dumps({"journal": [{"c": 1}, record, record, {"c": 1}]}, indent=indent).encode()
    monkeypatch.setattr(records, "MOST_VALUES", 7)
    census.require_within_limits(data, REGISTRY)
    monkeypatch.setattr(records, "MOST_VALUES", 6)
    with pytest.raises(Refusal, match="One record"):
        census.require_within_limits(data, REGISTRY)


@pytest.mark.parametrize("block", [1, 2, 3, 5, 8, 13])
@pytest.mark.parametrize("place", range(3))
def test_a_record_may_be_just_as_long_as_the_limit(monkeypatch, block, place):
    monkeypatch.setattr(record_sizes, "_BLOCK", block)
    journal, record = ["[1]", "[2]"], r'{"a":["\"],[",1],"b":"xxxxxxxxxxxxxxxxxxxx"}'
    journal.insert(place, record)
    data = f'{{"journal":[{",".join(journal)}]}}'.encode()
    monkeypatch.setattr(records, "LARGEST_RECORD", len(record))
    census.require_within_limits(data, REGISTRY)
    monkeypatch.setattr(records, "LARGEST_RECORD", len(record) - 1)
    with pytest.raises(Refusal, match="One record"):
        census.require_within_limits(data, REGISTRY)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("pack", [str.encode, None], ids=["plain", "zipped"])
def test_cards_are_counted_in_any_order_of_keys_and_any_spacing(encoding, pack):
    cards = [{"setup": {"state": "undone"}, "state": "open"}] * 201
    text = json.dumps({"version": 3, "journal": [], "actions": cards}, indent=3, sort_keys=True)
    text = text.replace('"state"', '"st\\u0061te"').encode(encoding).decode()
    with pytest.raises(Refusal, match="open cards"):
        census.require_within_limits(pack(text) if pack else zipped({"a.json": [text]}), REGISTRY)


async def test_the_servers_room_for_sheets_is_counted_before_any_record_is_checked(
    table, monkeypatch
):
    monkeypatch.setattr(Sheet, "MOST", 3)
    await table.sheet("Ann", "Nerve 1", table.ann, system="any")
    sheets = [{"type": "any", "thing": {"id": n + 1}} for n in range(3)]
    file = ("a.json", export(things=[UNSOUND, *sheets]))
    await table.refuses(table.gm.do("campaign import", file=file), "3 of these in a server")


@pytest.mark.parametrize(
    ("section", "record"), [("things", *scenes(1, gone=True)), ("actions", {"state": "undone"})]
)
def test_what_is_deleted_or_finished_has_a_limit_of_its_own(monkeypatch, section, record):
    monkeypatch.setattr(census, "MOST_RECORDS", 5)
    census.require_within_limits(export(**{section: [record] * 5}), REGISTRY)
    with pytest.raises(Refusal, match="over 5 things or actions"):
        census.require_within_limits(export(**{section: [record] * 6}), REGISTRY)
