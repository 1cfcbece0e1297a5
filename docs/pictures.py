"""Remake the manual's pictures from the demo: `python -m docs.pictures`. It needs Chromium."""

import asyncio
import random
import shutil
from pathlib import Path

from playwright.async_api import async_playwright

from bot.demo import page as demo
from bot.demo.show import laid

HERE = Path(__file__).parent
DICE = random.Random(31)  # noqa: S311


async def main() -> None:
    """Photograph the demo's first card as the GM finds it, and after their ✅."""
    async with laid("zebra", DICE) as (_, table), async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport={"width": 560, "height": 900}, device_scale_factor=2)
        async with demo.page(table) as shown:
            await page.goto(shown.url)
            card = page.locator(".channel-message", has_text="Strategic action")
            await card.screenshot(path=HERE / "card-open.png")
            await card.get_by_role("button", name="✅").click()
            await card.get_by_text("Confirmed by").wait_for()
            await page.mouse.click(1, 1)
            await card.screenshot(path=HERE / "card-result.png")


asyncio.run(main())
