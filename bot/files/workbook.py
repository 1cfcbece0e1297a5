"""Reads a workbook from standard input, and prints its visible sheets' cells as JSON.

This runs as a process of its own, because a tiny workbook with one far-off cell makes the reader
ask for more memory than there is, and abort.
"""

import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetVisibleEnum

_MEMORY = 2**29

if __name__ == "__main__":
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    shown = [it.name for it in book.sheets_metadata if it.visible == SheetVisibleEnum.Visible]
    cells = {it: book.get_sheet_by_name(it).to_python(skip_empty_area=False) for it in shown}
    json.dump(cells, sys.stdout, default=str)
