import pytest

from rules.zebra.group import Lead, Member


@pytest.fixture(autouse=True)
def each_mastery_worked_out_once(monkeypatch):
    """An enumeration plays one action thousands of times, and its people never change."""
    for kind, name in ((Lead, "mastery"), (Member, "mastery"), (Member, "coordination")):
        monkeypatch.setattr(kind, name, remembered(getattr(kind, name)))


def remembered(work_out):
    people, masteries = [], {}

    def mastery(person, *arguments, **options):
        key = id(person), arguments, *options.items()
        if key not in masteries:
            people.append(person)  # While it is kept, no other can have its id.
            masteries[key] = work_out(person, *arguments, **options)
        return masteries[key]

    return mastery
