"""Notes and forms as discord.py sends them, within Discord's limits."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.cards import text
from bot.model.reply import Button, Control, Form, Message
from bot.model.report import Tone

PREFIX = "m"
"""Every custom id is this, a verb, the campaign and the verb's numbers, with colons between."""

_COLOURS = {
    Tone.PLAIN: 0x4A7FB5,
    Tone.WAITING: 0xE0A526,
    Tone.GOOD: 0x3BA55D,
    Tone.BAD: 0xD9483B,
    Tone.VOID: 0x80848E,
}


def message(note: Message, campaign: int, *, embeds: bool) -> dict[str, Any]:
    """The arguments that send a note, or edit a message into it."""
    title = text.plain(note.title)
    while text.width(title) > 256:
        title = title[:-2].rstrip("\\") + "…"
    view = _view(note.controls, campaign)
    # In an embed, a mention shows as a bare number to any client that has not met that user.
    mentions = any(tag.kind in {"user", "role"} for line in note.lines for tag in line.tags)
    caption = text.markdown(note.caption) if note.caption else None
    if mentions or not (embeds and title):
        top = f"**{title}**\n" if title else ""
        top += f"{caption}\n" if caption else ""
        content = top + text.fitted(note, 2000 - text.width(top))
        return {"content": content, "embeds": [], "view": view}
    embed = discord.Embed(
        title=title, description=text.fitted(note, 4096), colour=_COLOURS[note.tone]
    )
    if note.file and note.file.alt:
        embed.set_image(url=f"attachment://{note.file.name}")
    return {"content": caption, "embeds": [embed], "view": view}


def modal(form: Form, campaign: int) -> discord.ui.Modal:
    """A form, ready to show."""
    shown = discord.ui.Modal(
        title=_cut(form.title, 45), custom_id=_custom_id(form.verb, campaign, form.numbers)
    )
    for field in form.fields:
        box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=field.key,
            default=field.value or None,
            required=field.required,
            style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        )
        hint = _cut(field.hint, 100) or None
        shown.add_item(
            discord.ui.Label(text=_cut(field.label, 45), description=hint, component=box)
        )
    shown.stop()
    return shown


def _view(controls: Sequence[Control], campaign: int) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for control in controls:
        custom_id = _custom_id(control.verb, campaign, control.numbers)
        if isinstance(control, Button):
            style = discord.ButtonStyle[control.style]
            label = _cut(control.label, 80)
            view.add_item(discord.ui.Button(label=label, custom_id=custom_id, style=style))
        elif control.choices:
            options = [
                discord.SelectOption(label=_cut(label, 100), value=str(value))
                for value, label in control.choices[:25]
            ]
            view.add_item(
                discord.ui.Select(
                    placeholder=control.label,
                    custom_id=custom_id,
                    options=options,
                    max_values=len(options) if control.several else 1,
                )
            )
    # discord.py keeps no stopped view in memory. `components` answers by custom id instead.
    view.stop()
    return view


def _custom_id(verb: str, campaign: int, numbers: Sequence[int]) -> str:
    return ":".join(map(str, (PREFIX, verb, campaign, *numbers)))


def _cut(label: str, most: int) -> str:
    while text.width(label) > most:
        label = label[:-2] + "…"
    return label
