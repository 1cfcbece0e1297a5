"""`muster demo`, in a real browser."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.games import needs

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("MUSTER_REQUIRE_BROWSER"),
    reason="no chromium on the PATH; on Debian: apt-get install chromium",
)


@pytest.fixture
def url(request):
    game = getattr(request, "param", "zebra")
    needs(game)
    command = [sys.executable, "-m", "bot", "demo", game, "--no-browser"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as demo:
        try:
            yield demo.stdout.readline().split()[-1]
        finally:
            demo.send_signal(signal.SIGINT)
            rest = demo.communicate(timeout=30)[0]
    assert demo.returncode == 0, rest
    assert "Traceback" not in rest


@contextmanager
def phone(url):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 390, "height": 844})
        page.goto(url)
        yield page


def view_as(page, name):
    with page.expect_response(lambda response: response.request.method == "POST"):
        page.get_by_label("Viewing as").select_option(label=name)
    page.wait_for_function("() => simcordPreview.ready && !simcordPreview.pendingAction")


def on_screen(locator):
    expect(locator).to_be_in_viewport(ratio=1)
    return locator


def turn_to(tips, words):
    while words not in tips.inner_text():
        tips.get_by_role("button", name="Next tip").click()


@pytest.mark.parametrize("url", ["bind"], indirect=True)
def test_the_panel_is_in_sight_and_links_stay_on_the_page(url):
    expect.set_options(timeout=30_000)
    with phone(url) as page:
        messages = page.locator(".channel-message")
        panel = messages.filter(has_text="Play from here")
        view_as(page, "Player 3")
        on_screen(panel.get_by_role("button", name="Roll…")).click()
        page.get_by_role("button", name="Wits", exact=True).click()
        expect(messages.filter(has_text="Roll #3")).to_contain_text("Scholar")

        page.get_by_role("button", name="Go to the panel").click()
        on_screen(panel.get_by_role("button", name="Open cards")).click()
        links = messages.last.get_by_role("link", name="Go to the card")
        expect(links).to_have_count(2)
        expect(page.locator('a[href*="discord.com"]')).to_have_count(0)
        title = messages.first.get_by_text("Raise the portcullis")
        expect(title).not_to_be_in_viewport()
        links.first.click()
        on_screen(title)
        assert (page.url, len(page.context.pages)) == (url, 1)


def test_the_tips_work_in_order_on_a_phone(url):
    expect.set_options(timeout=30_000)
    with phone(url) as page:
        tips, send = page.get_by_label("Tips"), page.get_by_role("button", name="Send")
        expect(on_screen(tips)).to_contain_text("On the panel")
        turn_to(tips, "choose Newcomer")
        card = page.locator(".channel-message", has_text="Board the Santa Lucia").first
        expect(card).to_contain_text("Most likely 2 of 2 succeed")

        view_as(page, "Newcomer")
        card.get_by_role("button", name="Roll", exact=True).click()
        for box, typed in {
            "name": "Pip",
            "Cleverness": "5",
            "Nerve": "5",
            "Dexterity": "9",
        }.items():
            page.get_by_role("dialog").get_by_role("textbox", name=box).fill(typed)
        page.get_by_role("button", name="Submit").click()
        expect(card).to_contain_text(re.compile("Pip .*coordination 🎲"))

        view_as(page, "GM")
        card.get_by_role("button", name="✅").click()
        expect(card).to_contain_text("Confirmed by GM")
        expect(card).to_contain_text("of 3 succeed")

        fight = page.locator(".channel-message", has_text="On the quarterdeck")
        fight.get_by_role("button", name="Confirm").click()
        expect(fight.first).to_contain_text("Confirmed by GM")

        turn_to(tips, "/zebra cumulated")
        tips.get_by_role("button", name="/zebra cumulated").click()
        on_screen(send).click()
        expect(page.get_by_text("Cumulated action #4")).to_be_visible()

        box = page.locator("#channel-composer-input")
        expect(box).to_have_value("")
        box.fill("/zebra strategic")
        box.press("Enter")
        expect(page.locator(".command-row")).to_be_visible()
        on_screen(send)


@pytest.mark.parametrize("url", ["any"], indirect=True)
def test_a_turn_order_stays_in_sight_on_a_phone(url):
    expect.set_options(timeout=30_000)
    with phone(url) as page:
        tips, send = page.get_by_label("Tips"), page.get_by_role("button", name="Send")
        expect(tips).to_contain_text("Viewing as")
        turn_to(tips, "rule:order")
        tips.get_by_role("button", name="rule:order").click()
        send.click()
        orders = page.locator(".channel-message", has_text="Round 1")
        expect(orders).to_have_count(1)
        expect(orders).to_contain_text("Initiative")

        # A second fight buries the first.
        tips.get_by_role("button", name="rule:order").click()
        send.click()
        expect(orders).to_have_count(2)
        orders.first.get_by_role("button", name="Next").click()
        expect(orders).to_have_count(3)
        expect(orders.first.get_by_role("button", name="Next")).to_have_count(0)
        foot = page.locator(".channel-message").last
        expect(foot).to_contain_text("Round 1")
        foot.scroll_into_view_if_needed()
        on_screen(foot.get_by_text("Round 1:").last)
        on_screen(foot.get_by_role("button", name="Next"))


@pytest.mark.parametrize("url", ["dnd5e"], indirect=True)
def test_an_ambush_on_a_phone(url):
    expect.set_options(timeout=15_000)
    with phone(url) as page:
        tips, send = page.get_by_label("Tips"), page.get_by_role("button", name="Send")
        messages = page.locator(".channel-message")
        order = messages.filter(has_text="Round 1:").last
        expect(order).to_contain_text("Round 1: Rook")

        view_as(page, "Player 1")
        for label in ("Act…", "axe", "Goblin 2"):
            page.get_by_role("button", name=label, exact=True).click()
        expect(messages.filter(has_text="Attack #2")).to_contain_text("to hit")

        view_as(page, "GM")
        box = page.locator("#channel-composer-input")
        box.fill("/roll dice:axe character:Rook at:Goblin 1 rolled:15 9")
        send.click()
        expect(order).to_contain_text("Goblin 1 down")
        # Goblin 1 would have come next.
        order.get_by_role("button", name="Next").click()
        expect(order).to_contain_text("Round 1: Wren")
        on_screen(order.get_by_text("Round 1: Wren").last)
        on_screen(order.get_by_role("button", name="Act…"))

        turn_to(tips, "on_failure")
        tips.get_by_role("button", name="on_failure").click()
        send.click()
        fireball = messages.filter(has_text="Call #4")
        fireball.get_by_role("button", name="✅").click()
        expect(fireball).to_contain_text("Confirmed by GM")
        expect(order).to_contain_text(re.compile("Goblin 5 (down|hurt)"))

        # The rest of the round, with attacks that bury the order.
        for name in ("Pip", "Linnet"):
            while not order.get_by_text(f"Round 1: {name}").count():
                turn = order.get_by_text("Round 1:").last.inner_text()
                order.get_by_role("button", name="Next").click()
                expect(order).not_to_contain_text(turn)
                on_screen(order.get_by_text("Round 1:").last)
                on_screen(order.get_by_role("button", name="Act…"))
            box.fill(f"/roll dice:1d20 damage:1 character:{name} at:Rook")
            send.click()
            expect(messages.last).to_contain_text("Attack #")
