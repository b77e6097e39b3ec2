-- The floor's books, which only their owner can read. Everyone else uses the functions and views of `floor`.
-- A step that has been released is never edited: a change is a new file, and keeps older links working.

CREATE SCHEMA floor;
CREATE SCHEMA floor_books;
GRANT USAGE ON SCHEMA floor TO PUBLIC;
SET LOCAL search_path = floor_books;

CREATE TABLE stamp (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    version integer NOT NULL,
    kind text CHECK (kind IN ('live', 'simulated'))
);
INSERT INTO stamp (version) VALUES (0);

CREATE FUNCTION floor.version() RETURNS integer
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = floor_books, pg_temp
AS 'SELECT version FROM stamp';

CREATE TABLE tables (
    id text PRIMARY KEY,
    login name UNIQUE,  -- null for a table whose owner could make it no role
    may_begin_again boolean NOT NULL DEFAULT false,
    game text,
    state text,
    round bigint,
    open_alarms text[] NOT NULL DEFAULT '{}',
    last_contact timestamptz
);

CREATE TABLE journals (
    id integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    identity text NOT NULL UNIQUE,
    origin text NOT NULL,  -- the hash of its first record, which tells a journal that has lost its key
    table_id text NOT NULL REFERENCES tables,
    round bigint NOT NULL DEFAULT 0,
    head text NOT NULL DEFAULT '',  -- the cursor: every record up to this one, of that round, has been counted
    serial bigint NOT NULL DEFAULT 0,  -- of its last moves of the meters
    meters jsonb NOT NULL DEFAULT '{}',  -- its own name for a meter, and the floor's
    is_behind boolean NOT NULL DEFAULT false,  -- its last batch was not all
    joined_at timestamptz NOT NULL DEFAULT now(),
    retired_at timestamptz
);

CREATE TABLE rounds (
    journal integer REFERENCES journals,
    round bigint,
    table_id text NOT NULL,
    ended_at timestamptz NOT NULL,
    game text NOT NULL,
    result jsonb,
    void_reason text NOT NULL,
    PRIMARY KEY (journal, round)
);
CREATE INDEX ON rounds (table_id, ended_at);

CREATE TABLE bets (
    journal integer,
    round bigint,
    position integer,
    seat integer NOT NULL,
    bet text NOT NULL,
    stake bigint,
    net bigint,
    PRIMARY KEY (journal, round, position)
);

CREATE TABLE amendments (
    journal integer NOT NULL REFERENCES journals,
    round bigint NOT NULL,
    at timestamptz NOT NULL,
    seat integer NOT NULL,
    bet text NOT NULL,
    kind text NOT NULL,
    cents bigint NOT NULL,
    reason text NOT NULL,
    made_by text NOT NULL
);

-- Running totals, so that the pit never adds up a day's bets.
CREATE TABLE days (
    table_id text REFERENCES tables,
    day date,
    rounds bigint NOT NULL,
    voids bigint NOT NULL,
    handle bigint NOT NULL,
    win bigint NOT NULL,
    PRIMARY KEY (table_id, day)
);

CREATE TABLE alarms (
    journal integer NOT NULL REFERENCES journals,
    round bigint,
    at timestamptz NOT NULL,
    code text NOT NULL,
    detail text NOT NULL
);

CREATE TABLE meters (
    id text PRIMARY KEY,  -- the game and the meter's name: baccarat/star
    seed bigint NOT NULL CHECK (seed >= 0)
);

CREATE TABLE ledger (
    id bigint GENERATED ALWAYS AS IDENTITY,
    at timestamptz NOT NULL DEFAULT clock_timestamp(),
    meter text NOT NULL REFERENCES meters,
    kind text NOT NULL CHECK (kind IN ('seed', 'contribution', 'award', 'top-up', 'reversal', 'adjustment')),
    cents bigint NOT NULL,
    level bigint NOT NULL,  -- after this entry
    journal integer,
    serial bigint,
    round bigint,
    note text NOT NULL,
    PRIMARY KEY (meter, id),
    CHECK (kind <> 'contribution' OR cents >= 0),
    CHECK (kind <> 'award' OR (cents <= 0 AND level >= 0))
);
CREATE INDEX ON ledger (journal, serial);

-- A meter's level is its last entry's. One row that every table updated would leave more dead versions
-- than PostgreSQL can clear while tables queue for it, and each update would be slower than the last.
CREATE VIEW levels AS
SELECT m.id, m.seed, coalesce((SELECT level FROM ledger WHERE meter = m.id ORDER BY id DESC LIMIT 1), 0) AS level
FROM meters m;

CREATE TABLE tickets (
    number text PRIMARY KEY,
    cents bigint NOT NULL CHECK (cents > 0),
    issuer integer REFERENCES journals,  -- null if its redemption was reported first, as to a restored database
    issued_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL,
    state text NOT NULL DEFAULT 'open' CHECK (state IN ('open', 'held', 'redeemed', 'expired')),
    taker integer REFERENCES journals,  -- the cabinet that holds it or redeemed it
    claim bigint,
    cashier text,
    taken_at timestamptz
);

CREATE TABLE claims (
    journal integer REFERENCES journals,
    claim bigint,
    cents bigint NOT NULL,  -- 0 is a refusal
    why text NOT NULL,
    PRIMARY KEY (journal, claim)
);
