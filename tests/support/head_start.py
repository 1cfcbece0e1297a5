"""What every bot's start works out alike. The real code does it once, and each bot gets a copy."""

import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import app_commands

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
