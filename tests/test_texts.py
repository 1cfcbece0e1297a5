"""No text reaches users without being marked for gettext."""

import ast
import re

import pytest

from bot.host.catalogues import ROOT, marked_in, sources, texts
from bot.model.sheet import Sheet
from rules.zebra.weapons import FRENCH_WEAPONS
from tests.support.games import REGISTRY, needs

WORDS = re.compile(r"[A-Za-z]{2,}[:,.]? +[\w{#“/]|[\w}]\S* +[A-Za-z]{2,}|^\W*[A-Z]+[a-z-]+\W*$")
NOT_PROSE = re.compile(
    r"\b(SELECT|INSERT|UPDATE|DELETE|PRAGMA|BEGIN|AND|IN|IS|NOT|ORDER|EXISTS)\b"
    r"|\w <?= [?\d']|^\n\?start|^avec |^json_|^\w+(, \w+)+$|^Cog\.|BOK: \{\}$"
    r"|^(GM: )?/[a-z :]+:\{\}( \{\})?$|^\{\} UTC$|^term: \w+$"
)
FOR_DEVELOPERS = {"TypeError", "ValueError", "TypeVar", "cast", "_unique", "ContextVar", "print"}
FOR_THE_HOST = {"bot/store/database_file.py", "bot/demo/show.py"}
WORDS_TO_READ = {"rules/notation/vocabulary.py"}
# Names that are stored, typed or read from files, and so are the same in every language.
NAMES = {
    *("Day", "Node", "Result", "Thing"),
    *(
        "Muster",
        "House rulings",
        "Typed",
        "Waiting",
        "own check",
        "Effect",
        "Entry",
        "Any",
        "Fame",
        "Skulls",
    ),
    *("Name", "System", "Player", "Notes", "Ship", "Captain", "Port", "Lost in"),
    *(
        "Days late",
        "Fate",
        "Fleet",
        "Admiral",
        "Jour",
        "left out",
        " keep {}",
        "critical success",
        "critical failure",
        " (counter)",
        " (cargo)",
    ),
    *(
        word
        for it in REGISTRY.types(Sheet).values()
        for pair in it.SYNONYMS.items()
        for word in pair
    ),
    *FRENCH_WEAPONS,
    # Examples of commands, made for each game file.
    *("{} target:{}", "/sheet create name:Kit system:any stats:{}", "/call roll:{} leader:Kit"),
    *("/counter refill", "/campaign game", "Player 1: /roll dice:{}", "GM: /play"),
    "/call roll:{} rule:{} members:{}",
    "/campaign set setting:{} value:{}",
    *("Rook", "Wren", "Linnet", "Player {}: /sheet create name:{} system:{} stats:{}"),
    *("Saber", "Aplomb", "Got a Nerve!", "Player 1", "Player 2", "Player 3", "Newcomer"),
}


def literals(node, in_function=False):
    """Each text in the code that is not marked, and whether it is in a function."""
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node.value, in_function
    skipped = marked_in(node)
    if isinstance(node, ast.JoinedStr):
        skipped = [it for it in node.values if isinstance(it, ast.Constant)]
        yield "".join(it.value if it in skipped else "{}" for it in node.values), True
    elif isinstance(node, ast.Call):
        name = ast.unparse(node.func)
        if name.startswith(("log.", "re.")) or name in FOR_DEVELOPERS:
            return
        keys = {"Label": node.args[1:], "value_of": node.args}
        skipped = [*skipped, *keys.get(name, ())]
    elif isinstance(node, ast.Compare):
        return
    elif isinstance(node, ast.Subscript):
        skipped = [] if ast.unparse(node.value) == "Annotated" else [node.slice]
    skipped = [*skipped, getattr(node, "returns", None)]
    for child in (it for it in ast.iter_child_nodes(node) if it not in skipped):
        body = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and child in node.body
        yield from literals(child, in_function or body)


def unmarked(source, declared=()):
    """A constant may be declared, as a command's description is. Any other must be marked."""
    return [
        text
        for text, in_function in literals(ast.parse(source))
        if WORDS.search(text) and not NOT_PROSE.search(text) and text not in NAMES
        if in_function or text not in declared
    ]


def test_every_text_is_marked():
    needs()
    declared = {it.english for it in texts()}
    names = (it.relative_to(ROOT).as_posix() for it in sources())
    found = {
        it: unmarked((ROOT / it).read_text("utf-8"), declared)
        for it in names
        if it not in FOR_THE_HOST | WORDS_TO_READ and not it.startswith("bot/store/migrations/")
    }
    assert [(name, text) for name, its in found.items() for text in its] == []


@pytest.mark.parametrize(
    "code",
    [
        'Refusal("That is wrong.")',
        'Button("Details", "details")',
        'Line(name, f"takes {skulls}")',
        'tr("{name} is {state}.", name=name, state="left as dead")',
        'tr(f"{name} is hurt")',
    ],
)
def test_an_unmarked_text_is_found(code):
    assert unmarked(f"def card(): return {code}", {"Details"})
