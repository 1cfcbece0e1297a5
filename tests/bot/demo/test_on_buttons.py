"""Zebra Island from the demo's panel, on a phone, with no command."""

import random
from collections import Counter

from playwright.async_api import async_playwright, expect

from bot.demo import page as demo
from bot.demo.show import laid
from tests.bot.demo.test_browser import CHROMIUM, pytestmark  # noqa: F401
from tests.support.games import needs


class NoExtremes(random.Random):
    """Never the two lowest or highest faces, so that a guard of Mastery 2 hurts nobody."""

    def choices(self, population, *, k):
        return super().choices(population[2:-2], k=k)


class Phone:
    """The page, counting each person's taps, forms and typed characters."""

    def __init__(self, page):
        self.page, self.who, self.counts = page, "GM", Counter()
        self.messages = page.locator(".channel-message")

    async def view_as(self, who):
        self.who = who
        await self._answered(self.page.get_by_label("Viewing as").select_option(label=who))

    async def press(self, label, message=None):
        self.counts[self.who, "taps"] += 1
        button = (message or self.page).get_by_role("button", name=label, exact=True).last
        await self._answered(button.click())

    async def pick(self, menu, *labels, several=True):
        self.counts[self.who, "taps"] += 1 + len(labels) + several
        await self.page.get_by_role("combobox", name=menu, exact=True).last.click()
        taps = [self.page.get_by_role("option", name=label, exact=True) for label in labels]
        if several:
            taps.append(self.page.get_by_role("button", name="Apply", exact=True))
        for tap in taps[:-1]:
            await tap.click()
        await self._answered(taps[-1].click())

    async def fill(self, boxes):
        self.counts[self.who, "forms"] += 1
        for box, typed in boxes.items():
            self.counts[self.who, "typed"] += len(typed)
            await self.page.get_by_role("dialog").get_by_role("textbox", name=box).fill(typed)
        await self.press("Submit")

    async def _answered(self, act):
        async with self.page.expect_response(lambda response: response.request.method == "POST"):
            await act
        await self.page.wait_for_function(
            "() => simcordPreview.ready && !simcordPreview.pendingAction"
        )


async def strategic_action(phone):
    await phone.press("Group action…")
    await phone.press("Strategic action")
    await phone.pick("Leader…", "Brilliantine", several=False)
    await phone.pick("Add members…", "Alberto", "Berthomeu")
    await phone.pick("Mastery…", "Dexterity")
    card = phone.messages.filter(has_text="Strategic action #4").last
    await expect(card).to_contain_text("Brilliantine leads at 13")

    await phone.view_as("Newcomer")
    await phone.press("Roll", card)
    await phone.fill({"name": "Pip", "Cleverness": "5", "Nerve": "5", "Dexterity": "6"})
    await expect(card).to_contain_text("Pip")

    await phone.view_as("GM")
    await phone.press("Confirm", card)
    await expect(card).to_contain_text("Confirmed by GM")
    await expect(card).to_contain_text("of 3 succeed")


async def boarding(phone):
    """Give how many presses confirmed it."""
    await phone.press("Group action…")
    await phone.press("Battle")
    await phone.pick("Add members…", "Alberto", "Berthomeu", "Brilliantine")
    await phone.press("Members by name…")
    await phone.fill({"Add members": "Sailor x5", "Add opponents": "Guard x9 (Dexterity 1)"})
    await phone.pick("Mastery…", "Dexterity", "Fencing")
    await phone.pick("Weapon…", "Sabre", several=False)
    card = phone.messages.filter(has_text="Battle #5").last

    await phone.view_as("Newcomer")
    await phone.press("Join", card)
    await phone.fill({"Fencing": "3"})
    await expect(card).to_contain_text("9 against 9")

    await phone.view_as("GM")
    presses = 0
    over = phone.page.get_by_role("combobox", name="Heal one side…")
    while presses <= 5 and not await over.count():
        await phone.press("Play on")
        presses += 1
    await expect(phone.messages.last).to_contain_text("Guard's side: 0 of 9 standing")
    return presses


async def test_a_strategic_action_and_a_boarding_from_the_panel():
    needs("zebra")
    expect.set_options(timeout=30_000)
    async with laid("zebra", NoExtremes(1)) as (_, table), async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM)
        page = await browser.new_page(viewport={"width": 390, "height": 844})
        async with demo.page(table) as shown:
            await page.goto(shown.url)
            phone = Phone(page)
            await strategic_action(phone)
            assert (phone.counts["GM", "typed"], phone.counts["Newcomer", "forms"]) == (0, 1)
            phone.counts.clear()
            assert await boarding(phone) <= 5
            assert (phone.counts["GM", "forms"], phone.counts["Newcomer", "forms"]) == (1, 1)
