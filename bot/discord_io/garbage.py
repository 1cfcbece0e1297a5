"""When Python's collector of cycles may run. A pass stops every thread, and so every server."""

import gc

_NEVER = 2**31 - 1
_PASSES_BETWEEN_FULL_ONES = 20


def pace() -> None:
    """Keep each pass short. A full one in the midst of long work would visit all that it holds."""
    # What exists by now lasts as long as the process, so the collector need never visit it.
    gc.freeze()
    gc.set_threshold(10_000, 2, _NEVER)


def collect_if_due() -> None:
    """Make any full pass that has been put off. This is for when no work is in hand."""
    if gc.get_count()[2] >= _PASSES_BETWEEN_FULL_ONES:
        gc.collect()
