"""Reading counters straight from the database."""

import json

CAMPAIGN = "House rulings"


def held(table, counter):
    """Who has how much of a counter, by name. Whoever is deleted holds nothing."""
    rows = table.sql("SELECT name, json_extract(body, '$.purse.values') FROM things WHERE NOT gone")
    purses = {name: json.loads(values) for name, values in rows if values}
    return {name: purse[counter] for name, purse in purses.items() if counter in purse}


def last(table):
    """What to type to undo the latest entry that stands."""
    return max(table.labels().items())[1]
