-- Shifts and their books, wrong pays, and ratings. See docs/floor.md.

SET LOCAL search_path = floor_books;

CREATE TABLE shifts (
    id bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    journal integer NOT NULL REFERENCES journals,
    opened_at timestamptz NOT NULL,
    closed_at timestamptz,
    rounds bigint NOT NULL DEFAULT 0,
    unvalued_bets bigint NOT NULL DEFAULT 0,
    win bigint NOT NULL DEFAULT 0,  -- without meters' awards
    awards bigint NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX ON shifts (journal) WHERE closed_at IS NULL;

CREATE TABLE book_entries (
    shift bigint REFERENCES shifts,
    number integer,
    at timestamptz NOT NULL,
    kind text NOT NULL,
    cents bigint NOT NULL,
    slip text NOT NULL,
    made_by text NOT NULL,
    reverses integer,
    PRIMARY KEY (shift, number)
);

CREATE TABLE wrong_pays (
    journal integer NOT NULL REFERENCES journals,
    round bigint NOT NULL,
    shift bigint REFERENCES shifts,
    at timestamptz NOT NULL,
    dealer text NOT NULL,
    seat integer NOT NULL,
    bet text NOT NULL,
    checked text NOT NULL,
    overpaid bigint NOT NULL
);
CREATE INDEX ON wrong_pays (shift);

CREATE TABLE rated_seats (
    journal integer REFERENCES journals,
    round bigint,
    seat integer,
    player text NOT NULL,
    theoretical numeric NOT NULL,  -- in cents, and not yet rounded
    PRIMARY KEY (journal, round, seat)
);
CREATE INDEX ON rated_seats (player);

-- Null if no shift is open, or if it was opened before this step.
CREATE FUNCTION open_shift(journal_ integer) RETURNS bigint LANGUAGE sql STABLE AS $$
    SELECT id FROM shifts WHERE journal = journal_ AND closed_at IS NULL
$$;

-- A correction counts in the shift in which it is made, since that shift's tray pays it.
CREATE FUNCTION add_to_shift(journal_ integer, item jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    shift_ bigint := open_shift(journal_);
    by_cage bigint := coalesce(item->'awards', item->'by_cage', '0');
BEGIN
    IF shift_ IS NULL OR item->'result' = 'null' THEN
        RETURN;
    ELSIF item->>'is' = 'amendment' THEN
        UPDATE shifts SET win = win - (item->'cents')::bigint + by_cage, awards = awards + by_cage WHERE id = shift_;
    ELSE
        UPDATE shifts SET rounds = rounds + 1, unvalued_bets = unvalued_bets + b.unvalued,
            win = win - b.net + by_cage, awards = awards + by_cage
        FROM (
            SELECT count(*) FILTER (WHERE stake IS NULL) AS unvalued, coalesce(sum(net), 0) AS net
            FROM bets WHERE journal = journal_ AND round = (item->'round')::bigint
        ) b WHERE id = shift_;
    END IF;
END $$;

CREATE FUNCTION take_pit_item(journal_ integer, at_ timestamptz, item jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    shift_ bigint := open_shift(journal_);
BEGIN
    CASE item->>'is'
    WHEN 'shift' THEN
        UPDATE shifts SET closed_at = at_ WHERE id = shift_;
        INSERT INTO shifts (journal, opened_at) SELECT journal_, at_ WHERE (item->'open')::boolean;
    WHEN 'entry' THEN
        INSERT INTO book_entries
        SELECT shift_, (item->'number')::integer, at_, item->>'kind', (item->'cents')::bigint, item->>'slip',
            item->>'user', nullif((item->'reverses')::integer, 0)
        WHERE shift_ IS NOT NULL;
    WHEN 'mistakes' THEN
        INSERT INTO wrong_pays
        SELECT journal_, (item->'round')::bigint, shift_, at_, item->>'dealer',
            (spot->>0)::integer, spot->>1, spot->>2, (spot->>3)::bigint
        FROM jsonb_array_elements(item->'spots') AS spot;
    WHEN 'rated' THEN
        INSERT INTO rated_seats
        SELECT journal_, (item->'round')::bigint, (seat->>0)::integer, seat->>1, (seat->>2)::numeric
        FROM jsonb_array_elements(item->'seats') AS seat;
    END CASE;
END $$;

-- As in step 05, with the new kinds of item.
CREATE OR REPLACE FUNCTION floor.report(identity_ text, batch jsonb) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = floor_books, pg_temp AS $$
DECLARE
    book journals := own_journal(identity_);
    status jsonb := batch->'status';
    item jsonb;
    at timestamptz;
BEGIN
    UPDATE tables SET game = status->>'game', state = status->>'state', round = (status->'round')::bigint,
        open_alarms = ARRAY(SELECT jsonb_array_elements_text(status->'alarms')), last_contact = now()
    WHERE id = book.table_id;
    book := own_journal(identity_);  -- again, now that the table is locked
    IF book.head IS DISTINCT FROM batch->'after'->>'head' THEN
        RAISE serialization_failure USING MESSAGE = 'the batch does not follow the cursor';
    END IF;
    PERFORM open_meters(status->'seeds');
    PERFORM require_seeds(status->'seeds');
    PERFORM lock_for(batch->'items', book.meters || names_of(status->'seeds'));
    FOR item IN SELECT jsonb_array_elements(batch->'items') LOOP
        at := now() - (item->'age')::bigint * interval '1 millisecond';
        CASE item->>'is'
        WHEN 'round' THEN
            PERFORM add_round(book, at, item);
        WHEN 'amendment' THEN
            PERFORM amend(book, at, item);
        WHEN 'alarm' THEN
            INSERT INTO alarms VALUES (book.id, (item->'round')::bigint, at, item->>'code', item->>'detail');
        WHEN 'meters' THEN
            PERFORM open_meters(item->'seeds');
            book.meters := book.meters || names_of(item->'seeds');
        WHEN 'moves' THEN
            PERFORM move_meters(book.id, book.meters, item);
            book.serial := item->'serial';
        WHEN 'ticket' THEN
            PERFORM move_ticket(book.id, item);
        ELSE
            PERFORM take_pit_item(book.id, at, item);
        END CASE;
        IF item->>'is' IN ('round', 'amendment') THEN
            PERFORM add_to_shift(book.id, item);
        END IF;
    END LOOP;
    UPDATE journals SET round = (batch->'cursor'->'round')::bigint, head = batch->'cursor'->>'head', serial = book.serial,
        meters = book.meters, is_behind = (batch->'more')::boolean
    WHERE id = book.id;
END $$;

CREATE VIEW floor.shifts AS
SELECT j.table_id, s.journal, s.id AS shift, s.opened_at, s.closed_at, s.rounds, s.unvalued_bets,
    e.opener * 0.01 AS opener, e.fills * 0.01 AS fills, e.credits * 0.01 AS credits, e.bought * 0.01 AS "drop",
    s.win * 0.01 AS win, s.awards * 0.01 AS awards, x.expected * 0.01 AS expected, e.closer * 0.01 AS closer,
    (e.closer - x.expected) * 0.01 AS variance,
    (SELECT coalesce(sum(overpaid), 0) FROM wrong_pays WHERE shift = s.id) * 0.01 AS wrong_pays,
    s.win::numeric / nullif(e.bought, 0) AS hold
FROM shifts s JOIN journals j ON j.id = s.journal, LATERAL (
    SELECT sum(cents) FILTER (WHERE kind = 'float') AS opener, sum(cents) FILTER (WHERE kind = 'count') AS closer,
        coalesce(sum(cents) FILTER (WHERE kind = 'fill'), 0) AS fills,
        coalesce(sum(cents) FILTER (WHERE kind = 'credit'), 0) AS credits,
        coalesce(sum(cents) FILTER (WHERE kind = 'buy-in'), 0) AS bought
    FROM book_entries b
    WHERE shift = s.id AND reverses IS NULL
        AND NOT EXISTS (SELECT FROM book_entries r WHERE r.shift = b.shift AND r.reverses = b.number)
) e, LATERAL (SELECT e.opener + e.fills - e.credits - e.bought + s.win AS expected) x;

CREATE VIEW floor.book_entries AS
SELECT j.table_id, b.shift, b.number AS entry, b.at, b.kind, b.cents * 0.01 AS amount, b.slip, b.made_by, b.reverses
FROM book_entries b JOIN shifts s ON s.id = b.shift JOIN journals j ON j.id = s.journal;

CREATE VIEW floor.wrong_pays AS
SELECT j.table_id, w.journal, w.round, w.shift, w.at, w.dealer, w.seat, w.bet, w.checked, w.overpaid * 0.01 AS overpaid
FROM wrong_pays w JOIN journals j ON j.id = w.journal;

CREATE VIEW player_rounds AS
SELECT p.player, r.table_id, journal, round, r.ended_at, sum(b.handle) AS handle, sum(b.win) AS win,
    sum(p.theoretical) AS theoretical
FROM rated_seats p JOIN rounds r USING (journal, round), LATERAL (
    SELECT coalesce(sum(stake), 0) AS handle, coalesce(-sum(net), 0) AS win FROM bets
    WHERE bets.journal = p.journal AND bets.round = p.round AND bets.seat = p.seat
) b
GROUP BY p.player, r.table_id, journal, round, r.ended_at;

CREATE VIEW floor.rated_rounds AS
SELECT player, table_id, journal, round, ended_at, handle * 0.01 AS handle, win * 0.01 AS win,
    theoretical * 0.01 AS theoretical
FROM player_rounds;

CREATE VIEW floor.ratings AS
SELECT player, count(*) AS rounds, count(DISTINCT table_id) AS tables, max(ended_at) AS last_played,
    sum(handle) * 0.01 AS handle, round(avg(handle)) * 0.01 AS average_bet, sum(win) * 0.01 AS win,
    round(sum(theoretical)) * 0.01 AS theoretical
FROM player_rounds GROUP BY player;
