-- `room` is the channel or thread where something happened, if not everyone could see it. Else 0.
ALTER TABLE journal ADD COLUMN room INTEGER NOT NULL DEFAULT 0;
CREATE INDEX journal_by_room ON journal (campaign, room, id) WHERE room > 0;

-- The NPCs that have been shown to players, and where.
CREATE TABLE sightings (
    campaign INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    room     INTEGER NOT NULL,
    npc      INTEGER NOT NULL,
    PRIMARY KEY (campaign, npc, room)
) WITHOUT ROWID;

INSERT OR IGNORE INTO sightings
SELECT posted.campaign, 0, things.id FROM (
    SELECT campaign, body FROM actions WHERE json_extract(body, '$.secret') IS NOT 1
    AND json_extract(body, '$.kind') != 'end-scene'
    UNION ALL SELECT campaign, body FROM live WHERE json_extract(body, '$.action') IS NULL
) AS posted, json_each(posted.body, '$.watching') AS watched
CROSS JOIN things ON things.campaign = posted.campaign AND things.id = watched.value
WHERE things.family = 'character' AND things.owner IS NULL;

-- Players are told only of the stats that players have.
ALTER TABLE stat_counts DROP COLUMN known;
