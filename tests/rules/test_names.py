import pytest

from rules.errors import Refusal
from rules.names import Names

CREW = Names(
    "character",
    ["Ann", "Anne", "D’Arcy", "Zoé", "Mary Rose", "Søren"],
    aliases={"Cap": "Mary Rose"},
    unlisted=["Stowaway"],
    hint="Make one.",
)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("d'arcy", "D’Arcy"),
        ("D´ARCY", "D’Arcy"),
        ("zoe", "Zoé"),
        ("Zoe\u0301", "Zoé"),
        ("  mary\u00a0 rose ", "Mary Rose"),
        ("maryrose", "Mary Rose"),
        ("soren", "Søren"),
        ("ma", "Mary Rose"),
        ("cap", "Mary Rose"),
        ("Ann", "Ann"),
        ("stowaway", "Stowaway"),
    ],
)
def test_finds(typed, name):
    assert CREW.find(typed) == name


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("An", "mean Ann or Anne?"),
        ("Darcy", "Did you mean D’Arcy?"),
        ("Xqj", "no character called “Xqj”. Make one."),
        ("Stowawa", "Make one."),
        (" ", "Type the name"),
    ],
)
def test_never_guesses(typed, message):
    with pytest.raises(Refusal) as refusal:
        CREW.find(typed)
    assert message in str(refusal.value)


def test_containing_puts_beginnings_first():
    assert Names("port", ["Porto", "Newport", "Hull", "Port"]).containing("port") == [
        "Port",
        "Porto",
        "Newport",
    ]


def test_a_different_first_letter_is_another_word_and_not_a_slip():
    stats = Names("stat", ["Look", "Strength"])
    assert stats.misspelt("Strenght") == ["Strength"]
    assert stats.misspelt("Cook") == []
