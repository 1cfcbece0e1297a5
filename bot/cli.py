"""The `muster` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from bot import config
from bot.store import files
from rules.errors import Refusal


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one subcommand, and give the exit status."""
    options = _parser().parse_args(arguments)
    try:
        options.do(options)
    except Refusal as refusal:
        print(f"muster: {refusal}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _run(options: argparse.Namespace) -> None:
    from bot import first_start, serve

    settings = config.load(options.config)
    serve.serve(first_start.with_token(settings, options.config or config.DEFAULT_FILE))


def _backup(options: argparse.Namespace) -> None:
    database = config.load(options.config).database
    files.back_up(database, options.file)
    print(f"Copied {database} to {options.file}.")


def _restore(options: argparse.Namespace) -> None:
    database = config.load(options.config).database
    aside = files.restore(database, options.file)
    print(f"Restored {database} from {options.file}.")
    if aside:
        print(f"The database that was there is kept as {aside}.")


def _check(options: argparse.Namespace) -> None:
    from bot import checkup

    for finding in checkup.findings(config.load(options.config)):
        print(finding)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="muster", description="Group rolls for Discord.")
    parser.add_argument("--version", action="version", version=version("muster"))
    subcommands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, do, about in (
        ("run", _run, "run the bot; the first time, it helps you get a token"),
        ("backup", _backup, "copy the database to FILE, even while the bot runs"),
        ("restore", _restore, "check FILE, and put it in the database's place"),
        ("check", _check, "test the config and the database, and say what to fix"),
    ):
        each = subcommands.add_parser(name, help=about, description=about)
        each.set_defaults(do=do)
        each.add_argument("--config", type=Path, metavar="FILE", help="default: config.toml")
        if "FILE" in about:
            each.add_argument("file", type=Path, metavar="FILE")
    return parser
