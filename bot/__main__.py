"""Where `muster` and `python -m bot` begin."""

import gc
import sys


def main() -> int:
    """Run the command line."""
    # Loading makes little garbage, so a pass of the collector would only delay it.
    gc.set_threshold(500_000)
    # Long work on one thread must let the others in soon: see bot/store/database.py.
    sys.setswitchinterval(0.0002)
    from bot.host import cli

    return cli.main()


if __name__ == "__main__":
    sys.exit(main())
