-- The commands that each server was last sent. `bot/store/listings.py` explains the columns.
CREATE TABLE listings (
    guild   INTEGER PRIMARY KEY,
    joined  INTEGER NOT NULL,
    names   TEXT NOT NULL,
    digest  INTEGER,
    day     INTEGER NOT NULL,
    created INTEGER NOT NULL
);
