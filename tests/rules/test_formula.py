from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.errors import Refusal
from rules.formula import Formula, Term
from rules.names import Names

NAMES = ["Strength", "Nerve", "Hand", "Hand-to-hand", "Rope & Knots", "Stealth", "Level 2 Lore"]
STATS = Names("stat", NAMES, aliases={"Got a Nerve!": "Nerve"})


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("strength+nerve", "Strength + Nerve"),
        ("Got a Nerve! - 2", "Nerve − 2"),
        ("Hand-to-hand-Strength", "Hand-to-hand − Strength"),
        ("hand-to-hand - 1", "Hand-to-hand − 1"),
        ("Hand-Nerve", "Hand − Nerve"),
        ("rope&knots − 3", "Rope & Knots − 3"),
        ("-2 + stre", "− 2 + Strength"),
        ("+12", "12"),
        ("level 2 lore – 2", "Level 2 Lore − 2"),
    ],
)
def test_reads(typed, text):
    assert str(Formula.parse(typed, STATS)) == text


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "cannot read"),
        ("Strength +", "cannot read"),
        ("Strength -", "cannot read"),
        ("Strength + + Nerve", "cannot read"),
        ("Strength * 2", "with + and -"),
        ("Strenght + 2", "Did you mean Strength"),
        ("St", "Stealth or Strength"),
        ("Strength + 10001", "to 10000"),
        ("1" + "+1" * 100, "200 characters"),
    ],
)
def test_refuses(typed, message):
    with pytest.raises(Refusal) as refusal:
        Formula.parse(typed, STATS)
    assert message in str(refusal.value)


def test_a_missing_stat_counts_nothing_and_is_marked():
    total = Formula.of("Strength − Stealth + 2").add_up({"STRENGTH": 7})
    assert total.total == 9
    assert [step.name for step in total.steps if step.absent] == ["Stealth"]


terms = st.builds(Term, st.sampled_from([1, -1]), st.sampled_from(NAMES) | st.integers(0, 10_000))


@given(st.lists(terms, min_size=1, max_size=8))
def test_what_is_written_reads_back(terms):
    formula = Formula(tuple(terms))
    assert Formula.of(str(formula)) == formula
    assert Formula.parse(str(formula), STATS) == formula


@given(st.lists(st.sampled_from([*NAMES, "+", "-", "−", " ", "²", "٣", "7", "("]) | st.text()))
def test_any_text_gives_a_formula_or_a_refusal(pieces):
    with suppress(Refusal):
        assert Formula.parse("".join(pieces), STATS).terms
