"""Shortcuts through work that every test's bot would repeat. None changes what the work gives."""

import json
import pickle
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

from discord import app_commands
from simcord import components, gateway, results
from simcord.http import router

from bot.discord_io import listing
from bot.model import voice
from bot.store import database_file


@cache
def new_database():
    """The bytes of an empty database that has been through every migration."""
    with TemporaryDirectory() as folder:
        database_file.migrate(path := Path(folder) / "muster.db")
        return path.read_bytes()


def translate_each_command_once():
    """discord.py asks for each of a command's texts in each of Discord's thirty locales."""
    for kind in (app_commands.Command, app_commands.Group):
        kind.get_translated_payload = _remembered(kind.get_translated_payload)


def _remembered(translate):
    payloads = {}

    async def translated(command, tree, translator):
        key = json.dumps(command.to_dict(tree)), type(translator), voice.LOCALES
        if key not in payloads:
            payloads[key] = json.dumps(await translate(command, tree, translator))
        return json.loads(payloads[key])

    return translated


def copy_payloads_quickly():
    """simcord deep-copies every payload, and pickle does that several times as fast."""

    def deepcopy(payload):
        return pickle.loads(pickle.dumps(payload))

    components.deepcopy = results.deepcopy = deepcopy
    gateway.copy = router.copy = SimpleNamespace(deepcopy=deepcopy)


def list_commands_without_a_pause():
    """The pause between servers spares Discord's rate limit, and simcord has none."""
    listing._PAUSE = 0
