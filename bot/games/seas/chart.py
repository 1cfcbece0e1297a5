"""A picture of two routes and the zones beside them, narrow enough for a phone.

Routes run down the two middle columns, meeting between them. Other zones stand in the margins.
"""

import io
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import pairwise
from math import dist

from PIL import Image, ImageDraw, ImageFont

from rules.seas.crossing import Zone
from rules.seas.routes import Chart, Routes

_WIDTH, _ROW, _TOP = 760, 138, 84
_BOX = 172, 108
_LEFT, _SAFEST, _BOTH, _SHORTEST, _RIGHT = 92, 284, 380, 476, 668
_SEA, _INK, _FAINT = "#16212e", "#f2f4f7", "#7d8b9c"
_GREEN, _AMBER = "#3ddc84", "#ffb224"
_CALM, _DEADLY = (36, 84, 128), (176, 32, 40)

_Point = tuple[float, float]
Layout = dict[Zone, tuple[int, int]]
"""Each zone's distance from the left, and its row."""


def layout(chart: Chart, routes: Routes) -> Layout:
    """Place the routes, and as many of their neighbours as have room next to them."""
    rows = dict.fromkeys((*routes.safest, *routes.shortest), 0)
    for _ in range(len(rows)):
        for here, there in (*pairwise(routes.safest), *pairwise(routes.shortest)):
            rows[there] = max(rows[there], rows[here] + 1)
    used = sorted(set(rows.values()))
    columns = {(True, True): _BOTH, (True, False): _SAFEST, (False, True): _SHORTEST}
    placed = {
        zone: (columns[zone in routes.safest, zone in routes.shortest], used.index(row))
        for zone, row in rows.items()
    }
    for shift in (0, 1, -1):
        for zone in rows:
            x, row = placed[zone]
            for other in sorted(chart[zone], key=lambda it: it.name):
                spots = [
                    (side, row + shift) for side in _margins(x) if 0 <= row + shift < len(used)
                ]
                spot = next((it for it in spots if it not in placed.values()), None)
                if other not in placed and spot:
                    placed[other] = spot
    return placed


def picture(chart: Chart, routes: Routes) -> bytes:
    """The chart as a PNG."""
    placed = layout(chart, routes)
    at = {zone: (x, _TOP + _ROW * row + _BOX[1] // 2) for zone, (x, row) in placed.items()}
    sailed = {*routes.safest, *routes.shortest}
    unshown = {other for zone in sailed for other in chart[zone]} - placed.keys()
    image = Image.new("RGB", (_WIDTH, max(y for _, y in at.values()) + _BOX[1] // 2 + 56), _SEA)
    pen = ImageDraw.Draw(image)
    font = ImageFont.truetype(
        str(files("font_source_sans_pro") / "files/SourceSansPro-Semibold.ttf"), 27
    )

    for zone in sailed:
        for other in (it for it in chart[zone] if it in placed):
            (x, row), (other_x, other_row) = placed[zone], placed[other]
            if abs(row - other_row) <= 1 and (other in sailed or other_x in _margins(x)):
                pen.line([at[zone], at[other]], _FAINT, 2)
    pen.line([(at[zone][0] - 9, at[zone][1]) for zone in routes.safest], _GREEN, 9)
    for dash in _dashes([(at[zone][0] + 9, at[zone][1]) for zone in routes.shortest]):
        pen.line(dash, _AMBER, 9)

    worst = max(10, *(zone.rating for zone in placed))
    for zone, (x, y) in at.items():
        shade = tuple(
            a + (b - a) * zone.rating // worst for a, b in zip(_CALM, _DEADLY, strict=True)
        )
        box = x - _BOX[0] // 2, y - _BOX[1] // 2, x + _BOX[0] // 2, y + _BOX[1] // 2
        pen.rounded_rectangle(box, 14, shade, _INK if zone in sailed else None, 3)
        label = "\n".join([*_wrapped(zone.name, font), f"Peril {zone.rating}"])
        pen.multiline_text((x, y), label, _INK, font, "mm", 2, "center")

    pen.line([(150, 40), (210, 40)], _GREEN, 9)
    pen.text((222, 38), "Safest", _INK, font, "lm")
    for dash in _dashes([(410, 40), (474, 40)]):
        pen.line(dash, _AMBER, 9)
    pen.text((486, 38), "Shortest", _INK, font, "lm")
    if unshown:
        pen.text(
            (_BOTH, image.height - 28), f"and {len(unshown)} more beside these", _FAINT, font, "mm"
        )
    image.save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def _margins(x: int) -> tuple[int, ...]:
    return {_SAFEST: (_LEFT,), _SHORTEST: (_RIGHT,)}.get(x, (_LEFT, _RIGHT))


def _dashes(points: Sequence[_Point]) -> Iterator[list[_Point]]:
    for (x, y), (to_x, to_y) in pairwise(points):
        steps = max(1, round(dist((x, y), (to_x, to_y)) / 9))
        marks = [(x + (to_x - x) * n / steps, y + (to_y - y) * n / steps) for n in range(steps + 1)]
        yield from (marks[n : n + 2] for n in range(0, steps, 2))


def _wrapped(name: str, font: ImageFont.FreeTypeFont) -> list[str]:
    """A name on one or two lines, each cut to the width of a box."""
    words, room = name.split(), _BOX[0] - 14
    fitting = (n for n in range(len(words), 1, -1) if font.getlength(" ".join(words[:n])) <= room)
    split = next(fitting, 1)
    lines = []
    for whole in filter(None, (" ".join(words[:split]), " ".join(words[split:]))):
        cuts = (whole, *(f"{whole[:n]}…" for n in range(len(whole) - 1, -1, -1)))
        lines.append(next(cut for cut in cuts if font.getlength(cut) <= room))
    return lines
