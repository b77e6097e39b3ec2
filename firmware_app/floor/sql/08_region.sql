-- The floor's one currency, and each table's locale and gaming day. See docs/money.md.

SET LOCAL search_path = floor_books;

ALTER TABLE stamp ADD currency text CHECK (currency ~ '^[A-Z]{3}$');
ALTER TABLE tables
    ADD locale text CHECK (length(locale) <= 64),
    ADD time_zone text,  -- null for a table that sets no time, whose days go by the database's
    ADD gaming_day_starts integer NOT NULL DEFAULT 0 CHECK (gaming_day_starts BETWEEN 0 AND 23);

-- By the wall clock, so a day has 23 or 25 hours when the clocks change.
CREATE FUNCTION gaming_day(at timestamptz, zone text, starts integer) RETURNS date LANGUAGE sql STABLE AS $$
    SELECT CASE WHEN zone IS NULL THEN at::date ELSE ((at AT TIME ZONE zone) - starts * interval '1 hour')::date END
$$;

CREATE OR REPLACE FUNCTION add_to_day(
    table_ text, at timestamptz, rounds_ integer, voids_ integer, handle_ bigint, win_ bigint
) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO days AS d
    SELECT table_, gaming_day(at, time_zone, gaming_day_starts), rounds_, voids_, handle_, win_
    FROM tables WHERE id = table_
    ON CONFLICT (table_id, day) DO UPDATE
    SET rounds = d.rounds + rounds_, voids = d.voids + voids_, handle = d.handle + handle_, win = d.win + win_;
END $$;

-- The first table to name a currency sets the floor's. One that names none is taken to have the floor's.
CREATE FUNCTION require_currency(table_ text, currency_ text) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    UPDATE stamp SET currency = currency_ WHERE currency IS NULL AND currency_ IS NOT NULL;
    IF currency_ <> (SELECT currency FROM stamp) THEN
        RAISE 'table % has the currency %, and the floor has %. %', table_, currency_, (SELECT currency FROM stamp),
            'Mend money.currency, or use another floor. If the floor''s is wrong, use `croupier floor currency`.';
    END IF;
END $$;

CREATE FUNCTION note_region(table_ text, region jsonb) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    zone text := region->>'time_zone';
    starts integer := coalesce((region->>'gaming_day_starts')::integer, 0);
BEGIN
    IF zone = 'UTC' AND starts = 0 THEN
        zone := NULL;
    END IF;
    PERFORM gaming_day(now(), zone, starts);
    UPDATE tables SET locale = region->>'locale', time_zone = zone, gaming_day_starts = starts WHERE id = table_;
EXCEPTION WHEN invalid_parameter_value THEN
    RAISE 'its server does not know the time zone %. Upgrade its tzdata, or change time.zone.', zone;
END $$;

-- Step 05's `join` goes on doing the rest. A link of an earlier release sends no region.
ALTER FUNCTION floor.join SET SCHEMA floor_books;
ALTER FUNCTION floor_books.join RENAME TO admit;

CREATE FUNCTION floor.join(hello jsonb) RETURNS jsonb
LANGUAGE plpgsql SECURITY DEFINER SET search_path = floor_books, pg_temp AS $$
DECLARE
    cursor_ jsonb;
BEGIN
    PERFORM require_login(hello->>'table');
    PERFORM require_currency(hello->>'table', hello->'region'->>'currency');
    cursor_ := admit(hello);
    PERFORM note_region(hello->>'table', hello->'region');
    RETURN cursor_;
END $$;

-- How the floor's amounts are shown: in its currency, and the locale that most of its tables have. Anyone may ask.
CREATE FUNCTION floor.money(OUT currency text, OUT locale text)
LANGUAGE sql STABLE SECURITY DEFINER SET search_path = floor_books, pg_temp AS $$
    SELECT currency, (SELECT mode() WITHIN GROUP (ORDER BY locale) FROM tables) FROM stamp
$$;

-- As in step 06, for each table's gaming day.
CREATE OR REPLACE VIEW floor.pit AS
SELECT t.id AS table_id, t.game,
    CASE WHEN t.last_contact > now() - interval '15 seconds' THEN t.state ELSE 'no contact' END AS state,
    t.round, t.last_contact,
    (
        SELECT count(*) FROM rounds r
        WHERE r.table_id = t.id AND r.ended_at > now() - interval '1 hour' AND r.result IS NOT NULL
    ) AS rounds_an_hour,
    coalesce(d.handle, 0) * 0.01 AS handle, coalesce(d.win, 0) * 0.01 AS win, t.open_alarms,
    today AS gaming_day, t.time_zone
FROM tables t CROSS JOIN gaming_day(now(), t.time_zone, t.gaming_day_starts) AS today
LEFT JOIN days d ON d.table_id = t.id AND d.day = today;
