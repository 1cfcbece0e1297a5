-- The servers that have removed the bot, and when that was noticed.
CREATE TABLE departures (
    guild INTEGER PRIMARY KEY,
    at    INTEGER NOT NULL
);

-- Cards in an archived thread, or where the bot may not look.
CREATE INDEX actions_shut ON actions (channel) WHERE stranded = 2;

-- Discord keeps the commands, so only Discord knows which it has.
DELETE FROM meta WHERE key = 'commands';
