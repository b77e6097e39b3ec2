-- The meters' levels are pushed to the links, and a report holds the meters' locks for less time.

SET LOCAL search_path = floor_books;

-- Any role may NOTIFY, so each announcement carries a password that is used once. Links are told its hash beforehand,
-- by `answer` and by the announcement before. Notifications arrive in the order of their commits, so a copy of the
-- password always comes too late.
-- It is unlogged, so that announcing waits for no disk. A crash empties it, and every link then listens again.
CREATE UNLOGGED TABLE last_announcement (
    only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    at timestamptz NOT NULL DEFAULT 'epoch',
    levels jsonb NOT NULL DEFAULT '{}',
    password text,
    next_password text NOT NULL DEFAULT gen_random_uuid()
);

CREATE FUNCTION hash_of(password text) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT encode(sha256(convert_to(password, 'UTF8')), 'hex')
$$;

CREATE FUNCTION floor.listen(identity_ text) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = floor_books, pg_temp AS $$
BEGIN
    PERFORM own_journal(identity_);
    INSERT INTO last_announcement DEFAULT VALUES ON CONFLICT DO NOTHING;
    LISTEN croupier_meters;
END $$;

-- `entry` rises with each move of its meter, so a link can tell the later of two levels.
CREATE VIEW latest_entries AS
SELECT m.id AS meter, l.id AS entry, l.level
FROM meters m, LATERAL (SELECT id, level FROM ledger WHERE meter = m.id ORDER BY id DESC LIMIT 1) l;

-- Sends these meters' levels to every listener, if they have moved. Returns 0, or the seconds after which to try again.
-- A link calls it after `report` has committed. PostgreSQL lets only one transaction that notifies commit at a time,
-- which would otherwise make every report wait for every other's write to the disk.
CREATE FUNCTION floor.announce(identity_ text, seeds jsonb) RETURNS double precision
LANGUAGE plpgsql SECURITY DEFINER SET search_path = floor_books, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    -- Each announcement wakes every link, so a busy floor gathers many moves into one.
    seconds_apart CONSTANT double precision := 0.05;
    previous record;
    seconds_since double precision;
    latest jsonb;
BEGIN
    PERFORM own_journal(identity_);
    SELECT at, levels INTO previous FROM last_announcement;
    IF NOT FOUND THEN  -- nobody listens
        RETURN 0;
    END IF;
    SELECT coalesce(jsonb_object_agg(meter, jsonb_build_array(entry, level)), '{}') INTO latest
    FROM jsonb_array_elements(seeds) AS seed JOIN latest_entries ON meter = seed->>'meter';
    IF previous.levels || latest = previous.levels THEN
        RETURN 0;
    END IF;
    seconds_since := abs(extract(epoch FROM clock_timestamp() - previous.at));  -- the clock may have been set back
    IF seconds_since < seconds_apart THEN
        RETURN seconds_apart - seconds_since;
    END IF;
    -- A listener that has hung keeps the server's queue from being cleared, and NOTIFY fails once that is full.
    IF pg_notification_queue_usage() > 0.5 THEN
        RETURN 0;
    END IF;
    PERFORM FROM last_announcement WHERE at = previous.at FOR UPDATE SKIP LOCKED;
    IF NOT FOUND THEN  -- another link is announcing
        RETURN seconds_apart;
    END IF;
    UPDATE last_announcement
    SET at = clock_timestamp(), levels = levels || latest, password = next_password, next_password = DEFAULT;
    PERFORM pg_notify('croupier_meters', jsonb_build_object(
        'password', password, 'next_hash', hash_of(next_password), 'levels', latest
    )::text) FROM last_announcement;
    SET LOCAL synchronous_commit = off;
    RETURN 0;
END $$;

-- As in step 05, with what a link needs to follow the announcements from here on.
CREATE OR REPLACE FUNCTION floor.answer(identity_ text, status jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE SECURITY DEFINER
SET search_path = floor_books, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    book journals := own_journal(identity_);
    answer jsonb;
BEGIN
    SELECT jsonb_build_object(
        'serial', book.serial,
        'levels', coalesce(jsonb_object_agg(seed->>'name', level), '{}'),
        'entries', coalesce(jsonb_object_agg(meter, entry), '{}'),
        'next_hash', (SELECT hash_of(next_password) FROM last_announcement),
        'prices', (
            SELECT coalesce(jsonb_object_agg(pending, cents), '{}')
            FROM jsonb_array_elements_text(status->'pending') AS pending, LATERAL (
                SELECT jsonb_agg(-cents ORDER BY id) AS cents FROM ledger
                WHERE journal = book.id AND serial = pending::bigint AND kind = 'award'
            ) AS awards WHERE cents IS NOT NULL
        ),
        'ticket', (SELECT to_jsonb(claims) FROM claims WHERE journal = book.id AND claim = (status->'claim')::bigint)
    ) INTO answer
    FROM jsonb_array_elements(status->'seeds') AS seed JOIN latest_entries ON meter = seed->>'meter';
    RETURN answer;
END $$;

-- As in step 07. In PL/pgSQL its plan is kept from one transaction to the next.
CREATE OR REPLACE FUNCTION open_shift(journal_ integer) RETURNS bigint LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT id FROM shifts WHERE journal = journal_ AND closed_at IS NULL);
END $$;

-- As in step 02, but one statement enters all the contributions. The caller has locked every meter in `names`.
CREATE OR REPLACE FUNCTION move_meters(journal_ integer, names jsonb, moves jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    step record;
    award bigint;
BEGIN
    IF (moves->'replaces')::bigint > 0 THEN
        FOR step IN
            SELECT meter, sum(cents)::bigint AS cents FROM ledger
            WHERE journal = journal_ AND serial = (moves->'replaces')::bigint GROUP BY meter ORDER BY meter
        LOOP
            -- With no serial, since a later reversal must not undo this one.
            PERFORM enter(step.meter, 'reversal', -step.cents, journal_, moves - 'serial');
            PERFORM top_up(step.meter, journal_, moves - 'serial');
        END LOOP;
    END IF;
    IF (moves->'contributions') - ARRAY(SELECT jsonb_object_keys(names)) <> '{}' THEN
        RAISE 'the table moved a meter that its rules never named. Run `croupier audit verify` on it.';
    END IF;
    INSERT INTO ledger (meter, kind, cents, level, journal, serial, round, note)
    SELECT meter, 'contribution', cents, (SELECT level FROM levels WHERE id = meter) + cents,
        journal_, (moves->'serial')::bigint, (moves->'round')::bigint, ''
    FROM (
        SELECT names->>key AS meter, sum(value::bigint) AS cents FROM jsonb_each(moves->'contributions') GROUP BY 1
    ) AS given WHERE cents <> 0;
    FOR step IN SELECT names->>(hit->>'meter') AS meter, hit FROM jsonb_array_elements(moves->'hits') AS hit LOOP
        SELECT div(level * (step.hit->'numerator')::numeric, (step.hit->'denominator')::numeric) INTO award
        FROM levels WHERE id = step.meter;
        PERFORM enter(step.meter, 'award', -award, journal_, moves, 'seat ' || (step.hit->>'seat'));
        PERFORM top_up(step.meter, journal_, moves);
    END LOOP;
END $$;

-- A table whose journal has lost a hit's price asks for it again, and then reports it as a late award. The floor may
-- have counted it already, with its round or as an earlier late award.
CREATE FUNCTION has_award(journal_ integer, item jsonb) RETURNS boolean LANGUAGE sql STABLE AS $$
    SELECT EXISTS (
        SELECT FROM bets
        WHERE journal = journal_ AND round = (item->'round')::bigint AND seat = (item->'seat')::integer
            AND bet = item->>'bet' AND NOT was_pending
    ) OR EXISTS (
        SELECT FROM amendments
        WHERE journal = journal_ AND round = (item->'round')::bigint AND seat = (item->'seat')::integer
            AND bet = item->>'bet' AND kind = 'award'
    )
$$;

-- Counts a batch and moves the cursor, or does neither. It takes the place of steps 07 and 09's two functions.
-- Tables queue for the shared meters until the commit, so those are locked and moved last: the order of locks is now
-- the table, its tickets, its meters. The plans do not depend on the values, and making them afresh cost a third more.
CREATE OR REPLACE FUNCTION floor.report(identity_ text, batch jsonb) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = floor_books, pg_temp SET plan_cache_mode = force_generic_plan AS $$
DECLARE
    book journals := own_journal(identity_);
    status jsonb := batch->'status';
    item jsonb;
    at timestamptz;
    all_moves jsonb[] := '{}';  -- each with the meters' names as they were at its place in the journal
BEGIN
    UPDATE tables SET game = status->>'game', state = status->>'state', round = (status->'round')::bigint,
        open_alarms = ARRAY(SELECT jsonb_array_elements_text(status->'alarms')), calls = status->'calls',
        last_contact = now()
    WHERE id = book.table_id;
    book := own_journal(identity_);  -- again, now that the table is locked
    IF book.head IS DISTINCT FROM batch->'after'->>'head' THEN
        RAISE serialization_failure USING MESSAGE = 'the batch does not follow the cursor';
    END IF;
    IF EXISTS (
        SELECT FROM jsonb_to_recordset(status->'seeds') AS wanted (meter text, cents bigint)
        WHERE cents IS DISTINCT FROM (SELECT seed FROM meters WHERE id = meter)
    ) THEN
        PERFORM open_meters(status->'seeds');
        PERFORM require_seeds(status->'seeds');
    END IF;
    IF batch->'items' @> '[{"is": "ticket"}]' THEN
        PERFORM lock_for(batch->'items', '{}');
    END IF;
    FOR item IN SELECT jsonb_array_elements(batch->'items') LOOP
        at := now() - (item->'age')::bigint * interval '1 millisecond';
        CASE item->>'is'
        WHEN 'round' THEN
            PERFORM add_round(book, at, item);
            PERFORM add_to_shift(book.id, item);
        WHEN 'amendment' THEN
            CONTINUE WHEN item->>'kind' = 'award' AND has_award(book.id, item);
            PERFORM amend(book, at, item);
            PERFORM add_to_shift(book.id, item);
        WHEN 'alarm' THEN
            INSERT INTO alarms VALUES (book.id, (item->'round')::bigint, at, item->>'code', item->>'detail');
        WHEN 'meters' THEN
            PERFORM open_meters(item->'seeds');
            book.meters := book.meters || names_of(item->'seeds');
        WHEN 'moves' THEN
            all_moves := all_moves || (item || jsonb_build_object('names', book.meters));
            book.serial := item->'serial';
        WHEN 'ticket' THEN
            PERFORM move_ticket(book.id, item);
        ELSE
            PERFORM take_pit_item(book.id, at, item);
        END CASE;
    END LOOP;
    UPDATE journals SET round = (batch->'cursor'->'round')::bigint, head = batch->'cursor'->>'head', serial = book.serial,
        meters = book.meters, is_behind = (batch->'more')::boolean
    WHERE id = book.id;
    IF all_moves <> '{}' THEN
        PERFORM FROM meters
        WHERE id = ANY (ARRAY(SELECT value FROM unnest(all_moves) AS moves, jsonb_each_text(moves->'names')))
        ORDER BY id FOR NO KEY UPDATE;
        FOREACH item IN ARRAY all_moves LOOP
            PERFORM move_meters(book.id, item->'names', item);
        END LOOP;
    END IF;
END $$;
DROP FUNCTION count_batch;
