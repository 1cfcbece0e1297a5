"""Files that are past a limit, each in another way."""

import io
import json
import zipfile
from functools import partial

MB = 2**20
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_PARTS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_HELD = "12,000,000 characters and 500,000 filled cells"
_EXPORT = '{"format":"muster-campaign","version":2,"name":"Long","things":['


def zipped(members):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name, chunks in members.items():
            with packed.open(name, "w") as member:
                for chunk in chunks:
                    member.write(chunk.encode())
    return out.getvalue()


def xlsx(rows, shared="x"):
    """A workbook of these rows of XML, with one shared string."""
    return zipped(
        {
            "_rels/.rels": [
                (
                    f'<Relationships><Relationship Id="r" Type="{_PARTS}/officeDocument" '
                    'Target="xl/workbook.xml"/></Relationships>'
                )
            ],
            "xl/workbook.xml": [
                (
                    f'<workbook xmlns="{_MAIN}" xmlns:r="{_PARTS}"><sheets>'
                    '<sheet name="Crew" sheetId="1" r:id="rId1"/></sheets></workbook>'
                )
            ],
            "xl/_rels/workbook.xml.rels": [
                (
                    f'<Relationships><Relationship Id="rId1" Type="{_PARTS}/worksheet" '
                    'Target="worksheets/sheet1.xml"/></Relationships>'
                )
            ],
            "xl/sharedStrings.xml": [f"<sst><si><t>{shared}</t></si></sst>"],
            "xl/worksheets/sheet1.xml": [
                "<worksheet><sheetData>",
                *rows,
                "</sheetData></worksheet>",
            ],
        }
    )


def sharing(rows, columns, length):
    """A workbook whose cells all share one string."""
    return xlsx(["<row>" + '<c t="s"><v>0</v></c>' * columns + "</row>"] * rows, "x" * length)


def _repeating_ods():
    return zipped(
        {
            "mimetype": ["application/vnd.oasis.opendocument.spreadsheet"],
            "META-INF/manifest.xml": ["<manifest/>"],
            "content.xml": [
                (
                    '<office:document-content><table:table table:name="Crew">'
                    '<table:table-row table:number-rows-repeated="5000">'
                    '<table:table-cell table:number-columns-repeated="100" '
                    'office:value-type="string">'
                    f"<text:p>{'x' * 32_000}</text:p></table:table-cell></table:table-row>"
                    "</table:table></office:document-content>"
                )
            ],
        }
    )


def _csv(rows, columns, cell="1"):
    header = "Name" + "".join(f",Q{n}x" for n in range(columns))
    return "\n".join([header, *(f"P{n}" + f",{cell}" * columns for n in range(rows))]).encode()


def _record_of(value, times):
    return zipped({"a.json": [_EXPORT + "[", *[f"{value}," * (times // 100)] * 100, "0]]}"]})


def _export_of_sheets(count):
    return f"{_EXPORT}{_sheets(count)}]}}".encode()


def _late(section, record, ending):
    """Nearly the longest export: one record over and over, and then what `ending` gives."""
    megabyte, end = f"{record}," * (MB // (len(record) + 1)), ending()
    filling = [megabyte] * ((199 * MB - len(end)) // len(megabyte))
    start = _EXPORT if section == "things" else f'{_EXPORT}],"{section}":['
    return zipped({"a.json": [start, *filling, end, "]}"]})


def _sheets(count):
    return ",".join(
        json.dumps({"thing": {"id": n + 1, "name": f"P{n}"}, "type": "any"}) for n in range(count)
    )


def _at_the_end():
    """Each limit of an export, passed only at its end, after records of some shape."""
    draft = {f"Member {n}": [n, {"note": 'a "b" [c'}] for n in range(100)}
    finished = {"draft": draft, "state": "confirmed"}
    deleted = '{"type":"any","thing":{"id":1,"name":"%s","gone":true}}'
    cards = ",".join(["{}"] * 201)
    endings = {
        "201 open cards": (lambda: f'{{}}],"actions":[{cards}', "200 open cards"),
        "a record of 40 MB": (lambda: json.dumps(["x" * 97] * 420_000), "over 32 MB"),
        "a record of 4,000,001 values": (lambda: f"[{'0,' * 3_999_999}0]", "4,000,000 values"),
    }
    for limit, (ending, words) in endings.items():
        make = partial(_late, "journal", json.dumps(finished), ending)
        yield f"{limit} after a long journal", (CAMPAIGN, make, words)
    for shape, record in {
        "finished actions": json.dumps(finished),
        "indented actions": json.dumps(finished, indent=2),
        "short actions": json.dumps({"state": "undone", "task": "x" * 80}),
        "actions of 1 MB": json.dumps(finished | {"draft": [[[0]], {}] * 85_000}),
    }.items():
        make = partial(_late, "actions", record, lambda: cards)
        yield f"201 open cards after {shape}", (CAMPAIGN, make, "200 open cards")
    for count, words in ((20_001, "too many"), (20_000, "20,000 of these in a server")):
        make = partial(_late, "things", deleted % ("P" * 60), partial(_sheets, count))
        yield f"{count:,} sheets after deleted ones", (CAMPAIGN, make, words)
    for section, record in {"things": deleted % "P", "actions": '{"state":"undone"}'}.items():
        make = partial(_late, section, record, lambda: "{}")
        yield f"millions of tiny {section}", (CAMPAIGN, make, "2,000,000 things or actions")


def sheets_in_play():
    """An export to import first, whose 100,100 numbers a later file changes."""
    stats = {f"Q{n}x": 1 for n in range(20)}
    things = [{"type": "rulings", "thing": {}}]
    things += (
        {"type": "any", "thing": {"id": n + 1, "name": f"P{n}", "stats": stats}}
        for n in range(5005)
    )
    return (_EXPORT + ",".join(map(json.dumps, things)) + "]}").encode()


def _far_cell():
    return xlsx(f'<row><c r="{place}"><v>1</v></c></row>' for place in ("A1", "XFD1048576"))


SHEETS, FLEET, CAMPAIGN = "sheet import", "fleet import", "campaign import"
AT_THE_END = dict(_at_the_end())
"""As `PAST_A_LIMIT`, which has one of them. The rest differ only in how long they take."""
PAST_A_LIMIT = {
    "a CSV of over 20 MB": (SHEETS, lambda: b"x" * (20 * MB + 1), "20 MB at most"),
    "20,001 rows": (SHEETS, lambda: _csv(20_001, 2), "20,000 rows at most"),
    "20,001 ships": (FLEET, lambda: _csv(20_001, 2), "20,000 rows at most"),
    "20 MB of empty rows": (SHEETS, lambda: b"\n" * (20 * MB - 1) + b"x", "20,000 rows at most"),
    "1,001 columns": (SHEETS, lambda: _csv(400, 1000), "1,000 columns at most"),
    "one row of 20 MB": (SHEETS, lambda: b"ab," * (20 * MB // 3), "Row 1 is too long"),
    "20 MB of filled cells": (SHEETS, lambda: _csv(10_000, 990), _HELD),
    "20 MB of notes with emoji": (SHEETS, lambda: _csv(10_000, 1, "😀" + "x" * 2000), _HELD),
    "20 MB of empty cells": (SHEETS, lambda: (b"a" + b"," * 997 + b"b\n") * 20_000, _HELD),
    "120,000 cells that share 32,000 characters": (
        SHEETS,
        lambda: sharing(4000, 30, 32_000),
        _HELD,
    ),
    "376 cells that share 32,000 characters": (FLEET, lambda: sharing(188, 2, 32_000), _HELD),
    "a workbook of 8,000,000 cells": (SHEETS, lambda: sharing(8000, 1000, 1), _HELD),
    "a workbook of 1,900,000 cells": (SHEETS, lambda: sharing(19_000, 100, 1), _HELD),
    "an ODS that repeats one long cell": (SHEETS, _repeating_ods, _HELD),
    "one far-off cell": (SHEETS, _far_cell, "far outside the table"),
    "a workbook that unpacks to 201 MB": (SHEETS, lambda: xlsx([" " * MB] * 201), "over 200 MB"),
    "an export of over 100 MB": (CAMPAIGN, lambda: b" " * (100 * MB + 1), "100 MB at most"),
    "an export that unpacks to 201 MB": (
        CAMPAIGN,
        lambda: zipped({"a.json": [" " * MB] * 201}),
        "over 200 MB",
    ),
    "a record of 40 MB": (CAMPAIGN, lambda: _record_of(f'"{"x" * 97}"', 420_000), "over 32 MB"),
    "a record of 10,000,000 values": (
        CAMPAIGN,
        lambda: _record_of("{}", 10_000_000),
        "4,000,000 values",
    ),
    "an export of 20,001 sheets": (CAMPAIGN, lambda: _export_of_sheets(20_001), "too many"),
    "201 open cards after finished actions": AT_THE_END["201 open cards after finished actions"],
    "100,100 changed numbers": (SHEETS, lambda: _csv(5005, 20, "2"), "100,000 numbers at most"),
    "more sheets than a server holds": (
        SHEETS,
        lambda: _csv(20_000, 20).replace(b"P", b"N"),
        "The limit is 20,000",
    ),
}
"""The command that takes each, how it is made, and words of its refusal. See `sheets_in_play`."""
