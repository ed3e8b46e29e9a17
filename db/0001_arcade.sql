-- Times are seconds since 1970, and days are UTC days since then.

CREATE TABLE arcade (
    id           INTEGER PRIMARY KEY CHECK (id = 1),
    daily_secret BLOB    NOT NULL,           -- each daily's seed is derived from it
    last_run     INTEGER NOT NULL DEFAULT 0, -- so that a deleted run's id is never used again
    locked       INTEGER NOT NULL DEFAULT 0,
    replay_bytes INTEGER NOT NULL DEFAULT 0
) STRICT;
INSERT INTO arcade (id, daily_secret) VALUES (1, randomblob(32));

CREATE TABLE players (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    name       TEXT    NOT NULL UNIQUE COLLATE NOCASE,
    settings   TEXT    NOT NULL DEFAULT '{}', -- JSON
    habits     TEXT    NOT NULL DEFAULT '{}', -- JSON: last levels, views
    created_at INTEGER NOT NULL,
    seen_at    INTEGER NOT NULL,
    played     INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX players_unplayed ON players (seen_at) WHERE NOT played;

CREATE TABLE keys (
    fingerprint TEXT    PRIMARY KEY,
    player      INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    added_at    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX keys_by_player ON keys (player);

-- One row for each seat of a run. A guest's row has a visit instead of a player, and lasts a day.
CREATE TABLE results (
    id       INTEGER PRIMARY KEY,
    run      INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    seats    INTEGER NOT NULL,
    player   INTEGER REFERENCES players ON DELETE CASCADE,
    visit    INTEGER,
    entrant  INTEGER,          -- who it ranks for: the player, or a negative number for a team
    game     TEXT    NOT NULL,
    level    TEXT    NOT NULL,
    mode     TEXT    NOT NULL,
    day      INTEGER,          -- of the daily whose board this was
    seed     TEXT    NOT NULL, -- 64 bits without a sign
    edition  INTEGER NOT NULL, -- of the rules
    outcome  TEXT    NOT NULL,
    unranked TEXT,             -- why; NULL if it ranks
    score    INTEGER,
    time_ms  INTEGER NOT NULL,
    merit    INTEGER NOT NULL, -- boards sort by it, lowest first
    paused   INTEGER NOT NULL,
    place    INTEGER,          -- in a race
    metrics  TEXT    NOT NULL, -- JSON
    ended_at INTEGER NOT NULL,
    UNIQUE (run, seat)
) STRICT;
CREATE INDEX results_by_player ON results (player) WHERE player IS NOT NULL;
CREATE INDEX results_by_team ON results (entrant) WHERE entrant < 0;
CREATE INDEX results_by_visit ON results (visit) WHERE visit IS NOT NULL;
CREATE INDEX results_of_dailies ON results (player, day, game) WHERE mode = 'daily';

CREATE TABLE boards (
    id       INTEGER PRIMARY KEY,
    game     TEXT    NOT NULL,
    level    TEXT    NOT NULL,
    seats    INTEGER NOT NULL,
    period   TEXT    NOT NULL, -- all, week or day
    start    INTEGER NOT NULL, -- the period's first day
    entrants INTEGER NOT NULL DEFAULT 0,
    UNIQUE (game, level, seats, period, start)
) STRICT;

-- Each entrant's best on each board. All of it follows from results and bans.
CREATE TABLE bests (
    entrant INTEGER NOT NULL,
    board   INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    merit   INTEGER NOT NULL,
    run     INTEGER NOT NULL,
    -- The merit rounded down: to a quarter of a second, or where there is a score, to 16 points.
    rung    INTEGER AS (iif(merit >> 36 = 0, merit >> 8 << 8, merit >> 40 << 40)),
    PRIMARY KEY (entrant, board)
) STRICT, WITHOUT ROWID;
CREATE INDEX bests_in_order ON bests (board, merit, run);
CREATE INDEX bests_by_run ON bests (run);

-- How many bests stand on each rung of a board, so that a rank is a short sum and not a long count.
CREATE TABLE rungs (
    board    INTEGER NOT NULL REFERENCES boards ON DELETE CASCADE,
    rung     INTEGER NOT NULL,
    entrants INTEGER NOT NULL,
    PRIMARY KEY (board, rung)
) STRICT, WITHOUT ROWID;
CREATE TRIGGER best_added AFTER INSERT ON bests
BEGIN
    UPDATE boards SET entrants = entrants + 1 WHERE id = new.board;
    INSERT INTO rungs VALUES (new.board, new.rung, 1) ON CONFLICT DO UPDATE SET entrants = entrants + 1;
END;
CREATE TRIGGER best_improved AFTER UPDATE OF merit ON bests
BEGIN
    UPDATE rungs SET entrants = entrants - 1 WHERE board = old.board AND rung = old.rung;
    INSERT INTO rungs VALUES (new.board, new.rung, 1) ON CONFLICT DO UPDATE SET entrants = entrants + 1;
END;
CREATE TRIGGER best_removed AFTER DELETE ON bests
BEGIN
    UPDATE boards SET entrants = entrants - 1 WHERE id = old.board;
    UPDATE rungs SET entrants = entrants - 1 WHERE board = old.board AND rung = old.rung;
END;

CREATE TABLE saves (
    player     INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    slot       TEXT    NOT NULL,
    run        INTEGER NOT NULL,
    game       TEXT    NOT NULL,
    level      TEXT    NOT NULL,
    time_ms    INTEGER NOT NULL,
    progress   INTEGER NOT NULL,
    saved_at   INTEGER NOT NULL,
    expires_at INTEGER,
    party      TEXT    NOT NULL, -- JSON: each seat's player, or null for a guest
    snapshot   TEXT    NOT NULL, -- JSON
    log        BLOB    NOT NULL,
    UNIQUE (player, slot)
) STRICT;
CREATE INDEX saves_by_run ON saves (run);
CREATE INDEX saves_expiring ON saves (expires_at) WHERE expires_at IS NOT NULL;

-- A replay starts as the opening board and the input log. Its film then takes the opening's place.
CREATE TABLE replays (
    run       INTEGER PRIMARY KEY,
    length_ms INTEGER NOT NULL,
    bytes     INTEGER NOT NULL,
    opening   TEXT,
    log       BLOB    NOT NULL,
    film      BLOB
) STRICT;
CREATE INDEX replays_undeveloped ON replays (run) WHERE opening IS NOT NULL;
CREATE TRIGGER replay_added AFTER INSERT ON replays
BEGIN UPDATE arcade SET replay_bytes = replay_bytes + new.bytes; END;
CREATE TRIGGER replay_developed AFTER UPDATE OF bytes ON replays
BEGIN UPDATE arcade SET replay_bytes = replay_bytes + new.bytes - old.bytes; END;
CREATE TRIGGER replay_removed AFTER DELETE ON replays
BEGIN UPDATE arcade SET replay_bytes = replay_bytes - old.bytes; END;

-- A code joins a key to a profile, or a guest's visit to one.
CREATE TABLE codes (
    code       TEXT    PRIMARY KEY,
    player     INTEGER UNIQUE REFERENCES players ON DELETE CASCADE,
    visit      INTEGER UNIQUE,
    expires_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE bans (
    player  INTEGER UNIQUE REFERENCES players ON DELETE CASCADE,
    network TEXT    UNIQUE,
    along   INTEGER REFERENCES players ON DELETE SET NULL, -- the player whose address this was
    reason  TEXT    NOT NULL,
    at      INTEGER NOT NULL,
    until   INTEGER
) STRICT;
CREATE INDEX bans_along ON bans (along);

CREATE TABLE audit (
    id     INTEGER PRIMARY KEY,
    at     INTEGER NOT NULL,
    admin  TEXT    NOT NULL,
    key    TEXT    NOT NULL,
    action TEXT    NOT NULL
) STRICT;
CREATE INDEX audit_by_time ON audit (at);
