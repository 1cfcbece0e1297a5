"""simcord's preview page, fitted to a phone, with the tips in view and commands to paste.

simcord has no hooks for any of this, which is why the `demo` extra pins its version.
"""

import json
from collections.abc import Awaitable, Callable, Mapping
from importlib.resources import files
from typing import Any

from aiohttp import web
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot.demo.server import DemoServer
from rules.errors import Refusal


class _Server(PreviewServer):
    """Adds our own style and script to simcord's."""

    table: DemoServer

    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if ours := {"/preview.css": "page.css", "/app.js": "page.js"}.get(request.path):
            added = (files("bot.demo") / ours).read_text("utf-8")
            # An id is too long for one of JavaScript's numbers.
            table = json.dumps({"tips": self.table.tips, "panel": str(self.table.panel)})
            response.text = f"{response.text}\n{added.replace('TABLE', table)}"
        return response


def page(server: DemoServer, port: int | None = None) -> Preview:
    """The table's page, to be entered with `async with`."""
    people = list(server.people.values())
    shown: Any = server.env.preview(server.channel, viewers=people, layout="channel", port=port)
    shown._server = _Server(shown, port or 0)
    shown._server.table = server
    prepare = shown._prepare_action

    def prepared(tab: Any, kind: str, body: Mapping[str, Any]) -> Callable[..., Awaitable[object]]:  # noqa: ANN401
        """Take a message that begins with a slash for a command, as Discord does."""
        typed = str(body.get("content", "")).strip()
        if kind == "send_message" and typed.startswith("/"):
            try:
                name, options = server.parse(typed)
            except Refusal as refusal:
                body = {**body, "content": f"{typed}\n-# ⚠️ {refusal}"}
            else:
                return lambda action, cursor: shown._run_interaction_action(
                    tab,
                    action,
                    cursor,
                    tab.viewer.slash(server.channel, name, **options),
                    republish_all=True,
                )
        return prepare(tab, kind, body)  # type: ignore[no-any-return]

    shown._prepare_action = prepared
    return shown  # type: ignore[no-any-return]
