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
    challenge INTEGER NOT NULL, -- and not being passed
    PRIMARY KEY (player, topic, rival)
) STRICT, WITHOUT ROWID;
INSERT INTO news
    SELECT player, rtrim(prefix, '/'), substr(topic, length(prefix) + 1), run, own, times, at, topic LIKE 'challenged/%'
    FROM old_news;
DROP TABLE old_news;

ALTER TABLE rungs RENAME TO rank_buckets;
ALTER TABLE rank_buckets RENAME COLUMN rung TO bucket;
ALTER TABLE bests RENAME COLUMN rung TO bucket;

-- Who played was only in the metric `hero`, as 'ranger+witch'.
ALTER TABLE results ADD heroes TEXT NOT NULL DEFAULT '[]'; -- JSON: each seat's hero
UPDATE results SET heroes = '["' || replace(metrics ->> 'hero', '+', '","') || '"]'
    WHERE game = 'dungeon' AND metrics ->> 'hero' IS NOT NULL;

-- A grant belongs to a key, where membership belonged to a profile. src/access/mod.rs has the rule.
ALTER TABLE keys ADD seen_at    INTEGER; -- updated once a day
ALTER TABLE keys ADD authority  TEXT;    -- the signer of the certificate that it last got in by
ALTER TABLE keys ADD certified_until INTEGER; -- the end of that certificate
ALTER TABLE keys ADD invitation TEXT;    -- the note of the invitation that it used
ALTER TABLE keys ADD lender     TEXT;    -- the key whose grant it borrows
ALTER TABLE keys ADD loan       TEXT;    -- how it came to: link, recovery or guess
ALTER TABLE keys ADD unsettled  INTEGER NOT NULL DEFAULT 0; -- nothing says who linked it, so its lender is to be guessed
CREATE INDEX keys_unsettled ON keys (player) WHERE unsettled;
UPDATE keys SET unsettled = 1 WHERE player IN (SELECT player FROM keys GROUP BY player HAVING count(*) > 1);
-- An invitation was used by a profile's first key, and the code of `admin link` by its last.
UPDATE keys SET invitation = players.invitation FROM players
    WHERE players.id = keys.player AND players.invitation IS NOT NULL AND fingerprint = (
        SELECT fingerprint FROM keys AS own WHERE own.player = players.id
        ORDER BY iif(players.invitation = 'admin link', -added_at, added_at), fingerprint LIMIT 1);
UPDATE keys SET unsettled = 1 WHERE invitation IS NOT NULL;
ALTER TABLE arcade ADD was_private INTEGER NOT NULL DEFAULT 0;
UPDATE arcade SET was_private = EXISTS (SELECT 1 FROM players WHERE invitation IS NOT NULL);
-- An invitation that `admin link` made up gives way to a line of the same profile, if there is one.
ALTER TABLE keys ADD invitation_guessed INTEGER NOT NULL DEFAULT 0;
UPDATE keys SET invitation_guessed = 1 WHERE invitation = 'admin link';
ALTER TABLE players DROP invitation;

-- The removed keys that a key once borrowed through. Revoking one of them still puts it out.
CREATE TABLE former_lenders (
    key    TEXT NOT NULL REFERENCES keys ON DELETE CASCADE,
    lender TEXT NOT NULL,
    UNIQUE (key, lender)
) STRICT;

-- These two outlast a key's profile. The first has only salted hashes.
CREATE TABLE granted_keys (key BLOB PRIMARY KEY) STRICT, WITHOUT ROWID; -- have had a grant of their own
CREATE TABLE revoked_keys (fingerprint TEXT PRIMARY KEY, at INTEGER NOT NULL) STRICT, WITHOUT ROWID;

-- A code knows the key that made it, and a player's own code cannot replace an admin's.
CREATE TEMP TABLE old_codes AS SELECT * FROM codes;
DROP TABLE codes;
CREATE TABLE codes (
    code           TEXT    PRIMARY KEY,
    player         INTEGER REFERENCES players ON DELETE CASCADE,
    visit          INTEGER UNIQUE,
    expires_at     INTEGER NOT NULL,
    recovery       INTEGER NOT NULL DEFAULT 0, -- from `admin link`
    maker          TEXT,
    by_certificate INTEGER NOT NULL DEFAULT 0, -- the maker had no other grant
    UNIQUE (player, recovery)
) STRICT, WITHOUT ROWID;
-- A player's own code lasted ten minutes, and an admin's a day.
INSERT INTO codes (code, player, visit, expires_at, recovery)
    SELECT code, player, visit, expires_at,
        player IS NOT NULL AND (admits OR expires_at > (SELECT trusted_at + 3600 FROM arcade))
    FROM old_codes;
DROP TABLE old_codes;
ALTER TABLE invitations ADD maker TEXT;
ALTER TABLE invitations ADD uses  INTEGER NOT NULL DEFAULT 1; -- that are left

ALTER TABLE invitations ADD for_many INTEGER NOT NULL DEFAULT 0;

-- Earlier releases counted a season's points by other rules, so its trophies cannot be worked out again.
ALTER TABLE seasons ADD frozen INTEGER NOT NULL DEFAULT 0;
UPDATE seasons SET frozen = 1;

-- A racer's result is stored when they finish, and gets its place when the race ends.
ALTER TABLE results ADD awaits_place INTEGER NOT NULL DEFAULT 0;
CREATE INDEX results_awaiting_places ON results (run) WHERE awaits_place;

-- A round is one deal and one try. It gets its row when it is first dealt.
CREATE TABLE rounds (
    series    INTEGER NOT NULL, -- 1 is the arcade's dailies
    number    INTEGER NOT NULL, -- within the series; a daily's is its day
    game      TEXT    NOT NULL,
    level     TEXT    NOT NULL,
    edition   INTEGER NOT NULL,
    seed      TEXT    NOT NULL,
    opens_at  INTEGER NOT NULL,
    ends_at   INTEGER NOT NULL, -- a try must start before this
    closes_at INTEGER NOT NULL, -- and end before this
    closed    INTEGER NOT NULL DEFAULT 0, -- for good, whatever the clock says later
    audience  INTEGER,          -- NULL for everybody
    PRIMARY KEY (series, number, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX rounds_unclosed ON rounds (closes_at) WHERE NOT closed;

-- An audience is a set of players: a club, or those who joined a cup. Its number is never used again.
CREATE TABLE audiences (id INTEGER PRIMARY KEY AUTOINCREMENT) STRICT;
CREATE TABLE audience_members (
    player    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    audience  INTEGER NOT NULL REFERENCES audiences ON DELETE CASCADE,
    joined_at INTEGER NOT NULL DEFAULT 0,
    label     TEXT, -- from a club's owner, such as a real name
    PRIMARY KEY (player, audience)
) STRICT, WITHOUT ROWID;
CREATE INDEX audience_members_by_audience ON audience_members (audience);

CREATE TABLE clubs (
    id    INTEGER PRIMARY KEY REFERENCES audiences ON DELETE CASCADE,
    name  TEXT    NOT NULL,
    code  TEXT    NOT NULL UNIQUE,
    owner INTEGER NOT NULL -- always a member
) STRICT;
-- However a member goes, the last one takes the club along, and an owner leaves it to whoever joined first.
CREATE TRIGGER club_left AFTER DELETE ON audience_members
BEGIN
    DELETE FROM audiences WHERE id = old.audience AND EXISTS (SELECT 1 FROM clubs WHERE id = old.audience)
        AND NOT EXISTS (SELECT 1 FROM audience_members WHERE audience = old.audience);
    UPDATE clubs SET owner = (
        SELECT player FROM audience_members WHERE audience = old.audience
        ORDER BY player IN (SELECT player FROM bans WHERE player IS NOT NULL AND NOT lapsed), joined_at, player LIMIT 1)
    WHERE id = old.audience AND owner = old.player;
END;

-- A cup is a series of rounds, which get their rows as they are dealt. src/competition/schedule.rs explains its times.
CREATE TABLE cups (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- its series
    code       TEXT    NOT NULL UNIQUE,
    name       TEXT    NOT NULL,
    organiser  INTEGER REFERENCES players ON DELETE SET NULL,
    audience   INTEGER NOT NULL REFERENCES audiences ON DELETE CASCADE, -- a club, or one of its own
    rounds     TEXT    NOT NULL, -- JSON: each one's game and level
    opens_at   INTEGER NOT NULL,
    seconds    INTEGER NOT NULL,
    every      TEXT,             -- day or week
    ends_at    INTEGER,
    closes_at  INTEGER,
    created_at INTEGER NOT NULL,
    dealt      INTEGER NOT NULL DEFAULT 0 -- one of its rounds has been
) STRICT;
INSERT INTO sqlite_sequence VALUES ('cups', 1); -- series 1 is the dailies
CREATE INDEX cups_by_audience ON cups (audience);
CREATE INDEX cups_by_organiser ON cups (organiser, created_at);
CREATE INDEX cups_by_end ON cups (ends_at);
CREATE INDEX cups_undealt ON cups (closes_at) WHERE NOT dealt;
-- A cup without a club and its audience go together, and with the last of its players.
CREATE TRIGGER cup_deleted AFTER DELETE ON cups WHEN old.audience NOT IN (SELECT id FROM clubs)
BEGIN DELETE FROM audiences WHERE id = old.audience; END;
CREATE TRIGGER cup_left AFTER DELETE ON audience_members
WHEN NOT EXISTS (SELECT 1 FROM audience_members WHERE audience = old.audience)
BEGIN DELETE FROM cups WHERE audience = old.audience; END;

-- The round whose deal was played. Practice and challenges have one too, but are not the player's try at it.
ALTER TABLE results ADD series INTEGER;
ALTER TABLE results ADD round  INTEGER;
ALTER TABLE results ADD is_try INTEGER NOT NULL DEFAULT 0;
UPDATE results SET series = 1, round = day, is_try = (mode = 'daily') WHERE day IS NOT NULL;
CREATE INDEX results_of_tries ON results (player, series, round, game) WHERE is_try;
CREATE INDEX results_of_cups ON results (series, round) WHERE mode = 'cup';
ALTER TABLE saves RENAME COLUMN slot_day TO slot_round;
ALTER TABLE saves ADD slot_series INTEGER;
CREATE INDEX saves_by_series ON saves (slot_series) WHERE slot_series IS NOT NULL;
UPDATE saves SET slot = 'round', slot_series = 1 WHERE slot = 'daily';
CREATE TABLE spent_tries (
    key    BLOB    NOT NULL,
    series INTEGER NOT NULL,
    round  INTEGER NOT NULL,
    game   TEXT    NOT NULL,
    PRIMARY KEY (key, series, round, game)
) STRICT, WITHOUT ROWID;
INSERT INTO spent_tries SELECT key, 1, day, game FROM spent_dailies;
DROP TABLE spent_dailies;

-- SQL does not know the arcade's time zone, so old dailies get the times of the zone furthest west, 12 hours
-- behind UTC. The sweep at the start corrects those that may still be open.
INSERT OR IGNORE INTO rounds
    SELECT 1, day, game, 'daily', edition, seed, day * 86400 + 12 * 3600, day * 86400 + 36 * 3600,
        day * 86400 + 37 * 3600, day < (SELECT first_open FROM arcade), NULL
    FROM (
        SELECT day, game, edition, seed FROM results WHERE day IS NOT NULL
        UNION SELECT snapshot ->> '$.terms.day', game, snapshot ->> '$.edition', snapshot -> '$.terms.seed'
            FROM saves WHERE json_valid(snapshot))
    WHERE typeof(day) = 'integer' AND typeof(edition) = 'integer' AND day BETWEEN 0 AND 1000000
        AND seed NOT GLOB '*[^0-9]*'
    ORDER BY edition DESC;
ALTER TABLE arcade DROP first_open;

-- What a deal depends on beside its level and seed.
ALTER TABLE results ADD rung   INTEGER NOT NULL DEFAULT 0; -- that was played; 0 off a ladder
ALTER TABLE results ADD twists TEXT    NOT NULL DEFAULT '[]'; -- JSON: their ids
CREATE INDEX results_of_rungs_won ON results (player) WHERE rung > 0 AND outcome = 'won';

-- Work that is too long for one write, and is done in steps. src/store/chores.rs has the kinds.
CREATE TABLE chores (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    chore  TEXT    NOT NULL UNIQUE, -- JSON
    stage  INTEGER NOT NULL,        -- the lowest goes first
    cursor INTEGER                  -- the last result that it has dealt with
) STRICT;
CREATE INDEX chores_in_order ON chores (stage);
CREATE INDEX results_in_teams ON results (player, entrant) WHERE entrant < 0;
CREATE INDEX results_of_races ON results (player) WHERE mode = 'race';
DROP INDEX results_by_team;

-- It rises with each change to a board's bests, which tells whether a sum of its points still holds.
ALTER TABLE boards ADD version INTEGER NOT NULL DEFAULT 0;
CREATE TRIGGER version_after_insert AFTER INSERT ON bests
BEGIN UPDATE boards SET version = version + 1 WHERE id = new.board; END;
CREATE TRIGGER version_after_update AFTER UPDATE ON bests
BEGIN UPDATE boards SET version = version + 1 WHERE id = new.board; END;
CREATE TRIGGER version_after_delete AFTER DELETE ON bests
BEGIN UPDATE boards SET version = version + 1 WHERE id = old.board; END;

-- Sums of the results, so that a profile or the metrics need not count them.
CREATE TABLE game_totals (
    player    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game      TEXT    NOT NULL,
    runs      INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    race_wins INTEGER NOT NULL,
    time_ms   INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
INSERT INTO game_totals
    SELECT player, game, count(*), sum(outcome = 'won'), sum(outcome = 'won' AND mode = 'race'), sum(time_ms)
    FROM results WHERE player IS NOT NULL GROUP BY player, game;
ALTER TABLE arcade ADD result_count INTEGER NOT NULL DEFAULT 0;
UPDATE arcade SET result_count = (SELECT count(*) FROM results);
CREATE TRIGGER result_added AFTER INSERT ON results
BEGIN
    UPDATE arcade SET result_count = result_count + 1;
    INSERT INTO game_totals
        SELECT new.player, new.game, 1, new.outcome = 'won', new.outcome = 'won' AND new.mode = 'race', new.time_ms
        WHERE new.player IS NOT NULL
        ON CONFLICT DO UPDATE SET runs = runs + 1, wins = wins + excluded.wins,
            race_wins = race_wins + excluded.race_wins, time_ms = time_ms + excluded.time_ms;
END;
CREATE TRIGGER result_changed AFTER UPDATE OF player, outcome, time_ms ON results
BEGIN
    UPDATE game_totals SET runs = runs - 1, wins = wins - (old.outcome = 'won'),
        race_wins = race_wins - (old.outcome = 'won' AND old.mode = 'race'), time_ms = time_ms - old.time_ms
        WHERE player = old.player AND game = old.game;
    INSERT INTO game_totals
        SELECT new.player, new.game, 1, new.outcome = 'won', new.outcome = 'won' AND new.mode = 'race', new.time_ms
        WHERE new.player IS NOT NULL
        ON CONFLICT DO UPDATE SET runs = runs + 1, wins = wins + excluded.wins,
            race_wins = race_wins + excluded.race_wins, time_ms = time_ms + excluded.time_ms;
END;
CREATE TRIGGER result_removed AFTER DELETE ON results
BEGIN
    UPDATE arcade SET result_count = result_count - 1;
    UPDATE game_totals SET runs = runs - 1, wins = wins - (old.outcome = 'won'),
        race_wins = race_wins - (old.outcome = 'won' AND old.mode = 'race'), time_ms = time_ms - old.time_ms
        WHERE player = old.player AND game = old.game;
END;

CREATE INDEX keys_by_lender ON keys (lender) WHERE lender IS NOT NULL;
CREATE INDEX keys_invited ON keys (player) WHERE invitation IS NOT NULL;

-- A challenge is as private as the run that it took on.
CREATE INDEX results_of_challenges ON results (against) WHERE against IS NOT NULL;
WITH RECURSIVE private_runs (run) AS (
    SELECT run FROM results WHERE private
    UNION SELECT results.run FROM results JOIN private_runs ON against = private_runs.run)
UPDATE results SET private = 1 WHERE against IN private_runs;
DROP INDEX results_of_challenges;

-- The order in which replays are evicted. src/store/eviction.rs lists the tiers.
ALTER TABLE replays ADD shared INTEGER NOT NULL DEFAULT 0; -- its player was promised `kept_until`
ALTER TABLE replays ADD tier   INTEGER NOT NULL DEFAULT 1;
UPDATE replays SET wanted = 1 WHERE NOT wanted AND run IN (SELECT run FROM bests);
UPDATE replays SET tier = 0 WHERE run NOT IN (SELECT run FROM bests);
UPDATE replays SET tier = 2, shared = 1
    WHERE kept_until > (SELECT max(ended_at) + 29 * 86400 FROM results WHERE results.run = replays.run);
UPDATE replays SET tier = 3 WHERE run IN (SELECT run FROM results WHERE hidden);
CREATE INDEX replays_by_tier ON replays (tier, wanted, run, bytes);

ALTER TABLE results ADD started_at INTEGER; -- NULL if an earlier release started the run
