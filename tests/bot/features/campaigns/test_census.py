"""An export is counted before any of it is stored."""

import json

import pytest

from bot.features.campaigns import census, records
from rules.errors import Refusal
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
    monkeypatch.setattr(census, "_BLOCK", block)
    monkeypatch.setattr(records, "MOST_VALUES", 10)
    notes = ['[{,,,,"[,,,,\\', '\\"{,,,,,,,,,,,,', "", "\\\\"]
    census.require_within_limits(export(journal=[{"notes": notes}] * 9), REGISTRY)
    with pytest.raises(Refusal, match="One record"):
        census.require_within_limits(export(journal=[{"notes": notes * 6}]), REGISTRY)
