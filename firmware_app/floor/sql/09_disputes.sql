-- What the pit's pages need: what calls for staff, a round's cards and rulings, the theoretical win, and a ticket's
-- state. See docs/pit.md. A link of an earlier release sends none of it, so each is null or empty for its rounds.

SET LOCAL search_path = floor_books;

ALTER TABLE tables ADD calls jsonb;
ALTER TABLE journals ADD dealer text;  -- as of its cursor
ALTER TABLE rounds ADD hands text[], ADD dealer text, ADD theoretical numeric;  -- in cents, and not yet rounded
ALTER TABLE bets ADD verdict text, ADD multiple text, ADD was_pending boolean;

CREATE INDEX ON amendments (journal, round);
CREATE INDEX ON alarms (journal, round);
CREATE INDEX ON alarms (at) WHERE code = 'ticket-conflict';
CREATE INDEX ON wrong_pays (journal, round);
CREATE INDEX ON shifts (journal, id);

-- Running totals, so that a day's chart never adds up its bets. Every zone's day starts on a quarter hour.
CREATE TABLE quarter_hours (
    day date,
    table_id text REFERENCES tables,
    starts_at timestamptz,
    rounds bigint NOT NULL,
    handle bigint NOT NULL,
    win bigint NOT NULL,
    theoretical numeric NOT NULL,
    handle_without_edge bigint NOT NULL,
    PRIMARY KEY (day, table_id, starts_at)
);

CREATE FUNCTION quarter_hour(at timestamptz) RETURNS timestamptz LANGUAGE sql IMMUTABLE AS $$
    SELECT date_bin('15 minutes', at, timestamptz '2000-01-01 00:00Z')
$$;

-- Step 04 left a correction of a missed bet out of the bets, so they did not add up to the days.
INSERT INTO bets (journal, round, position, seat, bet, net)
SELECT a.journal, a.round,
    (SELECT count(*) FROM bets b WHERE (b.journal, b.round) = (a.journal, a.round))
        + row_number() OVER (PARTITION BY a.journal, a.round ORDER BY a.seat, a.bet),
    a.seat, a.bet, sum(a.cents)
FROM amendments a JOIN rounds r ON (r.journal, r.round) = (a.journal, a.round)
WHERE NOT EXISTS (SELECT FROM bets b WHERE (b.journal, b.round, b.seat, b.bet) = (a.journal, a.round, a.seat, a.bet))
GROUP BY a.journal, a.round, a.seat, a.bet;

INSERT INTO quarter_hours
SELECT gaming_day(r.ended_at, t.time_zone, t.gaming_day_starts), r.table_id, quarter_hour(r.ended_at),
    count(*), sum(b.handle), sum(b.win), 0, sum(b.handle)
FROM rounds r JOIN tables t ON t.id = r.table_id, LATERAL (
    SELECT coalesce(sum(stake), 0) AS handle, coalesce(-sum(net), 0) AS win FROM bets
    WHERE journal = r.journal AND round = r.round
) b
WHERE r.result IS NOT NULL GROUP BY 1, 2, 3;

CREATE FUNCTION add_to_quarter_hour(
    table_ text, at timestamptz, rounds_ integer, handle_ bigint, win_ bigint, theoretical_ numeric
) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO quarter_hours AS q
    SELECT gaming_day(at, time_zone, gaming_day_starts), table_, quarter_hour(at), rounds_, handle_, win_,
        coalesce(theoretical_, 0), CASE WHEN theoretical_ IS NULL THEN handle_ ELSE 0 END
    FROM tables WHERE id = table_
    ON CONFLICT (day, table_id, starts_at) DO UPDATE
    SET rounds = q.rounds + rounds_, handle = q.handle + handle_, win = q.win + win_,
        theoretical = q.theoretical + excluded.theoretical,
        handle_without_edge = q.handle_without_edge + excluded.handle_without_edge;
END $$;

-- As in step 04, with the new columns.
CREATE OR REPLACE FUNCTION add_round(book journals, at timestamptz, item jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    number bigint := item->'round';
    result jsonb := nullif(item->'result', 'null');
    theoretical_ numeric := item->>'theoretical';
    staked bigint;
    won bigint;
BEGIN
    INSERT INTO rounds
    SELECT book.id, number, book.table_id, at, item->>'game', result, item->>'void_reason',
        CASE WHEN item ? 'hands' THEN ARRAY(SELECT jsonb_array_elements_text(item->'hands')) END, dealer, theoretical_
    FROM journals WHERE id = book.id;
    WITH placed AS (
        INSERT INTO bets
        SELECT book.id, number, position, (bet->>0)::integer, bet->>1, (bet->>2)::bigint, (bet->>3)::bigint,
            ruling->>0, nullif(ruling->>1, ''), (ruling->>2)::boolean
        FROM ROWS FROM (jsonb_array_elements(item->'bets'), jsonb_array_elements(item->'rulings'))
            WITH ORDINALITY AS b (bet, ruling, position)
        RETURNING stake, net
    )
    SELECT coalesce(sum(stake), 0), coalesce(-sum(net), 0) INTO staked, won FROM placed WHERE result IS NOT NULL;
    PERFORM add_to_day(book.table_id, at, (result IS NOT NULL)::integer, (result IS NULL)::integer, staked, won);
    IF result IS NOT NULL THEN
        PERFORM add_to_quarter_hour(book.table_id, at, 1, staked, won, theoretical_);
    END IF;
END $$;

-- As in step 04, and a missed bet gets a row with no stake.
CREATE OR REPLACE FUNCTION amend(book journals, at timestamptz, item jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    number bigint := item->'round';
    seat_ integer := item->'seat';
    cents bigint := item->'cents';
    ended timestamptz := (SELECT ended_at FROM rounds WHERE journal = book.id AND round = number);
BEGIN
    INSERT INTO amendments
    VALUES (book.id, number, at, seat_, item->>'bet', item->>'kind', cents, item->>'reason', item->>'user');
    IF ended IS NULL THEN  -- its round was lost in a salvage
        RETURN;
    END IF;
    UPDATE bets SET net = coalesce(net, 0) + cents
    WHERE journal = book.id AND round = number AND position = (
        SELECT min(position) FROM bets WHERE journal = book.id AND round = number AND seat = seat_ AND bet = item->>'bet'
    );
    IF NOT FOUND THEN
        INSERT INTO bets (journal, round, position, seat, bet, net)
        SELECT book.id, number, count(*) + 1, seat_, item->>'bet', cents FROM bets
        WHERE journal = book.id AND round = number;
    END IF;
    PERFORM add_to_day(book.table_id, ended, 0, 0, 0, -cents);
    PERFORM add_to_quarter_hour(book.table_id, ended, 0, 0, -cents, 0);
END $$;

-- Step 07's goes on taking the other kinds of item.
ALTER FUNCTION take_pit_item RENAME TO take_books_item;

CREATE FUNCTION take_pit_item(journal_ integer, at_ timestamptz, item jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF item->>'is' IN ('dealer', 'shift') AND item->>'dealer' <> '' THEN
        UPDATE journals SET dealer = item->>'dealer' WHERE id = journal_;
    END IF;
    IF item->>'is' <> 'dealer' THEN
        PERFORM take_books_item(journal_, at_, item);
    END IF;
END $$;

-- Step 07's `report` goes on doing the rest.
ALTER FUNCTION floor.report SET SCHEMA floor_books;
ALTER FUNCTION floor_books.report RENAME TO count_batch;

CREATE FUNCTION floor.report(identity_ text, batch jsonb) RETURNS void
LANGUAGE plpgsql SECURITY DEFINER SET search_path = floor_books, pg_temp AS $$
BEGIN
    PERFORM count_batch(identity_, batch);
    UPDATE tables t SET calls = batch->'status'->'calls' FROM journals j
    WHERE j.identity = identity_ AND t.id = j.table_id AND t.calls IS DISTINCT FROM batch->'status'->'calls';
END $$;

-- It changes and locks nothing. `why` is what `cash_ticket` would object, or '' if it would pay.
CREATE FUNCTION floor.look_up_ticket(number_ text) RETURNS TABLE (
    ending text, amount numeric, issued_by text, issued_at timestamptz, expires_at timestamptz, state text,
    taken_by text, taken_at timestamptz, why text
) LANGUAGE sql STABLE SECURITY DEFINER SET search_path = floor_books, pg_temp AS $$
    SELECT right(t.number, 4), t.cents * 0.01, issuer.table_id, t.issued_at, t.expires_at,
        CASE WHEN t.state = 'open' AND t.expires_at <= now() THEN 'expired' ELSE t.state END,
        coalesce(t.cashier, taker.table_id), t.taken_at, objection(t)
    FROM tickets t LEFT JOIN journals issuer ON issuer.id = t.issuer LEFT JOIN journals taker ON taker.id = t.taker
    WHERE t.number = number_
$$;
REVOKE ALL ON FUNCTION floor.look_up_ticket FROM PUBLIC;

-- These three are as they were, with further columns, so that their grants stand.
CREATE OR REPLACE VIEW floor.pit AS
SELECT t.id AS table_id, t.game,
    CASE WHEN t.last_contact > now() - interval '15 seconds' THEN t.state ELSE 'no contact' END AS state,
    t.round, t.last_contact,
    (
        SELECT count(*) FROM rounds r
        WHERE r.table_id = t.id AND r.ended_at > now() - interval '1 hour' AND r.result IS NOT NULL
    ) AS rounds_an_hour,
    coalesce(d.handle, 0) * 0.01 AS handle, coalesce(d.win, 0) * 0.01 AS win, t.open_alarms,
    today AS gaming_day, t.time_zone, t.calls, t.state AS last_state,
    (SELECT dealer FROM journals WHERE table_id = t.id ORDER BY id DESC LIMIT 1) AS dealer
FROM tables t CROSS JOIN gaming_day(now(), t.time_zone, t.gaming_day_starts) AS today
LEFT JOIN days d ON d.table_id = t.id AND d.day = today;

CREATE OR REPLACE VIEW floor.rounds AS
SELECT r.table_id, r.journal, r.round, r.ended_at, r.game,
    CASE WHEN r.result IS NULL THEN 'void' ELSE 'settled' END AS status, r.result, r.void_reason, b.handle, b.win,
    r.theoretical * 0.01 AS theoretical, r.hands, r.dealer
FROM rounds r, LATERAL (
    SELECT coalesce(sum(stake), 0) * 0.01 AS handle, coalesce(-sum(net), 0) * 0.01 AS win FROM bets
    WHERE journal = r.journal AND round = r.round AND r.result IS NOT NULL
) b;

CREATE OR REPLACE VIEW floor.rated_rounds AS
SELECT player, table_id, journal, round, ended_at, handle * 0.01 AS handle, win * 0.01 AS win,
    theoretical * 0.01 AS theoretical,
    ARRAY(
        SELECT seat FROM rated_seats s
        WHERE (s.journal, s.round, s.player) = (p.journal, p.round, p.player) ORDER BY seat
    ) AS seats
FROM player_rounds p;

-- An amendment is added to the first bet of its seat and name.
CREATE VIEW floor.payments AS
SELECT r.table_id, r.journal, r.round, b.position, b.seat, b.bet, b.stake * 0.01 AS stake, b.verdict, b.multiple,
    CASE WHEN b.stake IS NOT NULL THEN (b.net - coalesce(a.cents, 0)) * 0.01 END AS ruled, b.net * 0.01 AS net,
    coalesce(b.was_pending, false) AND a.awards = 0 AS pending
FROM rounds r JOIN bets b USING (journal, round), LATERAL (
    SELECT sum(cents) AS cents, count(*) FILTER (WHERE kind = 'award') AS awards FROM amendments a
    WHERE (a.journal, a.round, a.seat, a.bet) = (b.journal, b.round, b.seat, b.bet) AND NOT EXISTS (
        SELECT FROM bets e
        WHERE (e.journal, e.round, e.seat, e.bet) = (b.journal, b.round, b.seat, b.bet) AND e.position < b.position
    )
) a;

CREATE VIEW floor.quarter_hours AS
SELECT table_id, day, starts_at, rounds, handle * 0.01 AS handle, win * 0.01 AS win,
    theoretical * 0.01 AS theoretical, handle_without_edge * 0.01 AS handle_without_edge
FROM quarter_hours;
