"""A picture of some routes and the zones beside them, narrow enough for a phone.

It is laid out like a railway map: a row for each zone, with a disc in its route's lane and its
whole name to the right. Every border between two of the discs is a line.
"""

import io
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import compress, cycle, pairwise, starmap
from math import dist
from textwrap import wrap
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from rules.language import tr_n
from rules.seas.crossing import Zone
from rules.seas.routes import Chart

WIDTH, RADIUS = 660, 27
_LANE, _LABELS, _LINE, _STROKE = 74, 340, 33, 7
_MOST_ROWS = 20
"""Zones that are on no route are left out past this many rows."""
_SEA, _INK, _FAINT = "#16212e", "#f2f4f7", "#8d9bac"
_CALM, _DEADLY = (36, 84, 128), (176, 32, 40)
# A colour, and a pattern of dashes, so that colour is never all that tells two routes apart.
_STYLES = (("#3ddc84", "1"), ("#ffb224", "110"), ("#7cc4ff", "100"))

_Point = tuple[float, float]
_Routes = Mapping[str, Sequence[Zone]]


class Layout(NamedTuple):
    """Where each zone's disc is, the lines of its label, and the course of each border."""

    discs: dict[Zone, _Point]
    labels: dict[Zone, list[str]]
    borders: dict[frozenset[Zone], list[_Point]]
    height: int


@cache
def font() -> ImageFont.FreeTypeFont:
    """The chart's font, which has the Latin, Greek and Cyrillic alphabets."""
    return ImageFont.truetype(
        str(files("font_source_sans_pro") / "files/SourceSansPro-Semibold.ttf"), 28
    )


def layout(chart: Chart, routes: _Routes) -> Layout:
    """Place the routes, and as many of their neighbours as there is room for."""
    lanes = _lanes(chart, routes)
    discs: dict[Zone, _Point] = {}
    labels, top = {}, 30 + 44 * len(routes)
    for zone, lane in lanes.items():
        unshown = sum(other not in lanes for other in chart[zone])
        more = tr_n("+{n} more border", "+{n} more borders", unshown)
        labels[zone] = _wrapped(zone.name)
        if unshown:
            labels[zone].append(more)
        height = max(2 * RADIUS, _LINE * len(labels[zone])) + 22
        discs[zone] = (72 + _LANE * lane, top + height / 2)
        top += height
    pairs = {frozenset((zone, other)) for zone in discs for other in chart[zone] if other in discs}
    borders = {pair: _course([discs[zone] for zone in pair], discs.values()) for pair in pairs}
    return Layout(discs, labels, borders, top + 16)


def picture(chart: Chart, routes: _Routes) -> bytes:
    """The chart as a PNG."""
    placed = layout(chart, routes)
    image = Image.new("RGB", (WIDTH, placed.height), _SEA)
    pen = ImageDraw.Draw(image)
    for course in placed.borders.values():
        pen.line(course, _FAINT, 2)
    styled = zip(routes.items(), _STYLES, strict=False)
    for place, ((name, route), (colour, dashes)) in enumerate(styled):
        shift = (place - (len(routes) - 1) / 2) * (_STROKE + 2)
        top = 34 + 44 * place
        steps = (placed.borders[frozenset(step)] for step in pairwise(route))
        courses = [[(x + shift, y) for x, y in course] for course in steps]
        courses.append([(x, top) for x in range(30, 110, 7)])
        for course in courses:
            for dash in compress(pairwise(course), cycle(map(int, dashes))):
                pen.line(dash, colour, _STROKE)
        pen.text((124, top), name, _INK, font(), "lm")

    worst = max(10, *(zone.rating for zone in placed.discs))
    for zone, (x, y) in placed.discs.items():
        ink = _INK if any(zone in route for route in routes.values()) else _FAINT
        shade = tuple(
            calm + (deadly - calm) * zone.rating // worst
            for calm, deadly in zip(_CALM, _DEADLY, strict=True)
        )
        pen.ellipse((x - RADIUS, y - RADIUS, x + RADIUS, y + RADIUS), shade, ink, 3)
        pen.text((x, y), str(zone.rating), _INK, font(), "mm")
        pen.point([(dot, y) for dot in range(int(x) + RADIUS + 6, _LABELS - 8, 5)], _FAINT)
        pen.multiline_text((_LABELS, y), "\n".join(placed.labels[zone]), ink, font(), "lm", 4)
    image.save(out := io.BytesIO(), "PNG")
    return out.getvalue()


def _lanes(chart: Chart, routes: _Routes) -> dict[Zone, int]:
    """The zones from top to bottom, each with its lane. The last lane is for those on no route."""
    order: list[Zone] = []
    lanes: dict[Zone, int] = {}
    for lane, route in enumerate(routes.values()):
        at = -1
        for zone in route:
            if zone not in lanes:
                order.insert(at + 1, zone)
                lanes[zone] = lane
            at = order.index(zone)
    for zone in list(order):
        for other in chart[zone]:
            if other not in lanes and len(order) < _MOST_ROWS:
                order.insert(order.index(zone) + 1, other)
                lanes[other] = len(_STYLES)
    return {zone: lanes[zone] for zone in order}


def _course(ends: Sequence[_Point], discs: Iterable[_Point]) -> list[_Point]:
    """A line between two discs, bowed aside just enough to pass the discs between them."""
    start, end = sorted(ends)
    (_, start_y), (_, end_y) = start, end
    between = [(x, y) for x, y in discs if min(start_y, end_y) < y < max(start_y, end_y)]

    def at(share: float, bow: int) -> _Point:
        x, y = (first + (last - first) * share for first, last in zip(start, end, strict=True))
        return x + bow * min(1, 8 * share * (1 - share)) ** 0.5, y

    def clearance(bow: int) -> float:
        passing = (
            (at((y + off - start_y) / (end_y - start_y), bow), (x, y))
            for x, y in between
            for off in (-20, -10, 0, 10, 20)
        )
        return min([RADIUS + 8, *starmap(dist, passing)])

    bow = max(sorted(range(-60, 80, 6), key=abs), key=clearance)
    steps = round(dist(start, end) / 7)
    return [at(step / steps, bow) for step in range(steps + 1)]


def _wrapped(name: str) -> list[str]:
    """A name in lines that fit, broken between words where it can be."""
    room = WIDTH - _LABELS - 16
    options = (wrap(name, letters) for letters in range(len(name), 0, -1))
    return next(lines for lines in options if all(font().getlength(line) <= room for line in lines))
