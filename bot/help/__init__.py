"""The topics of /help: one TOML file each. A file put here is found by itself."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


@dataclass(frozen=True)
class Topic:
    """A topic. Each tip is a sentence, and a command that shows it or an empty string."""

    title: str
    order: int
    tips: list[tuple[str, str]]


@cache
def topics() -> dict[str, Topic]:
    """Every topic by name, in order."""
    found = {
        file.name.removesuffix(".toml"): Topic(**tomllib.loads(file.read_text("utf-8")))
        for file in files(__name__).iterdir()
        if file.name.endswith(".toml")
    }
    return dict(sorted(found.items(), key=lambda item: item[1].order))
