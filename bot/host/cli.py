"""The `muster` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from bot.host import config
from bot.store import database_file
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
    from bot.host import first_start, serve

    settings = config.load(options.config)
    serve.serve(first_start.with_token(settings, options.config or config.DEFAULT_FILE))


def _demo(options: argparse.Namespace) -> None:
    if not all(map(find_spec, ("simcord", "av", "markdown_it"))):
        raise Refusal(
            "The demo needs an optional extra. In a clone, type ./run demo. Otherwise install "
            'Muster again with [demo] after its name or path, as in: pip install ".[demo]"'
        )
    from bot.demo.show import show

    show(options.game, options.language, options.port, browser=not options.no_browser)


def _backup(options: argparse.Namespace) -> None:
    database = config.load(options.config).database
    database_file.back_up(database, options.file)
    print(f"Copied {database} to {options.file}.")


def _restore(options: argparse.Namespace) -> None:
    database = config.load(options.config).database
    aside = database_file.restore(database, options.file)
    print(f"Restored {database} from {options.file}.")
    if aside:
        print(f"The database that was there is kept as {aside}.")


def _check(options: argparse.Namespace) -> None:
    from bot.host import checkup

    for finding in checkup.findings(config.load(options.config), online=options.online):
        print(finding)


def _unlist(options: argparse.Namespace) -> None:
    from bot.host import unlisting

    emptied = unlisting.unlist(config.load(options.config))
    print(f"Servers whose own commands are gone: {emptied}. This version's next start sends them.")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="muster", description="Group rolls for Discord.")
    parser.add_argument("--version", action="version", version=version("muster"))
    subcommands = parser.add_subparsers(required=True, metavar="COMMAND")
    about = "play at a practice table in your browser, with no token"
    demo = subcommands.add_parser("demo", help=about, description=about)
    demo.set_defaults(do=_demo)
    demo.add_argument("game", nargs="?", help="a game's key, such as zebra; default: the first")
    demo.add_argument("--language", default="en", help="such as fr; default: en")
    demo.add_argument("--port", type=int, help="default: any free one")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    for name, do, about in (
        ("run", _run, "run the bot; the first time, it helps you get a token"),
        ("backup", _backup, "copy the database to FILE, even while the bot runs"),
        ("restore", _restore, "check FILE, and put it in the database's place"),
        ("check", _check, "test the config and the database, and say what to fix"),
        ("unlist", _unlist, "take away each server's own commands, to go back to an older version"),
    ):
        subcommand = subcommands.add_parser(name, help=about, description=about)
        subcommand.set_defaults(do=do)
        subcommand.add_argument("--config", type=Path, metavar="FILE", help="default: config.toml")
        if do is _check:
            online = "also ask Discord about the token, the application and each server"
            subcommand.add_argument("--online", action="store_true", help=online)
        if "FILE" in about:
            subcommand.add_argument("file", type=Path, metavar="FILE")
    return parser
