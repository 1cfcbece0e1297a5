"""The host's settings: config.toml, overridden by MUSTER_TOKEN and the like."""

import os
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, SecretStr, ValidationError

from rules.errors import Refusal, listing
from rules.language import tr
from rules.names import Names

DEFAULT_FILE = Path("config.toml")


class Config(BaseModel):
    """Every key that config.toml may have."""

    model_config = ConfigDict(extra="forbid")

    token: SecretStr = SecretStr("")
    database: Path = Path("muster.db")
    log_level: Annotated[
        Literal["DEBUG", "INFO", "WARNING", "ERROR"],
        BeforeValidator(lambda level: str(level).upper()),
    ] = "INFO"
    shards: int | None = Field(default=None, ge=1)
    keep_days: int = Field(default=30, ge=0, le=3650)


def load(file: Path | None) -> Config:
    """Read the settings. A file that was not asked for by name need not exist."""
    path = file or DEFAULT_FILE
    values = _read(path) if file or path.exists() else {}
    keys = Names(tr("key"), Config.model_fields)
    for key in values.keys() - Config.model_fields.keys():
        known = keys.nearest(key) or list(Config.model_fields)
        raise Refusal(
            f"{path} has an unknown key, {key[:20]!r}. Did you mean {listing(known, 'or')}?"
        )
    try:
        config = Config(**values | _from_the_environment())
    except ValidationError as invalid:
        error = invalid.errors()[0]
        key = str(error["loc"][0])
        raise Refusal(
            f"Correct {key} in {path}, or MUSTER_{key.upper()}: {error['msg']}."
        ) from None
    database = path.parent / config.database.expanduser()
    return config.model_copy(update={"database": database})


def token_fault(token: str) -> str | None:
    """Why something cannot be a bot's token, without repeating it."""
    if not token:
        return (
            "There is no token. Run muster run at a terminal to be shown how to get one, or put "
            "it in config.toml or MUSTER_TOKEN."
        )
    if not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", token, re.ASCII):
        return (
            "That is not a bot's token, which is three runs of letters and digits with dots "
            "between. Copy it from the application's Bot page: not its id, key or secret."
        )
    return None


def _from_the_environment() -> dict[str, str]:
    variables = {name.lower(): value for name, value in os.environ.items() if value}
    names = {key: f"muster_{key}" for key in Config.model_fields}
    return {key: variables[name] for key, name in names.items() if name in variables}


def _read(path: Path) -> dict[str, Any]:
    try:
        text = path.read_text("utf-8-sig")
        return tomllib.loads(text)
    except OSError as error:
        raise Refusal(f"I cannot read {path}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError:
        raise Refusal(f"{path} is not in UTF-8. Save it again with that encoding.") from None
    except tomllib.TOMLDecodeError as error:
        # It looks like any other space, so the advice below would seem to be followed already.
        if "\N{NO-BREAK SPACE}" in text:
            raise Refusal(
                f"{path} is not valid TOML, perhaps for a no-break space from a web page: {error}. "
                "Type that line again."
            ) from None
        raise Refusal(
            f'{path} is not valid TOML: {error}. Each line looks like token = "…", with straight '
            "quotes; put a Windows path in single quotes."
        ) from None
