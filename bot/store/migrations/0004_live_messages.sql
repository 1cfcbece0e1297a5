-- Public messages that are kept current. The columns are those of an action's card.
CREATE TABLE live (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    channel  INTEGER NOT NULL,
    message  INTEGER,
    shown    INTEGER NOT NULL,
    stranded INTEGER NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (campaign, number)
);
CREATE INDEX live_lagging ON live (campaign) WHERE shown < revision AND NOT stranded;
CREATE INDEX live_shut ON live (channel) WHERE stranded = 2;
