"""An evening in French, whose every message, form and file is read for English."""

import io
import zipfile

from bot.cards import signs
from tests.support.english import english_in
from tests.support.table import posts, readable

_SHOWN = {"title", "label", "description", "placeholder", "content"}


def shown_in(component):
    """The texts of a form or a control. An option's value and an id are never shown."""
    if isinstance(component, list):
        for each in component:
            yield from shown_in(each)
    elif isinstance(component, dict):
        for key, value in component.items():
            typed_in = key == "value" and "custom_id" in component
            if isinstance(value, str) and (key in _SHOWN or typed_in):
                yield value
            else:
                yield from shown_in(value)


def _state(post):
    stored = post.stored
    return repr((stored.content, stored.embeds, stored.components))


def _next_page(post):
    turning = (label for label in post.controls if label.endswith("▶"))
    return next(turning, None) if post.private else None


class Evening:
    """Plays at a table, and keeps all that anybody there is shown."""

    def __init__(self, table):
        self.table = table
        self.texts = set()
        self.files = {}
        self._states = {}

    def skip_earlier(self):
        """Leave unread whatever was posted before the campaign spoke French."""
        self._states = {post.id: _state(post) for post in posts(self.table.channel)}

    async def seen(self, act):
        """Do something, and read the answer and every message that it has changed."""
        answer = await act
        if modal := getattr(getattr(answer, "result", None), "modal", None):
            self.texts.update(shown_in(modal))
        for post in posts(self.table.channel):
            state = _state(post)
            if self._states.get(post.id) != state:
                self._states[post.id] = state
                await self._read(post)
        return answer

    async def _read(self, post):
        # `readable` would read the die aloud, in English.
        text = readable(post.raw.replace(signs.DIE, ""))
        self.texts.update([text, *shown_in(post.stored.components)])
        for attachment in post.message.attachments:
            self.files[attachment.filename] = data = await attachment.read()
            self.texts.add(attachment.filename.rpartition(".")[0])
            if attachment.filename.endswith((".csv", ".md", ".txt")):
                self.texts.add(readable(data.decode("utf-8-sig").replace(signs.DIE, "")))
            elif attachment.filename.endswith(".zip"):
                with zipfile.ZipFile(io.BytesIO(data)) as archive:
                    for name in archive.namelist():
                        self.texts.add(name.rpartition(".")[0])
                        self.texts.add(archive.read(name).decode("utf-8-sig"))

    async def do(self, command, by=None, **options):
        """A command that must work."""
        answer = await self.seen((by or self.table.gm).do(command, **options))
        assert not answer.text.startswith("⚠️"), (command, answer)
        page = answer
        while page.posts and (more := _next_page(page.posts[0])):
            page = await self.press(page.posts[0], more, by)
        return answer

    async def refused(self, command, by=None, **options):
        """A command that must be refused, or be answered with a question."""
        answer = await self.seen((by or self.table.gm).do(command, **options))
        assert all(post.private for post in answer.posts), (command, answer)
        assert "⚠️" in answer or answer.note.controls, (command, answer)
        return answer

    async def press(self, post, label, by=None):
        return await self.seen((by or self.table.gm).press(post, label))

    async def look_over(self, card):
        """Read a card's Details, its panel, and every form of the panel."""
        if "Détails" in card.controls:
            await self.press(card, "Détails")
            await self.press(card, "Détails", self.table.ann)
        if "Gérer…" in card.controls:
            panel = (await self.press(card, "Gérer…")).note
            for label, control in panel.controls.items():
                if label.endswith("…") and "options" not in control:
                    await self.press(await self.press(card, "Gérer…"), label)

    async def play(self, command, **options):
        """Open a card, look it over, confirm it and look it over again."""
        answer = await self.do(command, **options)
        assert not all(post.private for post in answer.posts), answer
        card = answer.card
        await self.look_over(card)
        if "Confirmer" in card.controls:
            await self.seen(self.table.gm.react(card))
            assert "Confirmer" not in card.controls, card
            await self.look_over(card)
        return card

    def english(self):
        """Each English word or text that was shown, with a line that had it."""
        lines = sorted({line for text in self.texts for line in text.splitlines()})
        return {found: line for line in lines for found in english_in(line)}

    def report(self):
        return "\n".join(f"{found}: {line[:160]}" for found, line in self.english().items())
