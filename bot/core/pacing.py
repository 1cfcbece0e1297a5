"""Letting other people's commands through during a long loop."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

_Item = TypeVar("_Item")


async def paced(items: Iterable[_Item], every: int = 20) -> AsyncIterator[_Item]:
    """The items, with a pause for the event loop after every few."""
    for place, item in enumerate(items, start=1):
        yield item
        if not place % every:
            await asyncio.sleep(0)
