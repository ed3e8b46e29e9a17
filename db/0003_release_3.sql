-- Why a result is unranked becomes a code, in place of the English that players are shown.
-- src/game/unranked.rs lists the codes.
ALTER TABLE results ADD speed_limit INTEGER; -- with 'too_fast': the limit, in keys a second
UPDATE results
    SET unranked = 'too_fast', speed_limit = CAST(replace(unranked, 'faster than ', '') AS INTEGER)
    WHERE unranked LIKE 'faster than % keys a second';
UPDATE results SET unranked = CASE unranked
    WHEN 'a challenge'                      THEN 'challenge'
    WHEN 'a race'                           THEN 'race'
    WHEN 'this level has no board'          THEN 'no_board'
    WHEN 'only wins rank'                   THEN 'not_won'
    WHEN 'the daily had closed'             THEN 'daily_closed'
    WHEN 'a second attempt at this daily'   THEN 'second_attempt'
    WHEN 'it was dealt under earlier rules' THEN 'rules_changed'
    WHEN 'keys were pasted'                 THEN 'pasted'
    WHEN 'too many keys came at once'       THEN 'bunched'
    ELSE 'removed' -- 'removed by an admin', or words that an admin wrote into the database
END WHERE unranked NOT IN ('abandoned', 'practice', 'too_fast');

-- A save's slot was a path, such as 'daily/maze/20000'. Now `slot` is only its kind (level,
-- practice, challenge, daily, table or spare), and the other parts have columns of their own.
ALTER TABLE saves ADD slot_level TEXT;
ALTER TABLE saves ADD slot_day   INTEGER;
ALTER TABLE saves ADD slot_table TEXT;                       -- the table's code
ALTER TABLE saves ADD unreadable INTEGER NOT NULL DEFAULT 0; -- it failed to load, and is kept for repair
UPDATE saves SET slot_level = substr(slot, length('level/' || game || '/') + 1) WHERE slot LIKE 'level/%';
UPDATE saves SET slot_day   = substr(slot, length('daily/' || game || '/') + 1) WHERE slot LIKE 'daily/%';
UPDATE saves SET slot_table = substr(slot, length('table/') + 1) WHERE slot LIKE 'table/%';
UPDATE saves SET unreadable = 1, slot = 'spare' WHERE slot LIKE 'unreadable/%';
UPDATE saves SET slot = substr(slot, 1, instr(slot, '/') - 1) WHERE slot LIKE '%/%';

-- The rival's id was the last part of `topic`, as in 'challenged/52/7'. It gets a column.
CREATE TEMP TABLE old_news AS SELECT *, rtrim(topic, '0123456789') AS prefix FROM news;
DROP TABLE news;
CREATE TABLE news (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    topic  TEXT    NOT NULL, -- stands for a board or a challenged run; only ever compared whole
    rival  INTEGER NOT NULL, -- a player's id, or 0 for a guest
    run    INTEGER NOT NULL, -- the rival's
    own    INTEGER NOT NULL, -- the player's run
    times  INTEGER NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (player, topic, rival)
) STRICT, WITHOUT ROWID;
INSERT INTO news
    SELECT player, rtrim(prefix, '/'), substr(topic, length(prefix) + 1), run, own, times, at FROM old_news;
DROP TABLE old_news;

ALTER TABLE rungs RENAME TO rank_buckets;
ALTER TABLE rank_buckets RENAME COLUMN rung TO bucket;
ALTER TABLE bests RENAME COLUMN rung TO bucket;

-- Who played was only in the metric `hero`, as 'ranger+witch'.
ALTER TABLE results ADD heroes TEXT NOT NULL DEFAULT '[]'; -- JSON: each seat's hero
UPDATE results SET heroes = '["' || replace(metrics ->> 'hero', '+', '","') || '"]'
    WHERE game = 'dungeon' AND metrics ->> 'hero' IS NOT NULL;
