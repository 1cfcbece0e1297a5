"""Reads a workbook from standard input, and prints its tabs as JSON: [name, hidden, cells].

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
    tabs = [
        (
            it.name,
            it.visible != SheetVisibleEnum.Visible,
            book.get_sheet_by_name(it.name).to_python(skip_empty_area=False),
        )
        for it in book.sheets_metadata
    ]
    json.dump(tabs, sys.stdout, default=str)
