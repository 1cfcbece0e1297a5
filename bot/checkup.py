"""`muster check`: is all in order for the bot to start? It changes nothing, and asks no network."""

import os
from collections.abc import Iterator

from bot.config import Config, token_fault
from bot.store import files
from rules.errors import Refusal


def findings(config: Config) -> Iterator[str]:
    """Say what is in order, and then refuse with whatever is not."""
    faults = []
    yield "The config can be read."
    if fault := token_fault(config.token.get_secret_value().strip()):
        faults.append(fault)
    else:
        yield "The token has the right form. Only muster run asks Discord about it."

    database = config.database
    if not os.access(database.parent, os.W_OK):
        faults.append(f"I cannot write in {database.parent}. Make that folder, or change database.")
    elif not database.exists():
        yield f"{database} will be made at the first start."
    else:
        try:
            files.verify(database)
            yield f"{database} is whole."
        except Refusal as refusal:
            faults.append(str(refusal))
    if faults:
        raise Refusal("\nmuster: ".join(faults))
