-- From here on, a day is a date in the arcade's time zone.

ALTER TABLE arcade ADD trusted_at  INTEGER NOT NULL DEFAULT 0; -- the time that deleting goes by
ALTER TABLE arcade ADD trusted_day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE arcade ADD first_open  INTEGER NOT NULL DEFAULT 0; -- earlier dailies have closed, in some time zone
ALTER TABLE arcade ADD doubted     INTEGER NOT NULL DEFAULT 0; -- seconds that the wall clock has been ahead of it
ALTER TABLE arcade ADD awarded     TEXT    NOT NULL DEFAULT ''; -- the achievements that all results were tried for
UPDATE arcade SET trusted_at = (SELECT coalesce(max(at), 0) FROM (
    SELECT max(ended_at) AS at FROM results UNION SELECT max(saved_at) FROM saves UNION SELECT max(seen_at) FROM players));
UPDATE arcade SET trusted_day = trusted_at / 86400;

ALTER TABLE players ADD bindings   TEXT    NOT NULL DEFAULT '{}'; -- JSON: keys by game and action
ALTER TABLE players ADD name_fixed INTEGER NOT NULL DEFAULT 0;    -- staff chose the name
ALTER TABLE players ADD invitation TEXT; -- the note of what made them a member, whatever the members file says

CREATE TABLE former_names (
    name   TEXT    NOT NULL UNIQUE COLLATE NOCASE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT;
CREATE INDEX former_names_by_player ON former_names (player);

-- Where a merged profile went, for what was still on its way to the database under the old id.
CREATE TABLE merges (
    old    INTEGER PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT;
CREATE INDEX merges_by_player ON merges (player);

CREATE TABLE invitations (
    code       TEXT    PRIMARY KEY,
    note       TEXT    NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
ALTER TABLE codes ADD admits INTEGER NOT NULL DEFAULT 0; -- an admin's code, which also makes its profile a member

ALTER TABLE bans ADD lapsed   INTEGER NOT NULL DEFAULT 0; -- the wall clock has passed its end
ALTER TABLE bans ADD by_admin INTEGER NOT NULL DEFAULT 1; -- and not by a moderator
ALTER TABLE audit ADD role    TEXT NOT NULL DEFAULT 'admin';
ALTER TABLE audit ADD subject TEXT; -- whose profile or run it was

-- A player has one row in a run, however many of its seats they came to own.
DELETE FROM results WHERE player IS NOT NULL AND seats > 1 AND EXISTS (
    SELECT 1 FROM results AS other WHERE other.run = results.run AND other.player = results.player AND other.id < results.id);
ALTER TABLE results ADD ended_day INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD against   INTEGER;                    -- the run that a challenge took on
ALTER TABLE results ADD custom    TEXT;                       -- the player's own board, as they gave it
ALTER TABLE results ADD counts    TEXT;                       -- JSON
ALTER TABLE results ADD hidden    INTEGER NOT NULL DEFAULT 0; -- by staff
ALTER TABLE results ADD private   INTEGER NOT NULL DEFAULT 0; -- a race at a private table
ALTER TABLE results ADD took_lead INTEGER NOT NULL DEFAULT 0;
UPDATE results SET ended_day = ended_at / 86400;
CREATE INDEX results_that_led ON results (id) WHERE took_lead;

CREATE TEMP TABLE old_boards AS SELECT * FROM boards;
DROP TABLE boards;
CREATE TABLE boards (
    id       INTEGER PRIMARY KEY,
    game     TEXT    NOT NULL,
    level    TEXT    NOT NULL,
    edition  INTEGER NOT NULL,
    seats    INTEGER NOT NULL,
    period   TEXT    NOT NULL, -- all, week or day
    start    INTEGER NOT NULL, -- the period's first day
    entrants INTEGER NOT NULL DEFAULT 0,
    UNIQUE (game, level, seats, period, start, edition)
) STRICT;
CREATE INDEX boards_by_period ON boards (period, start);
INSERT INTO boards SELECT id, game, level, 1, seats, period, start, entrants FROM old_boards;
DROP TABLE old_boards;

-- The maze ranks by its rank time alone, so its merits lose the score's bits. src/store/merit.rs has the layout.
UPDATE results SET merit = merit & ((1 << 62) | ((1 << 36) - 1)) WHERE game = 'maze';
DELETE FROM bests WHERE board IN (SELECT id FROM boards WHERE game = 'maze');
WITH ranked AS (
    SELECT * FROM results WHERE game = 'maze' AND unranked IS NULL AND entrant IS NOT NULL
    AND player NOT IN (SELECT player FROM bans WHERE player IS NOT NULL)
), filed AS (
    SELECT entrant, merit, run, level, 'day' AS period, coalesce(day, ended_day) AS start FROM ranked
    UNION ALL SELECT entrant, merit, run, level, 'week', ended_day - (ended_day + 3) % 7 FROM ranked WHERE day IS NULL
    UNION ALL SELECT entrant, merit, run, level, 'all', 0 FROM ranked WHERE day IS NULL
)
INSERT INTO bests SELECT entrant, id, merit, run FROM (
    SELECT entrant, id, merit, run, row_number() OVER (PARTITION BY id, entrant ORDER BY merit, run) AS place
    FROM filed JOIN boards USING (level, period, start) WHERE game = 'maze' AND seats = 1
) WHERE place = 1;

-- A run has one save, whoever shares it.
CREATE TEMP TABLE old_saves AS SELECT * FROM saves;
DROP TABLE saves;
CREATE TABLE saves (
    run        INTEGER PRIMARY KEY,
    slot       TEXT    NOT NULL, -- what it is found by
    game       TEXT    NOT NULL,
    level      TEXT    NOT NULL,
    seats      INTEGER NOT NULL,
    time_ms    INTEGER NOT NULL,
    progress   INTEGER NOT NULL,
    saved_at   INTEGER NOT NULL,
    expires_at INTEGER,
    lapsed     INTEGER NOT NULL DEFAULT 0, -- recorded as abandoned, and kept in case the clock is wrong
    snapshot   TEXT    NOT NULL, -- JSON
    log        BLOB    NOT NULL
) STRICT;
CREATE INDEX saves_expiring ON saves (expires_at) WHERE expires_at IS NOT NULL;
CREATE TABLE save_seats (
    run    INTEGER NOT NULL REFERENCES saves ON DELETE CASCADE,
    seat   INTEGER NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (run, seat),
    UNIQUE (player, run)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER save_left AFTER DELETE ON save_seats
BEGIN DELETE FROM saves WHERE run = old.run AND NOT EXISTS (SELECT 1 FROM save_seats WHERE run = old.run); END;
INSERT OR IGNORE INTO saves
    SELECT run, slot, game, level, json_array_length(party), time_ms, progress, saved_at, expires_at, 0, snapshot, log
    FROM old_saves ORDER BY saved_at DESC, time_ms DESC;
INSERT OR IGNORE INTO save_seats
    SELECT run, seat.key, seat.value FROM old_saves, json_each(party) AS seat
    WHERE seat.value IN (SELECT id FROM players) ORDER BY saved_at DESC;
INSERT OR IGNORE INTO save_seats SELECT run, 0, player FROM old_saves WHERE json_array_length(party) = 1;
DROP TABLE old_saves;

-- What its second playing must come to, and for how long it is kept when it is on no board.
ALTER TABLE replays ADD seat       INTEGER NOT NULL DEFAULT 0;
ALTER TABLE replays ADD outcome    TEXT    NOT NULL DEFAULT 'lost';
ALTER TABLE replays ADD score      INTEGER;
ALTER TABLE replays ADD kept_until INTEGER;
ALTER TABLE replays ADD wanted     INTEGER NOT NULL DEFAULT 1; -- it is to be filmed without being asked for
ALTER TABLE replays ADD flaw       TEXT;                       -- why it could not be filmed
UPDATE replays SET (outcome, score) = (SELECT outcome, score FROM results WHERE results.run = replays.run)
    WHERE run IN (SELECT run FROM results);
DROP INDEX replays_undeveloped;
CREATE INDEX replays_to_film ON replays (run) WHERE opening IS NOT NULL AND wanted AND flaw IS NULL;
CREATE INDEX replays_expiring ON replays (kept_until) WHERE kept_until IS NOT NULL;

-- These two follow from a player's results.
CREATE TABLE achievements (
    player    INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game      TEXT    NOT NULL,
    id        TEXT    NOT NULL,
    progress  INTEGER NOT NULL,
    earned_at INTEGER,
    PRIMARY KEY (player, game, id)
) STRICT, WITHOUT ROWID;
CREATE TABLE counts (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game   TEXT    NOT NULL,
    name   TEXT    NOT NULL,
    count  INTEGER NOT NULL,
    PRIMARY KEY (player, game, name)
) STRICT, WITHOUT ROWID;

-- Somebody's run that passed or challenged one of the player's. A later one on the same topic takes its place.
CREATE TABLE news (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    topic  TEXT    NOT NULL,
    run    INTEGER NOT NULL,
    own    INTEGER NOT NULL,
    times  INTEGER NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (player, topic)
) STRICT, WITHOUT ROWID;

-- Those whose trophies are given, by first day.
CREATE TABLE seasons (month INTEGER PRIMARY KEY, ended_at INTEGER NOT NULL) STRICT;
CREATE TABLE trophies (
    month  INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    place  INTEGER NOT NULL,
    PRIMARY KEY (player, month)
) STRICT, WITHOUT ROWID;

-- The open dailies that a key attempted in a profile that it has left. The key is kept only as a salted hash.
CREATE TABLE spent_dailies (
    key  BLOB    NOT NULL,
    game TEXT    NOT NULL,
    day  INTEGER NOT NULL,
    PRIMARY KEY (key, game, day)
) STRICT, WITHOUT ROWID;
