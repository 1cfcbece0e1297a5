-- A turn order ends with the scene of its call, or if that is over, with the campaign's.
UPDATE things SET in_scene = 1 WHERE tag = 'order' AND NOT gone;

UPDATE things AS turns SET body = json_set(turns.body, '$.scene', scene.id)
FROM actions JOIN things AS scene
    ON scene.campaign = actions.campaign AND scene.id = json_extract(actions.body, '$.scene')
WHERE turns.tag = 'order' AND scene.tag = 'scene' AND NOT scene.gone
    AND actions.campaign = turns.campaign AND actions.number = json_extract(turns.body, '$.action');
