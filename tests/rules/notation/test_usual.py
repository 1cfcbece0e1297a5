"""The short way to read the usual dice gives just what the long way does."""

import random

import pytest

from rules.names import Names
from rules.notation import readings, usual
from rules.notation.expression import pools
from rules.notation.parsing import Words, parse, restored
from rules.notation.roller import Roller

WORDS = Words(Names("stat", ["Nerve", "d8"]), {"d6": "1d4", "hit": "1d20"})


def texts():
    chance = random.Random(1)
    terms = ["d6", "d8", "1d20", "007d4", "0d10", "999d100", "2d12", "0", "05", "123456789"]
    terms += ["d66", "1d44", "d", "2d6d6", "1.5", ""]
    for _ in range(600):
        text = chance.choice(terms)
        for _ in range(chance.randrange(3)):
            text += chance.choice(["+", "-", " + ", " -", "- ", " "]) + chance.choice(terms)
        yield text


def never(question, answers):
    raise AssertionError(question)


@pytest.mark.parametrize("purpose", [{}, {"call": True}, {"amount": True}, {"own_check": True}])
def test_a_usual_sum_is_read_as_the_grammar_reads_it(monkeypatch, purpose):
    roller = Roller(never, WORDS, lambda: ["Nerve"], lambda: pools(restored("1d20")), **purpose)
    sums = list(filter(usual.is_sum, texts()))
    assert len(sums) > 150

    def read():
        restored.cache_clear()
        return [
            (parse(text, WORDS), restored(text), readings.settled(text, roller)) for text in sums
        ]

    quickly = read()
    monkeypatch.setattr(usual, "is_sum", lambda text: False)
    assert quickly == read()
