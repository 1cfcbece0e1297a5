"""`python -m bot`, the same as `muster`."""

import sys

from bot.cli import main

sys.exit(main())
