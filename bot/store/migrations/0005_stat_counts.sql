-- How many sheets have each stat or counter, so that reading a name never looks through them all.
CREATE TABLE stat_counts (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    counter  INTEGER NOT NULL,
    tag      TEXT NOT NULL,
    name     TEXT NOT NULL,
    sheets   INTEGER NOT NULL,
    known    INTEGER NOT NULL,  -- those of them that are not secret
    played   INTEGER NOT NULL,  -- those that have a player
    PRIMARY KEY (campaign, counter, tag, name)
) WITHOUT ROWID;

INSERT INTO stat_counts
SELECT campaign, 0, tag, stat.key, count(*), sum(NOT secret), count(owner)
FROM things, json_each(body, '$.stats') AS stat
WHERE family = 'character' AND NOT gone
GROUP BY campaign, tag, stat.key;
