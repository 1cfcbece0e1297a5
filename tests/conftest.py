import gc
import logging
import signal
from zlib import crc32

import pytest
from hypothesis import settings

from tests.support import shortcuts
from tests.support.table import seated

# A shell's background job ignores Ctrl-C, and so would the processes that tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile("muster", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("muster")
shortcuts.translate_each_command_once()
shortcuts.copy_payloads_quickly()
shortcuts.list_commands_without_a_pause()
# At the collector's usual pace, a sixth of the time would go on it.
gc.set_threshold(50_000)
SKIPPED = pytest.StashKey()


def pytest_collection_modifyitems(config, items):
    """Mix the workers' tests, so that one that waits for a process runs beside one that works.

    The rules' tests never wait and are mostly short, so they fill the end of the run.
    """
    if hasattr(config, "workerinput"):
        items.sort(key=lambda test: ("tests/rules/" in test.nodeid, crc32(test.nodeid.encode())))


def pytest_collection_finish():
    """The modules and the tests last as long as the run, so the collector need never visit them."""
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    item.stash[SKIPPED] = report.skipped
    return report


@pytest.fixture(autouse=True)
def no_errors_logged(request, caplog):
    """discord.py and our own handler log what goes wrong instead of raising it."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    expected = request.node.get_closest_marker("logs_errors") and not request.node.stash[SKIPPED]
    assert bool(errors) == bool(expected), errors


@pytest.fixture
async def table(tmp_path):
    """The real bot on simcord, in a server with a GM and three players, and no sheets."""
    async with seated(tmp_path / "muster.db") as table:
        yield table


@pytest.fixture
async def crew(table):
    """The table, with the characters of Zebra Island's worked examples."""
    await table.sheet("Brilliantine", "Nerve 7, Command 6, Strength 7", table.cy)
    await table.sheet("Berthomeu", "Cleverness 7, Nerve 6, Dexterity 6, Strength 5", table.ann)
    await table.sheet("Alberto", "Cleverness 7, Nerve 8, Dexterity 7, Strength 5", table.bo)
    return table


@pytest.fixture
async def card(crew):
    """An open Cumulated action that Ann opened and is on: Strength 5 × 2 + 10 − 8 = Mastery 12."""
    return await crew.ann.opens("zebra cumulated", mastery="Strength", difficulty=8)
