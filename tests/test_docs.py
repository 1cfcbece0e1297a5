"""The manual against the product."""

import doctest
import re
from pathlib import Path

import pytest

from bot.demo.show import laid
from docs import reference
from tests.support.games import needs

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    found = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", (ROOT / "docs" / page).read_text("utf-8"))
    return [body for its, body in found if its == language]


def test_the_command_reference_is_in_step_with_the_tree():
    needs()
    assert reference.PAGE.read_text("utf-8") == reference.text(), "run: python -m docs.reference"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_commands_exist(page):
    needs()
    text, known = page.read_text("utf-8"), reference.text()
    for link in re.findall(r'(?:\]\(|src=")(?!https)([^)"#]+)', text):
        assert (page.parent / link).exists(), link
    for command in re.findall(r"`(/[a-z]+(?: [a-z-]+)?)(?:`| \w+:)", text):
        assert re.search(rf"### {command}\b", known), command


def test_the_library_example():
    assert doctest.testfile(str(ROOT / "docs/architecture.md"), module_relative=False) == (0, 6)


async def test_the_zebra_pages_examples():
    needs()
    async with laid("bind") as (_, table):
        strategic, melee, battle = [
            await table.enter(f"GM: {it.strip()}") for it in blocks("zebra.md", "")
        ]
        assert "Berthomeu +2" in strategic.response.embeds[0].description
        assert "Alberto +4" in strategic.response.embeds[0].description
        assert "9 against 9" in battle.response.embeds[0].description
        assert "30 pairs" in melee.response.embeds[0].description


async def test_the_sample_files(table):
    needs()
    [crew], [export] = blocks("files.md", "csv"), blocks("files.md", "json")
    await table.gm.do("campaign import", file=("sample.json", export.encode()))
    assert "Strength 7" in await table.shown("Ann")
    preview = await table.gm.do("sheet import", file=("sample.csv", crew.encode()))
    await table.gm.press(preview, "Import")
    assert "Cooking Expert 5 · Cooking BOK 3" in await table.shown("Ada")
