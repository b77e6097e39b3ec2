CREATE ROLE croupier_behind_c74c956069d9;
ALTER ROLE croupier_behind_c74c956069d9 WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB LOGIN NOREPLICATION NOBYPASSRLS PASSWORD 'SCRAM-SHA-256$4096:05omoRTDIWd+UYqvqohTEQ==$d0A3ddrkhkM7MvuIDm6GerP6vwLi23PgGiZ7DnPdt9M=:Dh5dSN65Nq5HZybcnx9HDgfes39fX0MBMozsCK7Dc3w=';
CREATE ROLE croupier_blackjack_9b5ffac66863;
ALTER ROLE croupier_blackjack_9b5ffac66863 WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB NOLOGIN NOREPLICATION NOBYPASSRLS;
CREATE ROLE croupier_not_upgraded_2090626125fb;
ALTER ROLE croupier_not_upgraded_2090626125fb WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB LOGIN NOREPLICATION NOBYPASSRLS PASSWORD 'SCRAM-SHA-256$4096:TusrtEZBtnqvv4phFKYT2A==$fKs3yZmESBcsjqLeLNqppQHUyCPNEO8jg09Ba8zjFj0=:fBFdC+T0n8sqhHPPHSZt3CMBSdLAyfSe/fHg9ybUZwg=';
CREATE ROLE croupier_slot_4418f6a3d8a4;
ALTER ROLE croupier_slot_4418f6a3d8a4 WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB LOGIN NOREPLICATION NOBYPASSRLS PASSWORD 'SCRAM-SHA-256$4096:hQ/0B3K6UUkXNzGAK6LNFQ==$wQE5vRRb4Bs6OdSIo6yxdGa/B2L/536HfDjuFhxmIsk=:IUYgnFWKMcvYf1Y0mwGvbK1YuNlDfj8G0Xo5khZYoh8=';
CREATE ROLE croupier_steady_dcb3caceba40;
ALTER ROLE croupier_steady_dcb3caceba40 WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB LOGIN NOREPLICATION NOBYPASSRLS PASSWORD 'SCRAM-SHA-256$4096:Zy9SEC4ZV7W6CKprk7DfNA==$6VIzbTCCn0h+e2rgxNs8RLnW0s2yjzVr2xAfaYEKeu4=:bOmm71Eb92qr6HDmyrhEljQJsNyAYnMhuApUG+n0XeE=';
CREATE ROLE croupier_unanswered_328b5116765f;
ALTER ROLE croupier_unanswered_328b5116765f WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB LOGIN NOREPLICATION NOBYPASSRLS PASSWORD 'SCRAM-SHA-256$4096:exnDpFTz6/RnZM4ZoBqHLA==$RLE5s3aW/V+RTHCsc5a2lPVdore1G0DwZ9aeXKA13Sw=:e244x78jUKGa4ZpE5Gq1+n7kwjURTC1Re1lj4HNj0oA=';
CREATE ROLE old_cashier;
ALTER ROLE old_cashier WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB LOGIN NOREPLICATION NOBYPASSRLS PASSWORD 'SCRAM-SHA-256$4096:Y9mKq+A9cWbg1LEAamUgeQ==$3WnkoMPx4kP6m+Kh5RvIqE6LUAPMUjXSLjZEw83AUjk=:FcXou0ejOJx2i2632iSE5bisNxKV/QzHTaa5RC5icMo=';
CREATE ROLE old_manager;
ALTER ROLE old_manager WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB LOGIN NOREPLICATION NOBYPASSRLS PASSWORD 'SCRAM-SHA-256$4096:RiP0KMUSZmmshOhE9wQ2Qg==$tqFe1Ch3M6V5Mas8kt6GdHL/b0UDAP/71ktI3AUiTug=:37A0Fadf10CzMJZfHEXYuif7DM3RXiIL1lF2CGotxJM=';
CREATE ROLE old_reporter;
ALTER ROLE old_reporter WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB LOGIN NOREPLICATION NOBYPASSRLS PASSWORD 'SCRAM-SHA-256$4096:5PwB7WSSHvnGvP/XJDGlRw==$lX/l+vnTM/WwzC1eApC2F/Xj3WC97S8mup6p2csfWKc=:5ZzJ/13IXou29orkqxmvFDmI3qUnILO/ZhjmzqV1Wys=';
GRANT croupier_blackjack_9b5ffac66863 TO keeper GRANTED BY keeper;
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA floor;
ALTER SCHEMA floor OWNER TO keeper;
CREATE SCHEMA floor_books;
ALTER SCHEMA floor_books OWNER TO keeper;
CREATE FUNCTION floor.adjust_meter(meter_ text, level_ bigint, seed_ bigint, reason text) RETURNS bigint
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'floor_books', 'pg_temp'
    AS $$
DECLARE
    was levels;
BEGIN
    PERFORM FROM meters WHERE id = meter_ FOR NO KEY UPDATE;
    SELECT * INTO was FROM levels WHERE id = meter_;
    IF NOT FOUND THEN
        RAISE '% is no meter of this floor. It has: %.',
            meter_, (SELECT coalesce(string_agg(id, ', ' ORDER BY id), 'none') FROM meters);
    END IF;
    seed_ := coalesce(seed_, was.seed);
    level_ := coalesce(level_, greatest(was.level, seed_));
    IF level_ < seed_ THEN
        RAISE '% cannot stand below its seed of %. Lower the seed too.', meter_, in_money(seed_);
    END IF;
    IF seed_ <> was.seed THEN
        UPDATE meters SET seed = seed_ WHERE id = meter_;
        reason := format('%s; seed from %s to %s', reason, in_money(was.seed), in_money(seed_));
    END IF;
    PERFORM enter(meter_, 'adjustment', level_ - was.level, NULL, NULL, format('%s (%s)', reason, session_user));
    RETURN level_;
END $$;
ALTER FUNCTION floor.adjust_meter(meter_ text, level_ bigint, seed_ bigint, reason text) OWNER TO keeper;
CREATE FUNCTION floor.answer(identity_ text, status jsonb) RETURNS jsonb
    LANGUAGE plpgsql STABLE SECURITY DEFINER
    SET search_path TO 'floor_books', 'pg_temp'
    AS $$
DECLARE
    book journals := own_journal(identity_);
BEGIN
    RETURN jsonb_build_object(
        'serial', book.serial,
        'levels', (
            SELECT coalesce(jsonb_object_agg(seed_->>'name', level), '{}')
            FROM jsonb_array_elements(status->'seeds') AS seed_ JOIN levels ON id = seed_->>'meter'
        ),
        'prices', (
            SELECT coalesce(jsonb_object_agg(pending, cents), '{}')
            FROM jsonb_array_elements_text(status->'pending') AS pending, LATERAL (
                SELECT jsonb_agg(-cents ORDER BY id) AS cents FROM ledger
                WHERE journal = book.id AND serial = pending::bigint AND kind = 'award'
            ) AS awards WHERE cents IS NOT NULL
        ),
        'ticket', (SELECT to_jsonb(claims) FROM claims WHERE journal = book.id AND claim = (status->'claim')::bigint)
    );
END $$;
ALTER FUNCTION floor.answer(identity_ text, status jsonb) OWNER TO keeper;
CREATE FUNCTION floor.cash_ticket(number_ text, cashier_ text, despite_hold boolean, OUT cents bigint, OUT why text) RETURNS record
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'floor_books', 'pg_temp'
    AS $$
DECLARE
    ticket tickets;
BEGIN
    SELECT * INTO ticket FROM tickets WHERE number = number_ FOR UPDATE;
    why := CASE WHEN despite_hold AND ticket.state = 'held' THEN '' ELSE objection(ticket) END;
    cents := CASE why WHEN '' THEN ticket.cents ELSE 0 END;
    IF why = '' THEN
        UPDATE tickets SET state = 'redeemed', cashier = format('%s (%s)', cashier_, session_user), taken_at = now()
        WHERE number = number_;
    ELSIF ticket.state IN ('held', 'redeemed') THEN
        why := format('%s by %s, for %s, at %s', why,
            coalesce('cashier ' || ticket.cashier, (SELECT 'cabinet ' || table_id FROM journals WHERE id = ticket.taker)),
            in_money(ticket.cents), to_char(ticket.taken_at, 'YYYY-MM-DD HH24:MI:SS TZ'));
    END IF;
END $$;
ALTER FUNCTION floor.cash_ticket(number_ text, cashier_ text, despite_hold boolean, OUT cents bigint, OUT why text) OWNER TO keeper;
CREATE FUNCTION floor.head(identity_ text) RETURNS TABLE(table_id text, round bigint, head text, retired boolean)
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'floor_books', 'pg_temp'
    AS $$
    SELECT table_id, round, head, retired_at IS NOT NULL FROM journals WHERE identity = identity_
$$;
ALTER FUNCTION floor.head(identity_ text) OWNER TO keeper;
CREATE FUNCTION floor."join"(hello jsonb) RETURNS jsonb
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'floor_books', 'pg_temp'
    AS $$
DECLARE
    table_ text := hello->>'table';
    book journals;
BEGIN
    PERFORM require_login(table_);
    UPDATE stamp SET kind = hello->>'kind' WHERE kind IS NULL;
    IF (SELECT kind FROM stamp) IS DISTINCT FROM hello->>'kind' THEN
        RAISE 'it is stamped %, so a % table may not write there. Use another database.',
            (SELECT kind FROM stamp), hello->>'kind';
    END IF;
    INSERT INTO tables (id) VALUES (table_) ON CONFLICT DO NOTHING;
    PERFORM FROM tables WHERE id = table_ FOR NO KEY UPDATE;
    IF NOT EXISTS (SELECT FROM journals WHERE identity = hello->>'journal') THEN
        PERFORM begin_journal(hello);
    END IF;
    book := own_journal(hello->>'journal');
    IF book.table_id <> table_ THEN
        RAISE 'this journal is table %''s. Put table.id back, or give table % a new state folder.', book.table_id, table_;
    END IF;
    RETURN jsonb_build_object('round', book.round, 'head', book.head);
END $$;
ALTER FUNCTION floor."join"(hello jsonb) OWNER TO keeper;
CREATE FUNCTION floor.report(identity_ text, batch jsonb) RETURNS void
    LANGUAGE plpgsql SECURITY DEFINER
    SET search_path TO 'floor_books', 'pg_temp'
    AS $$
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
        END CASE;
    END LOOP;
    UPDATE journals SET round = (batch->'cursor'->'round')::bigint, head = batch->'cursor'->>'head', serial = book.serial,
        meters = book.meters, is_behind = (batch->'more')::boolean
    WHERE id = book.id;
END $$;
ALTER FUNCTION floor.report(identity_ text, batch jsonb) OWNER TO keeper;
CREATE FUNCTION floor.version() RETURNS integer
    LANGUAGE sql STABLE SECURITY DEFINER
    SET search_path TO 'floor_books', 'pg_temp'
    AS $$SELECT version FROM stamp$$;
ALTER FUNCTION floor.version() OWNER TO keeper;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE floor_books.journals (
    id integer NOT NULL,
    identity text NOT NULL,
    origin text NOT NULL,
    table_id text NOT NULL,
    round bigint DEFAULT 0 NOT NULL,
    head text DEFAULT ''::text NOT NULL,
    serial bigint DEFAULT 0 NOT NULL,
    meters jsonb DEFAULT '{}'::jsonb NOT NULL,
    is_behind boolean DEFAULT false NOT NULL,
    joined_at timestamp with time zone DEFAULT now() NOT NULL,
    retired_at timestamp with time zone
);
ALTER TABLE floor_books.journals OWNER TO keeper;
CREATE FUNCTION floor_books.add_round(book floor_books.journals, at timestamp with time zone, item jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    number bigint := item->'round';
    result jsonb := nullif(item->'result', 'null');
    staked bigint;
    won bigint;
BEGIN
    INSERT INTO rounds VALUES (book.id, number, book.table_id, at, item->>'game', result, item->>'void_reason');
    WITH placed AS (
        INSERT INTO bets
        SELECT book.id, number, position, (bet->>0)::integer, bet->>1, (bet->>2)::bigint, (bet->>3)::bigint
        FROM jsonb_array_elements(item->'bets') WITH ORDINALITY AS b (bet, position)
        RETURNING stake, net
    )
    SELECT coalesce(sum(stake), 0), coalesce(-sum(net), 0) INTO staked, won FROM placed WHERE result IS NOT NULL;
    PERFORM add_to_day(book.table_id, at, (result IS NOT NULL)::integer, (result IS NULL)::integer, staked, won);
END $$;
ALTER FUNCTION floor_books.add_round(book floor_books.journals, at timestamp with time zone, item jsonb) OWNER TO keeper;
CREATE FUNCTION floor_books.add_to_day(table_ text, at timestamp with time zone, rounds_ integer, voids_ integer, handle_ bigint, win_ bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    INSERT INTO days AS d VALUES (table_, at::date, rounds_, voids_, handle_, win_)
    ON CONFLICT (table_id, day) DO UPDATE
    SET rounds = d.rounds + rounds_, voids = d.voids + voids_, handle = d.handle + handle_, win = d.win + win_;
END $$;
ALTER FUNCTION floor_books.add_to_day(table_ text, at timestamp with time zone, rounds_ integer, voids_ integer, handle_ bigint, win_ bigint) OWNER TO keeper;
CREATE FUNCTION floor_books.amend(book floor_books.journals, at timestamp with time zone, item jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    number bigint := item->'round';
    seat_ integer := item->'seat';
    cents bigint := item->'cents';
BEGIN
    INSERT INTO amendments
    VALUES (book.id, number, at, seat_, item->>'bet', item->>'kind', cents, item->>'reason', item->>'user');
    UPDATE bets SET net = coalesce(net, 0) + cents
    WHERE journal = book.id AND round = number AND position = (
        SELECT min(position) FROM bets WHERE journal = book.id AND round = number AND seat = seat_ AND bet = item->>'bet'
    );
    PERFORM add_to_day(book.table_id, ended_at, 0, 0, 0, -cents) FROM rounds WHERE journal = book.id AND round = number;
END $$;
ALTER FUNCTION floor_books.amend(book floor_books.journals, at timestamp with time zone, item jsonb) OWNER TO keeper;
CREATE FUNCTION floor_books.begin_journal(hello jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    table_ text := hello->>'table';
BEGIN
    IF hello->>'kind' = 'live' THEN
        IF EXISTS (SELECT FROM journals WHERE origin = hello->>'origin') THEN
            RAISE 'the floor has counted this journal under another key. Restore floor.key from a backup.';
        END IF;
        UPDATE journals SET retired_at = coalesce(retired_at, now()) WHERE table_id = table_;
        IF FOUND AND NOT (SELECT may_begin_again FROM tables WHERE id = table_) THEN
            RAISE 'the floor knows table % by another journal. Give each table its own table.id. %', table_,
                'If this one replaces it, the floor''s owner must run `croupier floor renew`.';
        END IF;
        UPDATE tables SET may_begin_again = false WHERE id = table_;
    END IF;
    INSERT INTO journals (identity, origin, table_id) VALUES (hello->>'journal', hello->>'origin', table_);
END $$;
ALTER FUNCTION floor_books.begin_journal(hello jsonb) OWNER TO keeper;
CREATE FUNCTION floor_books.enter(meter_ text, kind_ text, cents_ bigint, journal_ integer, moves jsonb, note_ text DEFAULT ''::text) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM FROM meters WHERE id = meter_ FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        RAISE 'the table moved a meter that its rules never named. Run `croupier audit verify` on it.';
    END IF;
    INSERT INTO ledger (meter, kind, cents, level, journal, serial, round, note)
    SELECT meter_, kind_, cents_, level + cents_, journal_, (moves->'serial')::bigint, (moves->'round')::bigint, note_
    FROM levels WHERE id = meter_;
END $$;
ALTER FUNCTION floor_books.enter(meter_ text, kind_ text, cents_ bigint, journal_ integer, moves jsonb, note_ text) OWNER TO keeper;
CREATE FUNCTION floor_books.in_money(cents numeric) RETURNS numeric
    LANGUAGE sql IMMUTABLE
    AS $$SELECT cents * 0.01$$;
ALTER FUNCTION floor_books.in_money(cents numeric) OWNER TO keeper;
CREATE FUNCTION floor_books.lock_for(items jsonb, names jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF items @> '[{"is": "moves"}]' THEN
        PERFORM FROM meters WHERE id IN (SELECT value FROM jsonb_each_text(names)) ORDER BY id FOR NO KEY UPDATE;
    END IF;
    IF items @> '[{"is": "ticket"}]' THEN
        PERFORM FROM tickets WHERE number = ANY (ARRAY(SELECT item->>'number' FROM jsonb_array_elements(items) AS item))
        ORDER BY number FOR UPDATE;
    END IF;
END $$;
ALTER FUNCTION floor_books.lock_for(items jsonb, names jsonb) OWNER TO keeper;
CREATE FUNCTION floor_books.move_meters(journal_ integer, names jsonb, moves jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    step record;
    award bigint;
BEGIN
    FOR step IN
        SELECT meter, sum(cents)::bigint AS cents FROM ledger
        WHERE journal = journal_ AND serial = (moves->'replaces')::bigint GROUP BY meter ORDER BY meter
    LOOP
        -- With no serial, since a later reversal must not undo this one.
        PERFORM enter(step.meter, 'reversal', -step.cents, journal_, moves - 'serial');
        PERFORM top_up(step.meter, journal_, moves - 'serial');
    END LOOP;
    FOR step IN SELECT names->>key AS meter, value::bigint AS cents FROM jsonb_each(moves->'contributions') LOOP
        CONTINUE WHEN step.cents = 0;
        PERFORM enter(step.meter, 'contribution', step.cents, journal_, moves);
    END LOOP;
    FOR step IN SELECT names->>(hit->>'meter') AS meter, hit FROM jsonb_array_elements(moves->'hits') AS hit LOOP
        PERFORM FROM meters WHERE id = step.meter FOR NO KEY UPDATE;
        SELECT div(level * (step.hit->'numerator')::numeric, (step.hit->'denominator')::numeric) INTO award
        FROM levels WHERE id = step.meter;
        PERFORM enter(step.meter, 'award', -award, journal_, moves, 'seat ' || (step.hit->>'seat'));
        PERFORM top_up(step.meter, journal_, moves);
    END LOOP;
END $$;
ALTER FUNCTION floor_books.move_meters(journal_ integer, names jsonb, moves jsonb) OWNER TO keeper;
CREATE FUNCTION floor_books.move_ticket(journal_ integer, move jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    number_ text := move->>'number';
    claim_ bigint := move->'claim';
    ticket tickets;
    ours boolean;
    why text;
BEGIN
    SELECT * INTO ticket FROM tickets WHERE number = number_ FOR UPDATE;
    ours := ticket.state = 'held' AND ticket.taker = journal_ AND ticket.claim = claim_;
    CASE move->>'fate'
    WHEN 'issued' THEN
        INSERT INTO tickets (number, cents, issuer, expires_at)
        VALUES (number_, (move->'cents')::bigint, journal_, now() + (move->'days')::integer * interval '24 hours')
        ON CONFLICT (number) DO UPDATE SET issuer = journal_, expires_at = excluded.expires_at
        WHERE tickets.issuer IS NULL;
        IF NOT FOUND THEN
            why := 'was printed with a number that the floor already has';
        END IF;
    WHEN 'asked' THEN
        INSERT INTO claims
        SELECT journal_, claim_, CASE answer WHEN '' THEN ticket.cents ELSE 0 END, answer
        FROM objection(ticket) AS answer;
        UPDATE tickets SET state = 'held', taker = journal_, claim = claim_, taken_at = now()
        WHERE number = number_ AND objection(ticket) = '';
    WHEN 'released' THEN
        UPDATE tickets SET state = 'open', taker = NULL, claim = NULL, taken_at = NULL WHERE number = number_ AND ours;
    WHEN 'redeemed' THEN
        UPDATE tickets SET state = 'redeemed', taker = journal_, taken_at = now()
        WHERE number = number_ AND (ours OR (state IN ('open', 'expired') AND issuer = journal_));
        IF NOT FOUND THEN
            why := 'was redeemed here without the floor''s consent';
            -- The credit has been given all the same, so nobody else may be paid for it.
            INSERT INTO tickets (number, cents, expires_at, state, taker, taken_at)
            VALUES (number_, (move->'cents')::bigint, now(), 'redeemed', journal_, now())
            ON CONFLICT (number) DO UPDATE SET state = 'redeemed', taker = journal_, taken_at = now()
            WHERE tickets.state <> 'redeemed';
        END IF;
    WHEN 'expired' THEN
        UPDATE tickets SET state = 'expired' WHERE number = number_ AND state = 'open' AND issuer = journal_;
    END CASE;
    -- What a cabinet has done cannot be refused, or nothing after it would ever be counted.
    IF why IS NOT NULL THEN
        INSERT INTO alarms VALUES (journal_, NULL, now(), 'ticket-conflict', format(
            'the ticket ending %s, for %s, %s', right(number_, 4), in_money((move->'cents')::bigint), why));
    END IF;
END $$;
ALTER FUNCTION floor_books.move_ticket(journal_ integer, move jsonb) OWNER TO keeper;
CREATE FUNCTION floor_books.names_of(seeds jsonb) RETURNS jsonb
    LANGUAGE sql IMMUTABLE
    AS $$
    SELECT coalesce(jsonb_object_agg(seed->>'name', seed->'meter'), '{}') FROM jsonb_array_elements(seeds) AS seed
$$;
ALTER FUNCTION floor_books.names_of(seeds jsonb) OWNER TO keeper;
CREATE TABLE floor_books.tickets (
    number text NOT NULL,
    cents bigint NOT NULL,
    issuer integer,
    issued_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    state text DEFAULT 'open'::text NOT NULL,
    taker integer,
    claim bigint,
    cashier text,
    taken_at timestamp with time zone,
    CONSTRAINT tickets_cents_check CHECK ((cents > 0)),
    CONSTRAINT tickets_state_check CHECK ((state = ANY (ARRAY['open'::text, 'held'::text, 'redeemed'::text, 'expired'::text])))
);
ALTER TABLE floor_books.tickets OWNER TO keeper;
CREATE FUNCTION floor_books.objection(ticket floor_books.tickets) RETURNS text
    LANGUAGE sql
    AS $$
    SELECT CASE
        WHEN ticket.number IS NULL THEN 'it is unknown'
        WHEN ticket.state = 'redeemed' THEN 'it was redeemed'
        WHEN ticket.state = 'held' THEN 'it is held'
        WHEN ticket.state = 'expired' OR ticket.expires_at <= now() THEN 'it has expired'
        -- The rest of that journal may tell that it was redeemed while the cabinet stood alone.
        WHEN (SELECT is_behind AND retired_at IS NULL FROM journals WHERE id = ticket.issuer)
            THEN 'its cabinet is still catching up'
        ELSE ''
    END
$$;
ALTER FUNCTION floor_books.objection(ticket floor_books.tickets) OWNER TO keeper;
CREATE FUNCTION floor_books.open_meters(seeds jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    wanted record;
BEGIN
    FOR wanted IN SELECT * FROM jsonb_to_recordset(seeds) AS s (meter text, cents bigint) ORDER BY meter LOOP
        CONTINUE WHEN EXISTS (SELECT FROM meters WHERE id = wanted.meter);
        INSERT INTO meters VALUES (wanted.meter, wanted.cents) ON CONFLICT DO NOTHING;
        IF FOUND THEN
            PERFORM enter(wanted.meter, 'seed', wanted.cents, NULL, NULL);
        END IF;
    END LOOP;
END $$;
ALTER FUNCTION floor_books.open_meters(seeds jsonb) OWNER TO keeper;
CREATE FUNCTION floor_books.own_journal(identity_ text) RETURNS floor_books.journals
    LANGUAGE plpgsql STABLE
    AS $$
DECLARE
    book journals;
BEGIN
    SELECT * INTO book FROM journals WHERE identity = identity_;
    IF NOT FOUND THEN
        RAISE 'this journal has not joined the floor. Start its link again.';
    END IF;
    PERFORM require_login(book.table_id);
    IF book.retired_at IS NOT NULL THEN
        RAISE 'table % has had a newer journal since %. Run it on that state folder.',
            book.table_id, book.retired_at::date;
    END IF;
    RETURN book;
END $$;
ALTER FUNCTION floor_books.own_journal(identity_ text) OWNER TO keeper;
CREATE FUNCTION floor_books.require_login(table_ text) RETURNS void
    LANGUAGE plpgsql STABLE
    AS $$
DECLARE
    -- In here current_user is the floor's owner. A session can set only a role of which it is a member.
    caller name := coalesce(nullif(current_setting('role'), 'none'), session_user);
BEGIN
    IF NOT EXISTS (SELECT FROM tables WHERE id = table_ AND login = caller)
        AND NOT pg_has_role(caller, current_user, 'member')
    THEN
        RAISE 'the role % may not act as table %. Use the address that `croupier floor enrol` gave for that table.',
            caller, table_;
    END IF;
END $$;
ALTER FUNCTION floor_books.require_login(table_ text) OWNER TO keeper;
CREATE FUNCTION floor_books.require_seeds(seeds jsonb) RETURNS void
    LANGUAGE plpgsql
    AS $$
DECLARE
    odd record;
BEGIN
    SELECT meter, cents, seed INTO odd
    FROM jsonb_to_recordset(seeds) AS s (meter text, cents bigint) JOIN meters ON id = meter
    WHERE seed <> cents ORDER BY meter;
    IF FOUND THEN
        RAISE 'this table seeds % at %, and the floor at %. Mend the table file, or use `croupier floor adjust`.',
            odd.meter, in_money(odd.cents), in_money(odd.seed);
    END IF;
END $$;
ALTER FUNCTION floor_books.require_seeds(seeds jsonb) OWNER TO keeper;
CREATE FUNCTION floor_books.top_up(meter_ text, journal_ integer, moves jsonb) RETURNS void
    LANGUAGE sql
    AS $$
    SELECT enter(id, 'top-up', seed - level, journal_, moves) FROM levels WHERE id = meter_ AND level < seed
$$;
ALTER FUNCTION floor_books.top_up(meter_ text, journal_ integer, moves jsonb) OWNER TO keeper;
CREATE TABLE floor_books.alarms (
    journal integer NOT NULL,
    round bigint,
    at timestamp with time zone NOT NULL,
    code text NOT NULL,
    detail text NOT NULL
);
ALTER TABLE floor_books.alarms OWNER TO keeper;
CREATE VIEW floor.alarms AS
 SELECT j.table_id,
    a.journal,
    a.round,
    a.at,
    a.code,
    a.detail
   FROM (floor_books.alarms a
     JOIN floor_books.journals j ON ((j.id = a.journal)));
ALTER TABLE floor.alarms OWNER TO keeper;
CREATE TABLE floor_books.amendments (
    journal integer NOT NULL,
    round bigint NOT NULL,
    at timestamp with time zone NOT NULL,
    seat integer NOT NULL,
    bet text NOT NULL,
    kind text NOT NULL,
    cents bigint NOT NULL,
    reason text NOT NULL,
    made_by text NOT NULL
);
ALTER TABLE floor_books.amendments OWNER TO keeper;
CREATE VIEW floor.amendments AS
 SELECT j.table_id,
    a.journal,
    a.round,
    a.at,
    a.seat,
    a.bet,
    a.kind,
    ((a.cents)::numeric * 0.01) AS amount,
    a.reason,
    a.made_by
   FROM (floor_books.amendments a
     JOIN floor_books.journals j ON ((j.id = a.journal)));
ALTER TABLE floor.amendments OWNER TO keeper;
CREATE TABLE floor_books.bets (
    journal integer NOT NULL,
    round bigint NOT NULL,
    "position" integer NOT NULL,
    seat integer NOT NULL,
    bet text NOT NULL,
    stake bigint,
    net bigint
);
ALTER TABLE floor_books.bets OWNER TO keeper;
CREATE TABLE floor_books.rounds (
    journal integer NOT NULL,
    round bigint NOT NULL,
    table_id text NOT NULL,
    ended_at timestamp with time zone NOT NULL,
    game text NOT NULL,
    result jsonb,
    void_reason text NOT NULL
);
ALTER TABLE floor_books.rounds OWNER TO keeper;
CREATE VIEW floor.bets AS
 SELECT r.table_id,
    b.journal,
    b.round,
    r.ended_at,
    b.seat,
    b.bet,
    ((b.stake)::numeric * 0.01) AS stake,
    ((b.net)::numeric * 0.01) AS net
   FROM (floor_books.bets b
     JOIN floor_books.rounds r USING (journal, round))
  WHERE (r.result IS NOT NULL);
ALTER TABLE floor.bets OWNER TO keeper;
CREATE TABLE floor_books.days (
    table_id text NOT NULL,
    day date NOT NULL,
    rounds bigint NOT NULL,
    voids bigint NOT NULL,
    handle bigint NOT NULL,
    win bigint NOT NULL
);
ALTER TABLE floor_books.days OWNER TO keeper;
CREATE VIEW floor.days AS
 SELECT days.table_id,
    days.day,
    days.rounds,
    days.voids,
    ((days.handle)::numeric * 0.01) AS handle,
    ((days.win)::numeric * 0.01) AS win
   FROM floor_books.days;
ALTER TABLE floor.days OWNER TO keeper;
CREATE VIEW floor.journals AS
 SELECT journals.table_id,
    journals.id AS journal,
    journals.joined_at,
    journals.retired_at,
    journals.round AS head_round,
    journals.head
   FROM floor_books.journals;
ALTER TABLE floor.journals OWNER TO keeper;
CREATE TABLE floor_books.ledger (
    id bigint NOT NULL,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    meter text NOT NULL,
    kind text NOT NULL,
    cents bigint NOT NULL,
    level bigint NOT NULL,
    journal integer,
    serial bigint,
    round bigint,
    note text NOT NULL,
    CONSTRAINT ledger_check CHECK (((kind <> 'contribution'::text) OR (cents >= 0))),
    CONSTRAINT ledger_check1 CHECK (((kind <> 'award'::text) OR ((cents <= 0) AND (level >= 0)))),
    CONSTRAINT ledger_kind_check CHECK ((kind = ANY (ARRAY['seed'::text, 'contribution'::text, 'award'::text, 'top-up'::text, 'reversal'::text, 'adjustment'::text])))
);
ALTER TABLE floor_books.ledger OWNER TO keeper;
CREATE VIEW floor.meter_ledger AS
 SELECT l.id AS entry,
    l.at,
    l.meter,
    l.kind,
    ((l.cents)::numeric * 0.01) AS amount,
    ((l.level)::numeric * 0.01) AS level,
    j.table_id,
    l.journal,
    l.round,
    l.note
   FROM (floor_books.ledger l
     LEFT JOIN floor_books.journals j ON ((j.id = l.journal)));
ALTER TABLE floor.meter_ledger OWNER TO keeper;
CREATE TABLE floor_books.meters (
    id text NOT NULL,
    seed bigint NOT NULL,
    CONSTRAINT meters_seed_check CHECK ((seed >= 0))
);
ALTER TABLE floor_books.meters OWNER TO keeper;
CREATE VIEW floor_books.levels AS
 SELECT m.id,
    m.seed,
    COALESCE(( SELECT ledger.level
           FROM floor_books.ledger
          WHERE (ledger.meter = m.id)
          ORDER BY ledger.id DESC
         LIMIT 1), (0)::bigint) AS level
   FROM floor_books.meters m;
ALTER TABLE floor_books.levels OWNER TO keeper;
CREATE VIEW floor.meter_reconciliation AS
 SELECT m.id AS meter,
    (COALESCE(sum(l.cents) FILTER (WHERE (l.kind = ANY (ARRAY['seed'::text, 'top-up'::text]))), (0)::numeric) * 0.01) AS seeded,
    (COALESCE(sum(l.cents) FILTER (WHERE (l.kind = 'contribution'::text)), (0)::numeric) * 0.01) AS contributed,
    (COALESCE((- sum(l.cents) FILTER (WHERE (l.kind = 'award'::text))), (0)::numeric) * 0.01) AS awarded,
    (COALESCE(sum(l.cents) FILTER (WHERE (l.kind = 'reversal'::text)), (0)::numeric) * 0.01) AS reversed,
    (COALESCE(sum(l.cents) FILTER (WHERE (l.kind = 'adjustment'::text)), (0)::numeric) * 0.01) AS adjusted,
    ((m.level)::numeric * 0.01) AS level,
    (((m.level)::numeric - COALESCE(sum(l.cents), (0)::numeric)) * 0.01) AS discrepancy
   FROM (floor_books.levels m
     LEFT JOIN floor_books.ledger l ON ((l.meter = m.id)))
  GROUP BY m.id, m.level;
ALTER TABLE floor.meter_reconciliation OWNER TO keeper;
CREATE VIEW floor.meters AS
 SELECT levels.id AS meter,
    ((levels.seed)::numeric * 0.01) AS seed,
    ((levels.level)::numeric * 0.01) AS level
   FROM floor_books.levels;
ALTER TABLE floor.meters OWNER TO keeper;
CREATE TABLE floor_books.tables (
    id text NOT NULL,
    login name,
    may_begin_again boolean DEFAULT false NOT NULL,
    game text,
    state text,
    round bigint,
    open_alarms text[] DEFAULT '{}'::text[] NOT NULL,
    last_contact timestamp with time zone
);
ALTER TABLE floor_books.tables OWNER TO keeper;
CREATE VIEW floor.pit AS
 SELECT t.id AS table_id,
    t.game,
        CASE
            WHEN (t.last_contact > (now() - '00:00:15'::interval)) THEN t.state
            ELSE 'no contact'::text
        END AS state,
    t.round,
    t.last_contact,
    ( SELECT count(*) AS count
           FROM floor_books.rounds r
          WHERE ((r.table_id = t.id) AND (r.ended_at > (now() - '01:00:00'::interval)) AND (r.result IS NOT NULL))) AS rounds_an_hour,
    ((COALESCE(d.handle, (0)::bigint))::numeric * 0.01) AS handle,
    ((COALESCE(d.win, (0)::bigint))::numeric * 0.01) AS win,
    t.open_alarms
   FROM (floor_books.tables t
     LEFT JOIN floor_books.days d ON (((d.table_id = t.id) AND (d.day = CURRENT_DATE))));
ALTER TABLE floor.pit OWNER TO keeper;
CREATE VIEW floor.rounds AS
 SELECT r.table_id,
    r.journal,
    r.round,
    r.ended_at,
    r.game,
        CASE
            WHEN (r.result IS NULL) THEN 'void'::text
            ELSE 'settled'::text
        END AS status,
    r.result,
    r.void_reason,
    b.handle,
    b.win
   FROM floor_books.rounds r,
    LATERAL ( SELECT (COALESCE(sum(bets.stake), (0)::numeric) * 0.01) AS handle,
            (COALESCE((- sum(bets.net)), (0)::numeric) * 0.01) AS win
           FROM floor_books.bets
          WHERE ((bets.journal = r.journal) AND (bets.round = r.round) AND (r.result IS NOT NULL))) b;
ALTER TABLE floor.rounds OWNER TO keeper;
CREATE VIEW floor.tickets AS
 SELECT "right"(t.number, 4) AS ending,
    ((t.cents)::numeric * 0.01) AS amount,
    issuer.table_id AS issued_by,
    t.issued_at,
    t.expires_at,
        CASE
            WHEN ((t.state = 'open'::text) AND (t.expires_at <= now())) THEN 'expired'::text
            ELSE t.state
        END AS state,
    COALESCE(t.cashier, taker.table_id) AS taken_by,
    t.taken_at
   FROM ((floor_books.tickets t
     LEFT JOIN floor_books.journals issuer ON ((issuer.id = t.issuer)))
     LEFT JOIN floor_books.journals taker ON ((taker.id = t.taker)));
ALTER TABLE floor.tickets OWNER TO keeper;
CREATE TABLE floor_books.claims (
    journal integer NOT NULL,
    claim bigint NOT NULL,
    cents bigint NOT NULL,
    why text NOT NULL
);
ALTER TABLE floor_books.claims OWNER TO keeper;
ALTER TABLE floor_books.journals ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME floor_books.journals_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
ALTER TABLE floor_books.ledger ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME floor_books.ledger_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE floor_books.stamp (
    only_row boolean DEFAULT true NOT NULL,
    version integer NOT NULL,
    kind text,
    CONSTRAINT stamp_kind_check CHECK ((kind = ANY (ARRAY['live'::text, 'simulated'::text]))),
    CONSTRAINT stamp_only_row_check CHECK (only_row)
);
ALTER TABLE floor_books.stamp OWNER TO keeper;
INSERT INTO floor_books.alarms VALUES (1, 4, '2026-12-29 17:27:55.608321+00', 'overdraw', 'a card was drawn that no hand is due');
INSERT INTO floor_books.amendments VALUES (1, 4, '2026-12-29 17:27:54.024118+00', 1, 'player', 'correction', 5000, 'misdeal', 'pit');
INSERT INTO floor_books.amendments VALUES (1, 1, '2026-12-29 17:27:54.024118+00', 3, 'tie', 'correction', -500, 'missed bet', 'pit');
INSERT INTO floor_books.bets VALUES (1, 1, 1, 2, 'power9', 500, -500);
INSERT INTO floor_books.bets VALUES (1, 1, 2, 1, 'banker', 10000, 9500);
INSERT INTO floor_books.bets VALUES (1, 2, 1, 1, 'power9', 500, 49550);
INSERT INTO floor_books.bets VALUES (1, 3, 1, 1, 'power9', 500, 0);
INSERT INTO floor_books.bets VALUES (1, 4, 1, 1, 'player', 5000, 0);
INSERT INTO floor_books.bets VALUES (2, 1, 1, 1, 'power9', 500, -500);
INSERT INTO floor_books.bets VALUES (3, 1, 1, 2, 'power9', 500, -500);
INSERT INTO floor_books.bets VALUES (4, 1, 1, 1, 'main', 1000, 2000);
INSERT INTO floor_books.claims VALUES (5, 1, 500, '');
INSERT INTO floor_books.days VALUES ('steady', '2026-12-29', 3, 1, 16000, -58050);
INSERT INTO floor_books.days VALUES ('unanswered', '2026-12-29', 1, 0, 500, 500);
INSERT INTO floor_books.days VALUES ('behind', '2026-12-29', 1, 0, 500, 500);
INSERT INTO floor_books.days VALUES ('blackjack', '2026-12-29', 1, 0, 1000, -2000);
INSERT INTO floor_books.journals OVERRIDING SYSTEM VALUE VALUES (3, 'c012adfd090047a64f9ded49db3241e5a5fd0817c036068ac00b616f6669b28c', '6e983050d7ed504f38d35cbf847240c0c2b815e513ae6fcb11da3fc0d5857ed7', 'behind', 1, '9e7ceb151efb11706b47095162fe56486163c3d8337e3bd07e19fe76fb43e2c1', 1, '{"star": "baccarat/star", "banker": "baccarat/banker", "player": "baccarat/player"}', false, '2026-12-29 17:27:58.407333+00', NULL);
INSERT INTO floor_books.journals OVERRIDING SYSTEM VALUE VALUES (4, '08cad0f63af70c7e66deeeff185157cbcdb0bf95ca987619d035627034f820de', '6928ec198021521b59cf251eab99f10040d2127eaa57224450e50d046e2706a5', 'blackjack', 1, '7a0c34f209c7caec938776f19a9aa3f891b672fe8e035eb68cf65b36198c4416', 0, '{}', false, '2026-12-29 17:27:59.103847+00', NULL);
INSERT INTO floor_books.journals OVERRIDING SYSTEM VALUE VALUES (5, '3590982fc89db2a085891d567fc80b44a06a0cecc6fade253274ba587151037f', 'b3a468f010d34f038563da9c6236104db9d8809a45a1a00a34f86261dd57ca87', 'slot', 1, 'a17a1681ed2467a27e7c3aa46651cb509ecb24f7c0d5658ffcffcd783ba8d4ab', 0, '{}', false, '2026-12-29 17:27:59.653775+00', NULL);
INSERT INTO floor_books.journals OVERRIDING SYSTEM VALUE VALUES (1, 'ebda5a62fc6e57fa5c184606633e55b0a5c08667e0c7f42e748ecda9f99096c5', '7f728893a0771ee2de23c2613552ef622679891208a06ae25f7ef5ea5dec33c7', 'steady', 5, 'ef11f4d6e917d0a62667145dbd6c2c15179fb48cb38470f8a55ee018168903ce', 4, '{"star": "baccarat/star", "banker": "baccarat/banker", "player": "baccarat/player"}', false, '2026-12-29 17:27:55.126797+00', NULL);
INSERT INTO floor_books.journals OVERRIDING SYSTEM VALUE VALUES (2, '1ce3c708c8c9f4b279123e5a857a16178140dee7a5684d77ada686ef36a68be5', '458bd4eaa0a3628a32ea537bb30ed50e0e8a984576ec81f115aac17d8afe23a0', 'unanswered', 1, '8f3a6c0839a41e4b725dc65f108edafa15343f5aa663ebdd2e979648dd48c56b', 1, '{"star": "baccarat/star", "banker": "baccarat/banker", "player": "baccarat/player"}', false, '2026-12-29 17:27:57.859254+00', NULL);
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (1, '2026-12-29 17:27:55.170665+00', 'baccarat/banker', 'seed', 50000, 50000, NULL, NULL, NULL, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (2, '2026-12-29 17:27:55.175166+00', 'baccarat/player', 'seed', 50000, 50000, NULL, NULL, NULL, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (3, '2026-12-29 17:27:55.17546+00', 'baccarat/star', 'seed', 10000000, 10000000, NULL, NULL, NULL, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (4, '2026-12-29 17:27:55.252727+00', 'baccarat/star', 'contribution', 25, 10000025, 1, 1, 1, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (5, '2026-12-29 17:27:55.253093+00', 'baccarat/banker', 'contribution', 25, 50025, 1, 1, 1, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (6, '2026-12-29 17:27:55.259416+00', 'baccarat/player', 'contribution', 25, 50025, 1, 1, 1, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (7, '2026-12-29 17:27:55.359579+00', 'baccarat/star', 'contribution', 25, 10000050, 1, 2, 2, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (8, '2026-12-29 17:27:55.359701+00', 'baccarat/banker', 'contribution', 25, 50050, 1, 2, 2, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (9, '2026-12-29 17:27:55.359775+00', 'baccarat/player', 'contribution', 25, 50050, 1, 2, 2, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (10, '2026-12-29 17:27:55.36033+00', 'baccarat/banker', 'award', -50050, 0, 1, 2, 2, 'seat 1');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (11, '2026-12-29 17:27:55.360739+00', 'baccarat/banker', 'top-up', 50000, 50000, 1, 2, 2, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (12, '2026-12-29 17:27:55.532744+00', 'baccarat/star', 'contribution', 25, 10000075, 1, 3, 3, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (13, '2026-12-29 17:27:55.532882+00', 'baccarat/banker', 'contribution', 25, 50025, 1, 3, 3, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (14, '2026-12-29 17:27:55.532972+00', 'baccarat/player', 'contribution', 25, 50075, 1, 3, 3, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (15, '2026-12-29 17:27:55.533486+00', 'baccarat/banker', 'award', -50025, 0, 1, 3, 3, 'seat 1');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (16, '2026-12-29 17:27:55.53386+00', 'baccarat/banker', 'top-up', 50000, 50000, 1, 3, 3, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (17, '2026-12-29 17:27:55.596303+00', 'baccarat/banker', 'reversal', 0, 50000, 1, NULL, 3, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (18, '2026-12-29 17:27:55.596679+00', 'baccarat/player', 'reversal', -25, 50050, 1, NULL, 3, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (19, '2026-12-29 17:27:55.596938+00', 'baccarat/star', 'reversal', -25, 10000050, 1, NULL, 3, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (20, '2026-12-29 17:27:57.117245+00', 'baccarat/banker', 'adjustment', 20000, 70000, NULL, NULL, NULL, 'a promotion (keeper)');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (21, '2026-12-29 17:27:58.046475+00', 'baccarat/star', 'contribution', 25, 10000075, 2, 1, 1, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (22, '2026-12-29 17:27:58.046976+00', 'baccarat/banker', 'contribution', 25, 70025, 2, 1, 1, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (23, '2026-12-29 17:27:58.0472+00', 'baccarat/player', 'contribution', 25, 50075, 2, 1, 1, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (24, '2026-12-29 17:27:58.048049+00', 'baccarat/banker', 'award', -70025, 0, 2, 1, 1, 'seat 1');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (25, '2026-12-29 17:27:58.048628+00', 'baccarat/banker', 'top-up', 50000, 50000, 2, 1, 1, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (26, '2026-12-29 17:27:58.612633+00', 'baccarat/star', 'contribution', 25, 10000100, 3, 1, 1, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (27, '2026-12-29 17:27:58.618015+00', 'baccarat/banker', 'contribution', 25, 50025, 3, 1, 1, '');
INSERT INTO floor_books.ledger OVERRIDING SYSTEM VALUE VALUES (28, '2026-12-29 17:27:58.618546+00', 'baccarat/player', 'contribution', 25, 50100, 3, 1, 1, '');
INSERT INTO floor_books.meters VALUES ('baccarat/banker', 50000);
INSERT INTO floor_books.meters VALUES ('baccarat/player', 50000);
INSERT INTO floor_books.meters VALUES ('baccarat/star', 10000000);
INSERT INTO floor_books.rounds VALUES (1, 1, 'steady', '2026-12-29 17:27:55.296802+00', 'baccarat', '{"banker": ["4S", "4H"], "player": ["QC", "AC"], "winner": "banker"}', '');
INSERT INTO floor_books.rounds VALUES (1, 2, 'steady', '2026-12-29 17:27:55.469386+00', 'baccarat', '{"banker": ["9C", "QH"], "player": ["4D", "4S"], "winner": "banker"}', '');
INSERT INTO floor_books.rounds VALUES (1, 3, 'steady', '2026-12-29 17:27:55.630902+00', 'baccarat', NULL, 'voided by a supervisor');
INSERT INTO floor_books.rounds VALUES (1, 4, 'steady', '2026-12-29 17:27:55.742321+00', 'baccarat', '{"banker": ["4S", "4H"], "player": ["QC", "AC"], "winner": "banker"}', '');
INSERT INTO floor_books.rounds VALUES (2, 1, 'unanswered', '2026-12-29 17:27:58.115494+00', 'baccarat', '{"banker": ["9C", "QH"], "player": ["4D", "4S"], "winner": "banker"}', '');
INSERT INTO floor_books.rounds VALUES (3, 1, 'behind', '2026-12-29 17:27:58.665435+00', 'baccarat', '{"banker": ["4S", "4H"], "player": ["QC", "AC"], "winner": "banker"}', '');
INSERT INTO floor_books.rounds VALUES (4, 1, 'blackjack', '2026-12-29 17:27:59.447051+00', 'blackjack', '{"dealer": ["6D", "KS", "9S"]}', '');
INSERT INTO floor_books.stamp VALUES (true, 6, 'simulated');
INSERT INTO floor_books.tables VALUES ('not-upgraded', 'croupier_not_upgraded_2090626125fb', false, NULL, NULL, NULL, '{}', NULL);
INSERT INTO floor_books.tables VALUES ('steady', 'croupier_steady_dcb3caceba40', false, 'baccarat', 'open', 5, '{}', '2026-12-29 17:27:55.805118+00');
INSERT INTO floor_books.tables VALUES ('unanswered', 'croupier_unanswered_328b5116765f', false, 'baccarat', 'open', 2, '{"hit pending"}', '2026-12-29 17:27:58.115494+00');
INSERT INTO floor_books.tables VALUES ('behind', 'croupier_behind_c74c956069d9', false, 'baccarat', 'open', 2, '{}', '2026-12-29 17:27:58.665435+00');
INSERT INTO floor_books.tables VALUES ('blackjack', 'croupier_blackjack_9b5ffac66863', false, 'blackjack', 'open', 2, '{}', '2026-12-29 17:27:59.447051+00');
INSERT INTO floor_books.tables VALUES ('slot', 'croupier_slot_4418f6a3d8a4', false, 'slot', 'open', 1, '{}', '2026-12-29 17:28:00.180291+00');
INSERT INTO floor_books.tickets VALUES ('470622484520174766', 500, 5, '2026-12-29 17:27:59.837312+00', '2027-01-28 17:27:59.837312+00', 'redeemed', 5, 1, NULL, '2026-12-29 17:27:59.95334+00');
INSERT INTO floor_books.tickets VALUES ('949719773125704141', 2000, 5, '2026-12-29 17:28:00.180291+00', '2027-01-28 17:28:00.180291+00', 'open', NULL, NULL, NULL, NULL);
INSERT INTO floor_books.tickets VALUES ('129949476508275536', 1000, 5, '2026-12-29 17:28:00.078072+00', '2027-01-28 17:28:00.078072+00', 'redeemed', NULL, NULL, 'cage (keeper)', '2026-12-29 17:28:01.573389+00');
SELECT pg_catalog.setval('floor_books.journals_id_seq', 5, true);
SELECT pg_catalog.setval('floor_books.ledger_id_seq', 28, true);
ALTER TABLE ONLY floor_books.bets
    ADD CONSTRAINT bets_pkey PRIMARY KEY (journal, round, "position");
ALTER TABLE ONLY floor_books.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (journal, claim);
ALTER TABLE ONLY floor_books.days
    ADD CONSTRAINT days_pkey PRIMARY KEY (table_id, day);
ALTER TABLE ONLY floor_books.journals
    ADD CONSTRAINT journals_identity_key UNIQUE (identity);
ALTER TABLE ONLY floor_books.journals
    ADD CONSTRAINT journals_pkey PRIMARY KEY (id);
ALTER TABLE ONLY floor_books.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (meter, id);
ALTER TABLE ONLY floor_books.meters
    ADD CONSTRAINT meters_pkey PRIMARY KEY (id);
ALTER TABLE ONLY floor_books.rounds
    ADD CONSTRAINT rounds_pkey PRIMARY KEY (journal, round);
ALTER TABLE ONLY floor_books.stamp
    ADD CONSTRAINT stamp_pkey PRIMARY KEY (only_row);
ALTER TABLE ONLY floor_books.tables
    ADD CONSTRAINT tables_login_key UNIQUE (login);
ALTER TABLE ONLY floor_books.tables
    ADD CONSTRAINT tables_pkey PRIMARY KEY (id);
ALTER TABLE ONLY floor_books.tickets
    ADD CONSTRAINT tickets_pkey PRIMARY KEY (number);
CREATE INDEX ledger_journal_serial_idx ON floor_books.ledger USING btree (journal, serial);
CREATE INDEX rounds_table_id_ended_at_idx ON floor_books.rounds USING btree (table_id, ended_at);
ALTER TABLE ONLY floor_books.alarms
    ADD CONSTRAINT alarms_journal_fkey FOREIGN KEY (journal) REFERENCES floor_books.journals(id);
ALTER TABLE ONLY floor_books.amendments
    ADD CONSTRAINT amendments_journal_fkey FOREIGN KEY (journal) REFERENCES floor_books.journals(id);
ALTER TABLE ONLY floor_books.claims
    ADD CONSTRAINT claims_journal_fkey FOREIGN KEY (journal) REFERENCES floor_books.journals(id);
ALTER TABLE ONLY floor_books.days
    ADD CONSTRAINT days_table_id_fkey FOREIGN KEY (table_id) REFERENCES floor_books.tables(id);
ALTER TABLE ONLY floor_books.journals
    ADD CONSTRAINT journals_table_id_fkey FOREIGN KEY (table_id) REFERENCES floor_books.tables(id);
ALTER TABLE ONLY floor_books.ledger
    ADD CONSTRAINT ledger_meter_fkey FOREIGN KEY (meter) REFERENCES floor_books.meters(id);
ALTER TABLE ONLY floor_books.rounds
    ADD CONSTRAINT rounds_journal_fkey FOREIGN KEY (journal) REFERENCES floor_books.journals(id);
ALTER TABLE ONLY floor_books.tickets
    ADD CONSTRAINT tickets_issuer_fkey FOREIGN KEY (issuer) REFERENCES floor_books.journals(id);
ALTER TABLE ONLY floor_books.tickets
    ADD CONSTRAINT tickets_taker_fkey FOREIGN KEY (taker) REFERENCES floor_books.journals(id);
GRANT USAGE ON SCHEMA floor TO PUBLIC;
REVOKE ALL ON FUNCTION floor.adjust_meter(meter_ text, level_ bigint, seed_ bigint, reason text) FROM PUBLIC;
GRANT ALL ON FUNCTION floor.adjust_meter(meter_ text, level_ bigint, seed_ bigint, reason text) TO old_manager;
REVOKE ALL ON FUNCTION floor.cash_ticket(number_ text, cashier_ text, despite_hold boolean, OUT cents bigint, OUT why text) FROM PUBLIC;
GRANT ALL ON FUNCTION floor.cash_ticket(number_ text, cashier_ text, despite_hold boolean, OUT cents bigint, OUT why text) TO old_cashier;
GRANT SELECT ON TABLE floor.alarms TO old_reporter;
GRANT SELECT ON TABLE floor.amendments TO old_reporter;
GRANT SELECT ON TABLE floor.bets TO old_reporter;
GRANT SELECT ON TABLE floor.days TO old_reporter;
GRANT SELECT ON TABLE floor.journals TO old_reporter;
GRANT SELECT ON TABLE floor.meter_ledger TO old_reporter;
GRANT SELECT ON TABLE floor.meter_reconciliation TO old_reporter;
GRANT SELECT ON TABLE floor.meters TO old_reporter;
GRANT SELECT ON TABLE floor.pit TO old_reporter;
GRANT SELECT ON TABLE floor.rounds TO old_reporter;
GRANT SELECT ON TABLE floor.tickets TO old_reporter;
