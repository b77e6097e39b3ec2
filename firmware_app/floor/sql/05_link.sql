-- All that a table's link may call. Anyone may try these: each goes by who has logged in.
-- Rows are locked in one order (the table, its meters, its tickets), so that tables wait and never deadlock.

SET LOCAL search_path = floor_books;

CREATE FUNCTION require_login(table_ text) RETURNS void LANGUAGE plpgsql STABLE AS $$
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

CREATE FUNCTION own_journal(identity_ text) RETURNS journals LANGUAGE plpgsql STABLE AS $$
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

CREATE FUNCTION begin_journal(hello jsonb) RETURNS void LANGUAGE plpgsql AS $$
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

-- Returns the journal's cursor.
CREATE FUNCTION floor.join(hello jsonb) RETURNS jsonb
LANGUAGE plpgsql SECURITY DEFINER SET search_path = floor_books, pg_temp AS $$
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

CREATE FUNCTION lock_for(items jsonb, names jsonb) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    IF items @> '[{"is": "moves"}]' THEN
        PERFORM FROM meters WHERE id IN (SELECT value FROM jsonb_each_text(names)) ORDER BY id FOR NO KEY UPDATE;
    END IF;
    IF items @> '[{"is": "ticket"}]' THEN
        PERFORM FROM tickets WHERE number = ANY (ARRAY(SELECT item->>'number' FROM jsonb_array_elements(items) AS item))
        ORDER BY number FOR UPDATE;
    END IF;
END $$;

-- Counts a batch and moves the cursor, or does neither. It is one statement, so a link that hangs holds no lock.
CREATE FUNCTION floor.report(identity_ text, batch jsonb) RETURNS void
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
        END CASE;
    END LOOP;
    UPDATE journals SET round = (batch->'cursor'->'round')::bigint, head = batch->'cursor'->>'head', serial = book.serial,
        meters = book.meters, is_behind = (batch->'more')::boolean
    WHERE id = book.id;
END $$;

CREATE FUNCTION names_of(seeds jsonb) RETURNS jsonb LANGUAGE sql IMMUTABLE AS $$
    SELECT coalesce(jsonb_object_agg(seed->>'name', seed->'meter'), '{}') FROM jsonb_array_elements(seeds) AS seed
$$;

-- What a table's status is waiting for. It only looks up what `report` decided, all as of one moment.
CREATE FUNCTION floor.answer(identity_ text, status jsonb) RETURNS jsonb
LANGUAGE plpgsql STABLE SECURITY DEFINER SET search_path = floor_books, pg_temp AS $$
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

-- For the audit. A sealed head tells nothing, and only the state folder's key gives the identity.
CREATE FUNCTION floor.head(identity_ text) RETURNS TABLE (table_id text, round bigint, head text, retired boolean)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = floor_books, pg_temp AS $$
    SELECT table_id, round, head, retired_at IS NOT NULL FROM journals WHERE identity = identity_
$$;
