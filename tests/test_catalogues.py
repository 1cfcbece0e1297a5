"""Every catalogue is whole, up to date, and compiled."""

import string
from collections import Counter

import pytest
from babel.messages.pofile import read_po

from bot.host import catalogues
from bot.model.sheet import Sheet
from bot.model.voice import LOCALES, Voice
from rules.language import TERM, context_of, term, tr, tr_n
from rules.zebra.weapons import FRENCH_WEAPONS
from tests.support.games import REGISTRY, needs

each_catalogue = pytest.mark.parametrize(
    "path", sorted(LOCALES.glob("*.po")), ids=lambda it: it.stem
)


def messages(path):
    with path.open("rb") as file:
        return [it for it in read_po(file) if it.id]


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def blanks(text):
    return {(name, spec) for _, name, spec, _ in string.Formatter().parse(text) if name is not None}


def faulty(english, translated):
    """A plural's form may leave out the number, and nothing else."""
    each = [blanks(it) for it in forms(english)]
    number = {it for it in set().union(*each) if it[0] == "n" and each[1:]}
    allowed = [it - number for it in each]
    return any(not it or blanks(it) - number not in allowed for it in forms(translated))


@each_catalogue
def test_every_text_is_translated_with_the_same_blanks(path):
    needs()
    found = messages(path)
    assert {(it.id, it.context) for it in found} == set(catalogues.texts()), "update the catalogue"
    assert [it.id for it in found if it.fuzzy or faulty(it.id, it.string)] == []


@pytest.mark.parametrize("translated", ["", "Salut", "Salut {nom}", "{name} {n}", "{name:,}"])
def test_a_missing_text_or_a_wrong_blank_is_found(translated):
    assert faulty("Hello {name}", translated)
    assert not faulty("Hello {name}", "Salut {name}")


@each_catalogue
def test_it_is_compiled(path):
    assert path.with_suffix(".mo").read_bytes() == catalogues.compiled(path), "update the catalogue"


SAME_MEANING = {
    *("zebra", "bind", "seas", "synergy"),  # a game, and its page of /help
    "each",  # member by member, in a call and in BIND's rounding
    "total",  # of the whole group, in the same two
    "help",  # of the leader, and of a ship's zeroes
    "order",  # of turns, and of sail
    "all",  # of the members, and of the games
}


def shared(lists):
    """The words that are in two different lists of choices, and have one translation for both."""
    distinct = {frozenset((context_of(word), str(word)) for word in words) for words in lists}
    counts = Counter(key for words in distinct for key in words)
    return {word for (context, word), count in counts.items() if count > 1 and context == TERM}


def test_a_word_in_two_lists_of_choices_means_one_thing_or_is_translated_apart():
    needs()
    assert shared(catalogues.choices(REGISTRY)) == SAME_MEANING, (
        "make it a Homonym, or list it above"
    )


def test_a_word_in_two_lists_of_choices_is_found():
    game = REGISTRY.types(Sheet)["any"].TAG
    assert shared([("all", "any"), ("bind", "any"), ("all", "any")]) == {"any"}
    assert shared([("all", "any"), ("bind", game)]) == set()


def test_french_has_its_own_plurals_and_numbers():
    with Voice("fr").spoken():
        assert [tr_n("{n} day", "{n} days", n) for n in (0, 1, 2)] == [
            "0 jour",
            "1 jour",
            "2 jours",
        ]
        assert tr("{number:,}", number=1234.5) == "1\N{NARROW NO-BREAK SPACE}234,5"


def test_the_french_words_that_may_be_typed_are_those_that_cards_show():
    needs("zebra")
    words = {**REGISTRY.types(Sheet)["zebra"].SYNONYMS, **FRENCH_WEAPONS}
    with Voice("fr").spoken():
        assert {term(english): english for english in words.values()} == words
