"""Lines into Discord's markdown: the one place that escapes text, and that fits it to a message."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, groupby, islice, repeat

from bot.cards import signs
from bot.cards.phrases import dots, head_count
from bot.model.reply import Message
from bot.model.report import Line, Tag
from rules.language import tr, tr_n

PAGE = 1650
"""The characters on a page: few enough for a plain message, with a title and a closing line."""

MOST_LINES = 40
_FIELD = 1024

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
    "message": "[{card}](https://discord.com/channels/{}/{}/{})",
}


def plain(text: str) -> str:
    """Make Discord show text just as it is."""
    return text and _MARKUP.sub(lambda found: f"\\{found[0]}", text)


def markdown(line: Line) -> str:
    """One line, with its small print underneath."""
    if line.big:
        return f"## {plain(' '.join(f'{line.sign} {line.lead} {line.text}'.split()))}"
    lead, text = line.lead.strip(), line.text.strip()
    numbers_meet = lead[-1:].isdigit() and text.lstrip("+−")[:1].isdigit()
    parts = (
        plain(line.sign),
        lead and f"**{plain(lead)}**",
        "·" if numbers_meet else "",
        plain(text),
        f"`{line.code.replace('`', '')}`" if line.code else "",
        *map(_tag, line.tags),
    )
    rows = [" ".join(filter(None, parts))]
    if small := plain(line.small.strip()):
        rows.append(f"*{small}*")
    gap = _GAP if line.gap else ""
    return gap + "\n".join(filter(None, rows))


def in_words(message: Message) -> Message:
    """A message in the plain style."""

    def worded(line: Line) -> Line:
        return replace(
            line,
            sign="",
            lead=signs.in_words(line.lead),
            text=signs.in_words(dots(line.text, line.words)),
            small=signs.in_words(line.small),
        )

    return replace(
        message,
        lines=list(map(worded, message.lines)),
        closing=list(map(worded, message.closing)),
        caption=message.caption and worded(message.caption),
        controls=[
            replace(control, label=signs.in_words(control.label)) for control in message.controls
        ],
        title=signs.in_words(message.title),
        footer=signs.in_words(message.footer),
    )


def unfielded(lines: Iterable[Line]) -> Iterator[Line]:
    """Lines for where there are no embed fields: each field's name is a line above it."""
    for name, same in groupby(lines, key=lambda line: line.field):
        if name:
            yield Line(name, gap=True)
        yield from (replace(line, field="") if name else line for line in same)


def unmarked(lines: Iterable[Line]) -> str:
    """Lines for a text file."""
    rows = (
        " ".join(filter(None, (line.lead, line.text, line.words, line.code, line.small)))
        for line in lines
    )
    return "".join(f"{row}\n" for row in rows)


def width(text: str) -> int:
    """A text's length as Discord counts it at worst, with an emoji as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def fitted(message: Message, room: int, most: int = MOST_LINES) -> str:
    """As many of a message's lines as fit, a count of the rest, and then its closing lines."""
    closing = [text for _, text in next(_filled(message.closing, room // 2), [])]
    room -= sum(width(text) + 1 for text in closing)
    lines = list(_short(message.lines))
    shown = next(_filled(lines, room, most), [])
    if len(shown) < len(lines):
        shown = next(_filled(lines, room - 100, most))
        more = tr_n("… and {n} more.", "… and {n} more.", _left_out(lines[len(shown) :]))
        rest = Line(small=f"{more} {message.overflow}")
        shown.append((rest, markdown(rest)))
    return "\n".join([*(text for _, text in shown), *closing]).removeprefix(_GAP).strip()


def fields(message: Message, room: int) -> list[tuple[str, str]]:
    """The embed fields of a message, which share the room. A long one goes on in a nameless one."""
    named: dict[str, list[Line]] = {}
    for line in message.lines:
        if line.field:
            named.setdefault(line.field, []).append(line)
    found: list[tuple[str, str]] = []
    for name, lines in named.items():
        title = cut(plain(name), 200)
        share = room // len(named) - width(title) - 10
        body = Message(lines, overflow=message.overflow)
        values = [""]
        for row in fitted(body, share, MOST_LINES // len(named)).split("\n"):
            if width(values[-1] + row) >= _FIELD:
                values.append("")
            values[-1] += f"{cut(row, _FIELD - 1)}\n"
        found += zip(chain([title], repeat(_GAP[0])), map(str.strip, values), strict=False)
    return found


def cut(text: str, most: int) -> str:
    """A text that is no longer than Discord allows."""
    text = text[: most + 1]
    while width(text) > most:
        text = text[:-2].rstrip("\\") + "…"
    return text


def page(lines: Iterable[Line], number: int) -> tuple[list[Line], bool]:
    """One page of lines, counting from 0, and whether another follows."""
    found = list(islice(_filled(unfielded(lines), PAGE), number, number + 2))
    if not found:
        return [], False
    return [line for line, _ in found[0]], len(found) > 1


def _left_out(lines: Sequence[Line]) -> int:
    """How many people some rows are about. A squad has one row, and a fighter may have two."""
    labels = [label for label, _ in groupby(line.lead for line in lines if line.lead)]
    return sum(map(head_count, labels)) or len(lines)


def _tag(tag: Tag) -> str:
    return _TAGS[tag.kind].format(*tag.ids, 0, 0, 0, card=tr("Go to the card"))


def _filled(
    lines: Iterable[Line], room: int, most: int = MOST_LINES
) -> Iterator[list[tuple[Line, str]]]:
    """Runs of lines that fit in the room, each line with its markdown."""
    taken: list[tuple[Line, str]] = []
    left = room
    for line in _short(lines):
        size = width(text := markdown(line)) + 1
        if taken and (size > left or len(taken) >= most):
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
        first, *rest = _pieces(f"{line.lead[100:]} {line.text} {line.code}", most - 100) or [""]
        yield replace(line, lead=line.lead[:100], text=first, small="", code="", tags=line.tags[:8])
        yield from (Line(text=piece) for piece in rest)
        yield from (
            Line(tags=line.tags[start : start + 8]) for start in range(8, len(line.tags), 8)
        )
        yield from (Line(small=piece) for piece in _pieces(line.small, most))


def _pieces(text: str, most: int) -> list[str]:
    """A text broken at spaces. `textwrap` is slow enough on long dice to hold up the event loop."""
    return re.findall(rf"\S.{{0,{most - 1}}}(?=\s|$)|\S{{{most}}}", text)
