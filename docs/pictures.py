"""Remake the manual's pictures from the demo: `python -m docs.pictures`. It needs Chromium."""

import asyncio
import random
import shutil
from collections.abc import Awaitable
from pathlib import Path

from playwright.async_api import Page, async_playwright

from bot.demo import page as demo
from bot.demo.show import laid

HERE = Path(__file__).parent
DICE = random.Random(31)  # noqa: S311


async def answered(page: Page, act: Awaitable[object]) -> None:
    """Do something on the page, and wait until it has drawn the answer."""
    async with page.expect_response(lambda response: response.request.method == "POST"):
        await act
    await page.wait_for_function("() => simcordPreview.ready && !simcordPreview.pendingAction")


async def main() -> None:
    """Photograph the demo's Strategic action once two players have rolled, and after the ✅."""
    async with laid("zebra", DICE) as (_, table), async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 560, "height": 900}, device_scale_factor=2)
        async with demo.page(table) as shown:
            await page.goto(shown.url)
            card = page.locator(".channel-message", has_text="Strategic action").first
            for player in ("Player 3", "Player 1"):
                await answered(page, page.get_by_label("Viewing as").select_option(label=player))
                await answered(page, card.get_by_role("button", name="Roll", exact=True).click())
            await answered(page, page.get_by_label("Viewing as").select_option(label="GM"))
            await page.mouse.click(1, 1)
            await card.screenshot(path=HERE / "card-open.png")
            await card.get_by_role("button", name="✅").click()
            await card.get_by_text("Confirmed by").wait_for()
            await page.mouse.click(1, 1)
            await card.screenshot(path=HERE / "card-result.png")


asyncio.run(main())
