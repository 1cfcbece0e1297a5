-- Each row's `body` is the whole value, as JSON. The other columns repeat what is searched for,
-- except for a thing's `used` and an action's place, which are no part of the campaign's history.

CREATE TABLE meta (
    key   TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- AUTOINCREMENT: a button of a deleted campaign must never reach a later one.
CREATE TABLE campaigns (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    guild INTEGER NOT NULL,
    body  TEXT NOT NULL
);
CREATE INDEX campaigns_by_guild ON campaigns (guild);

-- `place` is a channel or a category, or 0 for the rest of the server.
CREATE TABLE links (
    guild    INTEGER NOT NULL,
    place    INTEGER NOT NULL,
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    PRIMARY KEY (guild, place)
) WITHOUT ROWID;
CREATE INDEX links_by_campaign ON links (campaign);

-- A player's active character is the one of theirs with the highest `used`.
CREATE TABLE things (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    family   TEXT NOT NULL,
    tag      TEXT NOT NULL,
    key      TEXT NOT NULL,
    name     TEXT NOT NULL,
    owner    INTEGER,
    secret   INTEGER NOT NULL,
    gone     INTEGER NOT NULL,
    in_scene INTEGER NOT NULL,
    used     INTEGER NOT NULL DEFAULT 0,
    body     TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
);
CREATE INDEX things_by_name ON things (campaign, family, gone, key, tag, secret, name);
CREATE INDEX things_by_owner ON things (campaign, owner, used) WHERE owner IS NOT NULL;
CREATE INDEX things_in_scene ON things (campaign) WHERE in_scene;

CREATE TABLE actions (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    state    TEXT NOT NULL,
    revision INTEGER NOT NULL,
    due      INTEGER,
    channel  INTEGER NOT NULL,
    message  INTEGER,
    shown    INTEGER NOT NULL,
    stranded INTEGER NOT NULL DEFAULT 0,
    body     TEXT NOT NULL,
    PRIMARY KEY (campaign, number)
);
CREATE INDEX actions_by_message ON actions (message) WHERE state = 'open';
CREATE INDEX actions_open ON actions (campaign, number) WHERE state = 'open';
CREATE INDEX actions_lagging ON actions (campaign) WHERE shown < revision AND NOT stranded;
CREATE INDEX actions_due ON actions (due) WHERE due IS NOT NULL;

CREATE TABLE journal (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    id       INTEGER NOT NULL,
    action   INTEGER,
    secret   INTEGER NOT NULL,
    undone   INTEGER NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (campaign, id)
);
CREATE UNIQUE INDEX journal_by_action ON journal (campaign, action) WHERE action IS NOT NULL;

-- Which things took part in which entry.
CREATE TABLE appearances (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    thing    INTEGER NOT NULL,
    entry    INTEGER NOT NULL,
    PRIMARY KEY (campaign, thing, entry)
) WITHOUT ROWID;

-- What someone has typed or uploaded and not yet applied: the latest of each purpose.
CREATE TABLE held (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    user     INTEGER NOT NULL,
    purpose  TEXT NOT NULL,
    ticket   INTEGER NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (campaign, user, purpose)
);
