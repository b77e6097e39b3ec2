-- Shared meters. A level changes only in `enter`, under its meter's lock.

SET LOCAL search_path = floor_books;

CREATE FUNCTION in_money(cents numeric) RETURNS numeric LANGUAGE sql IMMUTABLE AS 'SELECT cents * 0.01';

CREATE FUNCTION enter(meter_ text, kind_ text, cents_ bigint, journal_ integer, moves jsonb, note_ text DEFAULT '')
RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM FROM meters WHERE id = meter_ FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        RAISE 'the table moved a meter that its rules never named. Run `croupier audit verify` on it.';
    END IF;
    INSERT INTO ledger (meter, kind, cents, level, journal, serial, round, note)
    SELECT meter_, kind_, cents_, level + cents_, journal_, (moves->'serial')::bigint, (moves->'round')::bigint, note_
    FROM levels WHERE id = meter_;
END $$;

CREATE FUNCTION top_up(meter_ text, journal_ integer, moves jsonb) RETURNS void LANGUAGE sql AS $$
    SELECT enter(id, 'top-up', seed - level, journal_, moves) FROM levels WHERE id = meter_ AND level < seed
$$;

-- The first table to name a meter seeds it.
CREATE FUNCTION open_meters(seeds jsonb) RETURNS void LANGUAGE plpgsql AS $$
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

CREATE FUNCTION require_seeds(seeds jsonb) RETURNS void LANGUAGE plpgsql AS $$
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

-- One settlement: the reversal of any that it replaces, then every contribution, then each hit in turn.
CREATE FUNCTION move_meters(journal_ integer, names jsonb, moves jsonb) RETURNS void LANGUAGE plpgsql AS $$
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

-- A null level or seed stays as it is. Returns the level.
CREATE FUNCTION floor.adjust_meter(meter_ text, level_ bigint, seed_ bigint, reason text) RETURNS bigint
LANGUAGE plpgsql SECURITY DEFINER SET search_path = floor_books, pg_temp AS $$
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
REVOKE ALL ON FUNCTION floor.adjust_meter FROM PUBLIC;
