"""Messages and forms as discord.py sends them, within Discord's limits."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.cards import text
from bot.core.verbs import MANAGE
from bot.model.reply import MOST_CHOICES, Button, Control, Form, FormField, Message
from bot.model.report import Line, Tone

PREFIX = "m"
"""Every custom id is this, a verb, the campaign and the verb's numbers, with colons between."""

_COLOURS = {
    Tone.PLAIN: 0x4A7FB5,
    Tone.WAITING: 0xE0A526,
    Tone.GOOD: 0x3BA55D,
    Tone.BAD: 0xD9483B,
    Tone.VOID: 0x80848E,
}


def message(shown: Message, campaign: int, *, embeds: bool, plain: bool = False) -> dict[str, Any]:
    """The arguments that send a message, or edit another into it."""
    shown = text.in_words(shown) if plain else shown
    title, footer = text.cut(text.plain(shown.title), 256), text.cut(shown.footer, 900)
    view = _view(shown.controls, 0 if shown.of_channel else campaign)
    # In an embed, a mention shows as a bare number to any client that has not met that user.
    mentions = any(tag.kind in {"user", "role"} for line in shown.lines for tag in line.tags)
    caption = text.markdown(shown.caption) if shown.caption else None
    if mentions or not (embeds and title):
        top = f"**{title}**\n" if title else ""
        if caption:
            top += f"{caption}\n"
        closing = list(shown.closing)
        if footer:
            closing.append(Line(small=footer))
        bare = replace(shown, lines=list(text.unfielded(shown.lines)), closing=closing)
        return {
            "content": top + text.fitted(bare, 2000 - text.width(top)),
            "embeds": [],
            "view": view,
        }

    body = replace(shown, lines=[line for line in shown.lines if not line.field])
    has_fields = len(body.lines) < len(shown.lines)
    description = text.fitted(body, 1600 if has_fields else 4096)
    embed = discord.Embed(title=title, description=description, colour=_COLOURS[shown.tone])
    for name, value in text.fields(shown, 6000 - text.width(title + description + footer)):
        embed.add_field(name=name, value=value, inline=False)
    if footer:
        embed.set_footer(text=footer)
    if shown.file and shown.file.alt:
        embed.set_image(url=f"attachment://{shown.file.name}")
    return {"content": caption, "embeds": [embed], "view": view}


def modal(form: Form, campaign: int) -> discord.ui.Modal:
    """A form, ready to show."""
    shown = discord.ui.Modal(
        title=text.cut(form.title, 45), custom_id=_custom_id(form.verb, campaign, form.numbers)
    )
    for field in form.fields:
        hint = text.cut(field.hint, 100) or None
        shown.add_item(
            discord.ui.Label(
                text=text.cut(field.label, 45), description=hint, component=_box(field)
            )
        )
    shown.stop()
    return shown


def card_number(message: discord.Message, campaign: int) -> int:
    """The number of the action whose card a message is, which its Manage button tells; or 0."""
    manage = f"{_custom_id(MANAGE.id, campaign, [])}:"
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    ids = (control.custom_id or "" for row in rows for control in row.children)
    return next((int(each.removeprefix(manage)) for each in ids if each.startswith(manage)), 0)


def _box(field: FormField) -> discord.ui.Item[Any]:
    if field.choices:
        options = [
            discord.SelectOption(label=label, value=value, default=value == field.value)
            for value, label in field.choices
        ]
        return discord.ui.Select(
            custom_id=field.key,
            options=options,
            required=field.required,
            min_values=int(field.required),
        )
    style = discord.TextStyle.paragraph if field.long else discord.TextStyle.short
    return discord.ui.TextInput(
        custom_id=field.key, default=field.value or None, required=field.required, style=style
    )


def _view(controls: Sequence[Control], campaign: int) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for control in controls:
        custom_id = _custom_id(control.verb, campaign, control.numbers)
        if isinstance(control, Button):
            style = discord.ButtonStyle[control.style]
            label = text.cut(control.label, 80)
            view.add_item(
                discord.ui.Button(
                    label=label, custom_id=custom_id, style=style, disabled=control.disabled
                )
            )
        elif control.choices:
            options = [
                discord.SelectOption(
                    label=text.cut(label, 100),
                    value=str(value),
                    default=value in control.ticked,
                    description=control.about.get(value) if control.about else None,
                )
                for value, label in control.choices[:MOST_CHOICES]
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
