"""The journal, told: as lines of a page, and as a log of play."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from bot.cards import text
from bot.cards.phrases import dots
from bot.model.entry import Entry, Stamp
from bot.model.report import Line, Tag, for_players
from rules.language import tr


def summary(entry: Entry) -> Iterator[Line]:
    """An entry in brief: what happened, who did it and when."""
    yield Line(entry.label, entry.gist, gap=True)
    yield Line(text=_credit(entry), tags=(Tag("date", (entry.by.at,)),))


def edit(entry: Entry) -> list[Line]:
    """An edit by hand, in full."""
    return [Line(text=_credit(entry), tags=(Tag("date", (entry.by.at,)),)), *entry.changes]


def log(entry: Entry, previous: Entry | None, *, gm: bool) -> str:
    """An entry in Markdown, under its day's heading if that is a new day."""
    parts = []
    if not previous or _time(previous.by).date() != _time(entry.by).date():
        parts.append(f"## {_time(entry.by):%Y-%m-%d}")
    credit = Line(small=dots(f"{_time(entry.by):%H:%M} UTC", _credit(entry)))
    if entry.play:
        result = entry.play.result
        parts.append(f"### {text.plain(f'{entry.label} {entry.title}')}")
        parts += [text.markdown(credit), text.markdown(Line(result.headline))]
        lines = list(text.unfielded(result.lines if gm else for_players(result.lines)))
        if result.terms:
            lines.append(Line(small=result.terms))
    else:
        parts.append(
            f"{text.markdown(Line(entry.title, f'({entry.label})'))} {text.markdown(credit)}"
        )
        lines = []
    items = (
        text.markdown(replace(line, gap=False)).replace("\n", " ")
        for line in (*lines, *entry.changes)
    )
    parts.append("\n".join(f"- {item}" for item in items))
    return "".join(f"{part}\n\n" for part in parts if part)


def _credit(entry: Entry) -> str:
    undone = entry.undone and tr("UNDONE by {name}", name=entry.undone.name)
    typed = entry.play and entry.play.typed and tr("dice typed in")
    return dots(tr("by {name}", name=entry.by.name), typed, entry.secret and tr("GMs only"), undone)


def _time(stamp: Stamp) -> datetime:
    return datetime.fromtimestamp(stamp.at, UTC)
