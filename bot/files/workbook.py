"""Reads a workbook from standard input, and prints its tabs as JSON: [name, hidden, rows].

This runs as a process of its own, because a tiny workbook with one far-off cell, or with one long
string in many cells, makes the reader ask for more memory than there is, and abort. It is run by
its path, and imports nothing of the bot's. Its arguments are three of the `limits`.
"""

import io
import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

DAMAGED, TOO_MUCH = 1, 3
"""Its exit statuses. The first is Python's own for an error, and an abort gives any other."""
_MEMORY = 320 * 2**20


def _cap_memory() -> None:
    if sys.platform == "linux":
        import resource

        _, allowed = resource.getrlimit(resource.RLIMIT_AS)
        most = _MEMORY if allowed == resource.RLIM_INFINITY else min(_MEMORY, allowed)
        resource.setrlimit(resource.RLIMIT_AS, (most, most))


def _rows(sheet: "CalamineSheet") -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with its number, up to its last filled cell."""
    if not sheet.start:
        return
    margin = [""] * sheet.start[1]
    for number, row in enumerate(sheet.iter_rows(), start=1):
        if row.count("") == len(row):
            continue
        while row[-1] == "":
            row.pop()
        cells = [f"{cell:.15g}" if isinstance(cell, float) else str(cell) for cell in row]
        yield number, margin + cells


def _print_tabs(cells_left: int, filled_left: int, characters_left: int) -> None:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    for tab in book.sheets_metadata:
        rows = []
        for number, cells in _rows(book.get_sheet_by_name(tab.name)):
            cells_left -= len(cells)
            filled_left -= len(cells) - cells.count("")
            characters_left -= sum(map(len, cells))
            if min(cells_left, filled_left, characters_left) < 0:
                sys.exit(TOO_MUCH)
            rows.append((number, cells))
        hidden = tab.visible != SheetVisibleEnum.Visible
        line = json.dumps([tab.name, hidden, rows], ensure_ascii=False)
        sys.stdout.buffer.write(f"{line}\n".encode())


if __name__ == "__main__":
    _cap_memory()
    try:
        _print_tabs(*map(int, sys.argv[1:]))
    except MemoryError:
        sys.exit(TOO_MUCH)
    except Exception as error:
        # The reader has a limit of its own, and no type of error for it.
        if "limit exceeded" in str(error):
            sys.exit(TOO_MUCH)
        raise
