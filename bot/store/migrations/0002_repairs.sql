-- Who ran a deleted campaign, and where, so that they can bring it back from its export.
CREATE TABLE deleted (
    guild INTEGER NOT NULL,
    place INTEGER NOT NULL,
    batch INTEGER NOT NULL,
    at    INTEGER NOT NULL,
    body  TEXT NOT NULL,
    PRIMARY KEY (guild, place)
) WITHOUT ROWID;

-- `Skulls:` stored an empty text for a sheet's rows. The history said "by Constitution".
UPDATE things SET body = json_remove(body, '$.rows')
WHERE tag = 'zebra' AND json_extract(body, '$.rows') = '';

-- Undoing a voyage left its Lost ships afloat, but with their fates.
UPDATE things SET body = json_set(body, '$.ships', (
    SELECT json_group_object(ship.key, json(iif(
        json_extract(ship.value, '$.lost_in') IS NULL, json_remove(ship.value, '$.fate'), ship.value
    ))) FROM json_each(body, '$.ships') AS ship
))
WHERE tag = 'seas.fleet' AND json_type(body, '$.ships') = 'object';

-- A card said "Corrected in" as soon as Correct was pressed, even if that was then cancelled.
UPDATE actions SET revision = revision + 1,
    body = json_set(json_remove(body, '$.corrected_by'), '$.revision', revision + 1)
WHERE EXISTS (
    SELECT 1 FROM actions AS correction
    WHERE correction.campaign = actions.campaign AND correction.state IN ('open', 'cancelled')
    AND correction.number = json_extract(actions.body, '$.corrected_by')
);

-- An import that changed an NPC was hidden from the players whose sheets it changed too.
UPDATE journal SET secret = 0, body = json_remove(body, '$.secret')
WHERE secret AND action IS NULL AND json_extract(body, '$.title') = 'Sheets imported' AND EXISTS (
    SELECT 1 FROM json_each(journal.body, '$.names') AS named
    JOIN things ON things.campaign = journal.campaign AND things.id = CAST(named.key AS INTEGER)
    WHERE things.owner IS NOT NULL
);
