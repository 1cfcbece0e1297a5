"""Lines into Discord's markdown: the one place that escapes text, and that fits it to a message."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from textwrap import wrap

from bot.model.reply import Message
from bot.model.report import Line, Tag

PAGE = 1650
"""The characters on a page: few enough for a plain message, with a title and a closing line."""

MOST_LINES = 40

_MARKUP = re.compile(
    r"[\\*_~|`\[\]<>@]"  # emphasis, spoilers, code, links and mentions
    r"|:(?=//|\w+:)|\.(?=gg/)"  # bare links, emoji and invitations
    r"|[-#+](?<=^.)|\.(?= )(?:(?<=^\d.)|(?<=^\d\d.))",  # lists and headings
    re.MULTILINE,
)
_GAP = "\N{ZERO WIDTH SPACE}\n"
_TAGS = {
    "user": "<@{}>",
    "role": "<@&{}>",
    "channel": "<#{}>",
    "time": "<t:{0}:f> (<t:{0}:R>)",
    "date": "<t:{}:f>",
    "invite": "https://discord.com/oauth2/authorize?client_id={}&scope=bot+applications.commands"
    "&permissions={}",
    "message": "[Go to the card](https://discord.com/channels/{}/{}/{})",
}


def plain(text: str) -> str:
    """Make Discord show text just as it is."""
    return text and _MARKUP.sub(lambda found: f"\\{found[0]}", text)


# A page is measured when it is cut, and again when it is sent.
@lru_cache(maxsize=MOST_LINES)
def markdown(line: Line) -> str:
    """One line, with its small print underneath."""
    parts = (
        f"**{plain(line.lead.strip())}**" if line.lead.strip() else "",
        plain(line.text.strip()),
        f"`{line.code.replace('`', '')}`" if line.code else "",
        *map(_tag, line.tags),
    )
    rows = [" ".join(filter(None, parts))]
    if small := plain(line.small.strip()):
        rows.append(f"*{small}*")
    return _GAP * line.gap + "\n".join(filter(None, rows))


def unmarked(lines: Iterable[Line]) -> str:
    """Lines for a text file."""
    rows = (" ".join(filter(None, (each.lead, each.text, each.code, each.small))) for each in lines)
    return "".join(f"{row}\n" for row in rows)


def width(text: str) -> int:
    """A text's length as Discord counts it at worst, with an emoji as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def fitted(note: Message, room: int) -> str:
    """As many of a note's lines as fit, a count of the rest, and then its closing lines."""
    closing = [text for _, text in next(_filled(note.closing, room // 2), [])]
    room -= sum(width(text) + 1 for text in closing)
    lines = list(_short(note.lines))
    shown = next(_filled(lines, room), [])
    if len(shown) < len(lines):
        shown = next(_filled(lines, room - 80))
        rest = Line(small=f"… and {len(lines) - len(shown)} more. {note.overflow}")
        shown.append((rest, markdown(rest)))
    return "\n".join([*(text for _, text in shown), *closing]).removeprefix(_GAP).strip()


def page(lines: Iterable[Line], number: int) -> tuple[list[Line], bool]:
    """One page of lines, counting from 0, and whether another follows."""
    found = list(islice(_filled(lines, PAGE), number, number + 2))
    return [line for line, _ in found[0]] if found else [], len(found) > 1


def _tag(tag: Tag) -> str:
    return _TAGS[tag.kind].format(*tag.ids, 0, 0, 0)


def _filled(lines: Iterable[Line], room: int) -> Iterator[list[tuple[Line, str]]]:
    """Runs of lines that fit in the room, each line with its markdown."""
    taken: list[tuple[Line, str]] = []
    left = room
    for line in _short(lines):
        size = width(text := markdown(line)) + 1
        if taken and (size > left or len(taken) >= MOST_LINES):
            yield taken
            taken, left = [], room
        taken.append((line, text))
        left -= size
    if taken:
        yield taken


def _short(lines: Iterable[Line], most: int = 600) -> Iterator[Line]:
    """Break up any line that might not fit in a message by itself."""
    for line in lines:
        if len(line.lead + line.text + line.small + line.code) <= most and len(line.tags) <= 8:
            yield line
            continue
        first, *rest = wrap(f"{line.lead[100:]} {line.text} {line.code}".strip(), most - 100) or [
            ""
        ]
        yield replace(line, lead=line.lead[:100], text=first, small="", code="", tags=line.tags[:8])
        yield from (Line(text=piece) for piece in rest)
        yield from (Line(tags=line.tags[n : n + 8]) for n in range(8, len(line.tags), 8))
        yield from (Line(small=piece) for piece in wrap(line.small, most))
